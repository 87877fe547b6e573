#pragma once

namespace refute {

// Stop at the first report. Leaks and mismatched deletes are no fault on a judge, and a small
// quarantine keeps memory flat.
constexpr const char* asan_options =
    "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
    "detect_stack_use_after_return=0:quarantine_size_mb=8:malloc_context_size=0:allow_addr2line=1";
constexpr const char* ubsan_options = "print_stacktrace=1:halt_on_error=1";

}  // namespace refute
