#include "butai/core/internal/byte_reader.hpp"

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"

namespace butai {

void ByteReader::fail(std::string_view cause, ErrorCode code) const {
  throw Failure({.code = code,
                 .place = fmt::format("byte {}", at_),
                 .cause = part_.empty() ? std::string(cause) : fmt::format("in the {}: {}", part_, cause)});
}

}  // namespace butai
