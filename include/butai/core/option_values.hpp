#pragma once

#include <new>
#include <optional>
#include <type_traits>
#include <utility>

// Types for the members of option structs, which make what a game writes in their braces work.

namespace butai {

/// A std::optional that also takes its value's numbers in braces: `.size = {64, 32}`.
template <class T>
struct OptionalNumbers : std::optional<T> {
  using std::optional<T>::optional;
  constexpr OptionalNumbers() = default;
  /// Each converts implicitly.
  constexpr OptionalNumbers(const std::optional<T>& given) : std::optional<T>(given) {}
  template <class... Numbers>
    requires(sizeof...(Numbers) > 1 && (std::is_arithmetic_v<Numbers> && ...))
  constexpr OptionalNumbers(Numbers... numbers) : std::optional<T>(T{static_cast<float>(numbers)...}) {}
};

/// A T that may be a member of a struct which is written in braces within a `co_await` statement.
///
/// There, g++ before 12.3 builds the member elsewhere, copies its bytes into the struct, and destroys both. The copy
/// knows itself by its address, and neither frees nor gives away what it does not own.
template <class T>
class AwaitSafe : public T {
 public:
  using T::T;
  AwaitSafe() = default;
  /// Each converts implicitly.
  AwaitSafe(const T& value) : T(value) {}
  AwaitSafe(T&& value) : T(std::move(value)) {}
  AwaitSafe(const AwaitSafe&) = default;
  AwaitSafe(AwaitSafe&& other) noexcept : T(other.take()) {}
  AwaitSafe& operator=(const AwaitSafe&) = default;
  AwaitSafe& operator=(AwaitSafe&& other) noexcept {
    T::operator=(other.take());
    return *this;
  }
  ~AwaitSafe() {
    if (isByteCopy()) ::new (static_cast<void*>(static_cast<T*>(this))) T();
  }

 private:
  struct Address {
    Address() = default;
    Address(const Address& /*other*/) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it keeps its own.
    Address& operator=(const Address& /*other*/) noexcept { return *this; }

    const Address* address = this;
  };

  [[nodiscard]] bool isByteCopy() const { return builtAt_.address != &builtAt_; }
  [[nodiscard]] T take() {
    T& value = *this;
    if (isByteCopy()) return value;
    return std::move(value);
  }

  Address builtAt_;
};

}  // namespace butai
