#pragma once

#include <string>

#include "butai/core/internal/failure.hpp"

/// Evaluates `call`, which needs the library that the CMake option `option` stands for. With that off, it throws a
/// Failure that names `format` and the option, and the function that `call` names need not be defined.
#define BUTAI_IF_BUILT(option, format, call)                       \
  [&]() -> decltype(call) {                                        \
    if constexpr ((option) != 0) {                                 \
      return call;                                                 \
    } else {                                                       \
      throw ::butai::Failure(::butai::leftOut((format), #option)); \
    }                                                              \
  }()

namespace butai {

/// The error for a format, such as "JPEG images", that this build recognises and has no library for.
[[nodiscard]] inline Error leftOut(const std::string& format, const std::string& option) {
  return {.code = ErrorCode::Unsupported,
          .cause = "this build of Butai leaves out " + format,
          .remedy = "build Butai with -D" + option + "=ON"};
}

}  // namespace butai
