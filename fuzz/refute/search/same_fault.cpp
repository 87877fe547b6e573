#include "refute/search/same_fault.hpp"

#include "refute/support/text.hpp"

namespace refute {

bool breaks_limit(Tag tag) {
  return tag == Tag::Timeout || tag == Tag::Memory || tag == Tag::Output;
}

bool breaks_limit(const Evidence& evidence) {
  return evidence.fault == Fault::Timeout || evidence.fault == Fault::Memory ||
         evidence.slow_crash || evidence.detail.starts_with("over the output limit");
}

bool shows_fault(const Suspect& suspect, const Evidence& evidence) {
  if (evidence.fault == Fault::Flaky) return !breaks_limit(suspect.tag);
  if (evidence.fault == Fault::WrongAnswer) return suspect.tag == Tag::Answer;
  if (!breaks_limit(evidence)) return suspect.tag == Tag::Crash;
  return breaks_limit(suspect.tag) ||
         (suspect.tag == Tag::Crash && evidence.fault != Fault::Timeout);
}

std::string signature_of(const Evidence& evidence) {
  const std::string_view line = evidence.fault == Fault::Crash ? first_line(evidence.detail) : "";
  return fmt::format("{} {}", name_of(evidence.fault), line.substr(0, line.find(": ")));
}

}  // namespace refute
