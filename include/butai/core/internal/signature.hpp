#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>

namespace butai {

/// The visible ASCII characters of a file's first megabyte, to tell a text format by its keywords. It decodes nothing,
/// so a file in the wrong encoding still reaches its reader, which says what is wrong.
[[nodiscard]] inline std::string asciiStart(std::string_view content) {
  std::string start;
  std::ranges::copy_if(content.substr(0, std::size_t{1} << 20U), std::back_inserter(start),
                       [](char c) { return c > ' ' && c <= '~'; });
  return start;
}

}  // namespace butai
