#pragma once

#include <chrono>

namespace butai {

/// A length of time. Accepts a number of seconds or any chrono duration (`0.3`, `300ms`), and reads as seconds.
class Seconds {
 public:
  /// Each converts implicitly.
  constexpr Seconds(double seconds = 0) : value_(seconds) {}

  template <class Rep, class Period>
  constexpr Seconds(std::chrono::duration<Rep, Period> duration)
      : value_(std::chrono::duration<double>(duration).count()) {}

  constexpr operator double() const { return value_; }
  /// So that a timer can be kept in one.
  constexpr Seconds& operator+=(Seconds more) { return *this = value_ + more.value_; }
  constexpr Seconds& operator-=(Seconds less) { return *this = value_ - less.value_; }

 private:
  double value_;
};

}  // namespace butai
