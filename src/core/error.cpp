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
  return withValidUtf8(line, [](char) { return std::string("?"); }, [](char c) { return c < ' ' || c == '\x7F'; });
}

tl::unexpected<Error> failure(Error error) { return tl::unexpected<Error>(std::move(error)); }

}  // namespace butai
