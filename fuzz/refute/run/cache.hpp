#pragma once

#include <functional>
#include <string_view>

#include "refute/support/files.hpp"

namespace refute {

/// `$REFUTE_CACHE`, or `refute` in the user's cache folder.
const Path& cache_folder();

/// The folder that `build` fills for this `key`, which names all that the result depends on. It
/// appears whole or not at all, so runs can share a cache. Entries unused for 30 days are removed.
Path cached(std::string_view key, const std::function<void(const Path&)>& build);

/// Tells the user, on stderr, about a build that takes a while.
void announce_build(std::string_view what);

}  // namespace refute
