#pragma once

#include <string>
#include <utility>

#include <tl/expected.hpp>

namespace butai {

/// The kind of failure, for code that reacts to one. People read `Error::message()`.
enum class ErrorCode {
  NotFound,         ///< A file, or something that a file refers to, does not exist.
  ReadFailed,       ///< The file exists and could not be read.
  WriteFailed,      ///< The file could not be written; an older one is left whole.
  Malformed,        ///< The content is damaged or is not of the expected format.
  Unsupported,      ///< A version or feature that Butai does not read.
  LimitExceeded,    ///< The content is past one of the limits in limits.hpp.
  UnknownName,      ///< No animation, skin, slot or other named thing has this name.
  InvalidArgument,  ///< The caller passed an invalid value.
  DeviceFailed,     ///< The window system, graphics driver or sound device refused.
  Cancelled,        ///< The work was dropped before it finished.
};

/// A failure: where it is, what it is, and what to do about it. Parts that do not apply are empty.
struct Error {
  ErrorCode code = ErrorCode::Malformed;
  std::string file = {};
  std::string place = {};  ///< A line, a byte offset or a key path within the file.
  std::string cause = {};
  std::string remedy = {};

  /// One line: "file: place: cause (remedy)".
  [[nodiscard]] std::string message() const;
};

/// A value or an Error.
template <class T = void>
using Result = tl::expected<T, Error>;

/// Makes the failed form of any Result.
[[nodiscard]] tl::unexpected<Error> failure(Error error);

}  // namespace butai
