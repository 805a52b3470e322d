#include "butai/core/error.hpp"

namespace butai {

std::string Error::message() const {
  std::string line;
  if (!file.empty()) line += file + ": ";
  if (!place.empty()) line += place + ": ";
  line += cause;
  if (!remedy.empty()) line += " (" + remedy + ")";
  // Names come from files, and must not break the line or steer a terminal.
  for (char& c : line) {
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7F) c = '?';
  }
  return line;
}

}  // namespace butai
