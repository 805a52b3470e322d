#include "butai/core/error.hpp"

#include "butai/core/internal/text.hpp"

namespace butai {

std::string Error::message() const {
  std::string line;
  if (!file.empty()) line += file + ": ";
  if (!place.empty()) line += place + ": ";
  line += cause;
  if (!remedy.empty()) line += " (" + remedy + ")";
  // Names come from files, and must not break the line, steer a terminal or spoil a log's encoding.
  for (std::size_t at = 0; at < line.size();) {
    char32_t letter = 0;
    const std::size_t length = characterLength(std::string_view(line).substr(at), &letter);
    if (letter < 0x20 || letter == 0x7F) line[at] = '?';
    at += length > 0 ? length : 1;
  }
  return line;
}

}  // namespace butai
