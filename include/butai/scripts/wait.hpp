#pragma once

#include <cstdint>
#include <memory>

#include "butai/core/time.hpp"

// What a script can wait for. A type is awaitable if `waitFor(value)` gives a Wait, which a game may also overload.

namespace butai {

namespace scripts {
struct Run;
}  // namespace scripts

/// What a wait depends on, which tells a skip how to pass it. Of several, the last in this list counts.
enum class WaitNeeds : std::uint8_t {
  Load,     ///< Real time. The skip holds.
  Time,     ///< The skip plays on.
  Unknown,  ///< The skip plays on for a while, and then gives up.
  Player,   ///< The skip ends.
};

/// Something that a script waits for. Nothing calls back into a script, so nothing can dangle: its wait is asked.
/// A subclass's `result` is the value of the `co_await`.
class Wait {
 public:
  virtual ~Wait();

  /// Asked at the `co_await`, and then in each frame until it is true. What it throws, the `co_await` throws.
  [[nodiscard]] virtual bool isOver(scripts::Run& run) = 0;
  /// Called after that while the script is skipped. It may hurry the wait along.
  [[nodiscard]] virtual WaitNeeds skip(scripts::Run& /*run*/) { return WaitNeeds::Unknown; }
  void result() const {}
};

namespace scripts {

/// Waits in the owner's time.
class Delay final : public Wait {
 public:
  explicit Delay(Seconds length) : length_(length) {}
  bool isOver(Run& run) override;
  WaitNeeds skip(Run& /*run*/) override { return WaitNeeds::Time; }

 private:
  double length_;
  double end_ = -1;
};

/// Its result is the length of that frame.
class NextFrame final : public Wait {
 public:
  bool isOver(Run& run) override;
  WaitNeeds skip(Run& /*run*/) override { return WaitNeeds::Time; }
  [[nodiscard]] Seconds result() const { return elapsed_; }

 private:
  std::uint64_t begunIn_ = 0;
  Seconds elapsed_;
};

/// A wait whose result is a number.
class NumberedWait : public Wait {
 public:
  int outcome = 0;
};

/// Holds a wait whose class is out of sight, and gives its outcome as a T.
template <class T = void>
class Boxed final : public Wait {
 public:
  explicit Boxed(std::unique_ptr<NumberedWait> inner) : inner_(std::move(inner)) {}
  bool isOver(Run& run) override { return inner_->isOver(run); }
  WaitNeeds skip(Run& run) override { return inner_->skip(run); }
  T result() const { return static_cast<T>(inner_->outcome); }

 private:
  std::unique_ptr<NumberedWait> inner_;
};

}  // namespace scripts
}  // namespace butai
