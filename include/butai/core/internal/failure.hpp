#pragma once

#include <exception>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

#include "butai/core/error.hpp"

namespace butai {

/// Carries an Error out of a parser. It never crosses the public API: `guarded` turns it into a Result.
struct Failure : std::exception {
  explicit Failure(Error reason) : error(std::move(reason)) {}
  [[nodiscard]] const char* what() const noexcept override { return error.cause.c_str(); }
  Error error;
};

template <class T>
T valueOrThrow(Result<T> result) {
  if (!result) throw Failure(std::move(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Runs a parser of `file`, which is named in any error that names no other.
template <class Parse>
Result<std::invoke_result_t<Parse>> guarded(std::string_view file, Parse&& parse) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Parse>>) {
      std::forward<Parse>(parse)();
      return {};
    } else {
      return std::forward<Parse>(parse)();
    }
  } catch (Failure& thrown) {
    if (thrown.error.file.empty()) thrown.error.file = file;
    return failure(std::move(thrown.error));
  } catch (const std::bad_alloc&) {
    return failure({.code = ErrorCode::LimitExceeded, .file = std::string(file), .cause = "out of memory"});
  }
}

}  // namespace butai
