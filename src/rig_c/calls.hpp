#pragma once

// What every function of the C API does: check its arguments, and turn whatever is thrown into a result.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>

#include "butai/rig.h"

namespace butai::capi {

/// Ends the call with a failure.
[[noreturn]] void refuse(ButaiStatus status, std::string_view message);
[[noreturn]] void refuseValue(std::string_view what, double value);
[[noreturn]] void refuseNull(std::string_view what);
/// If `value` is the result of the thread's last failure, ends the call with that same failure.
void passOnFailure(std::int32_t value);

/// Makes the exception in flight the thread's last failure, and returns its status.
std::int32_t recordException() noexcept;

/// A copy that lasts until the thread keeps another.
[[nodiscard]] const char* keepWarning(std::string_view message);

/// Runs the body of a function. One that returns nothing gives BUTAI_OK, and one that returns an integer, a bool or an
/// enumerator gives it as an int32_t.
template <class Body>
auto call(const Body& body) noexcept {
  using Value = std::invoke_result_t<Body>;
  try {
    if constexpr (std::is_void_v<Value>) {
      body();
      return std::int32_t{BUTAI_OK};
    } else if constexpr (std::is_pointer_v<Value> || std::is_same_v<Value, double>) {
      return body();
    } else {
      return static_cast<std::int32_t>(body());
    }
  } catch (...) {
    [[maybe_unused]] const std::int32_t status = recordException();
    if constexpr (std::is_pointer_v<Value>) {
      return Value{nullptr};
    } else if constexpr (std::is_same_v<Value, double>) {
      return std::numeric_limits<double>::quiet_NaN();
    } else {
      return status;
    }
  }
}

template <class T>
T& required(T* pointer, std::string_view what) {
  if (pointer == nullptr) refuseNull(what);
  return *pointer;
}

[[nodiscard]] std::string_view requiredText(const char* text, std::string_view what);
[[nodiscard]] inline std::string_view textOr(const char* text, std::string_view otherwise = "") {
  return text != nullptr ? text : otherwise;
}

/// An empty array may be null.
template <class T>
std::span<T> arrayOf(T* first, std::int64_t count, std::string_view what) {
  if (count < 0) refuseValue("a count", static_cast<double>(count));
  if (count > 0 && first == nullptr) refuseNull(what);
  return {first, static_cast<std::size_t>(count)};
}

/// Writes as many of `count` items as there is room for, and returns `count`.
template <class T, class ItemAt>
std::size_t fill(T* first, std::int32_t capacity, std::size_t count, const ItemAt& itemAt) {
  const std::span<T> room = arrayOf(first, capacity, "an array with room in it");
  for (std::size_t i = 0; i < count && i < room.size(); ++i) room[i] = itemAt(i);
  return count;
}

/// A place in a list of `count` things, each of which is a `kind`.
std::size_t indexIn(std::size_t count, std::int32_t index, std::string_view kind);
/// A whole number from 0 to `last`, such as an enumerator or a set of flags.
int choiceOf(double value, int last, std::string_view what);
/// Any number but 0 is true, except that NaN is refused.
[[nodiscard]] bool flagOf(double value);

void checkStructSize(std::uint32_t size, std::size_t least, std::string_view what);

/// Writes structs that begin with their size. A caller that was built for a later version has larger ones.
template <class T>
class SizedOutput {
 public:
  SizedOutput(T* first, std::string_view what)
      : bytes_(reinterpret_cast<std::byte*>(first)), stride_(required(first, what).size) {
    checkStructSize(stride_, sizeof(T), what);
  }

  void add(T value) {
    value.size = stride_;
    std::memcpy(bytes_, &value, sizeof value);
    bytes_ += stride_;
  }

 private:
  std::byte* bytes_;
  std::uint32_t stride_;
};

}  // namespace butai::capi
