#pragma once

#include <set>
#include <string>
#include <string_view>

namespace butai::tool {

using Letters = std::set<char32_t>;

/// Adds the characters of a text file, with those that it spells as JSON, XML, PO or C++ do. A binary file has none.
void addLettersOf(std::string_view content, Letters& letters);

/// The same for a file, or for each below a folder. Throws a Failure, also if a file that is named is not Unicode.
void addLettersAt(const std::string& fileOrFolder, Letters& letters);

}  // namespace butai::tool
