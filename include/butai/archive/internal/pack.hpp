#pragma once

#include <map>
#include <string>

#include "butai/core/error.hpp"
#include "butai/core/files.hpp"

namespace butai::archive {

/// The files on disk that go into an archive, by their names in it.
using Contents = std::map<std::string, std::string>;
/// What goes in for some of those, in place of what is on the disk.
using Replacements = std::map<std::string, Bytes>;

/// Writes a zip that depends only on the names, the content and which files are programs. A failure leaves an older
/// archive whole, and a file that is no archive is never replaced.
[[nodiscard]] Result<> pack(const Contents& contents, const std::string& file, const Replacements& replacements = {});

}  // namespace butai::archive
