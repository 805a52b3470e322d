#pragma once

#include <utility>

namespace butai {

/// Sets a flag to the end of a scope, so that a function can tell when a callback has called it again.
class ScopedFlag {
 public:
  explicit ScopedFlag(bool& flag) : flag_(&flag), wasSet_(std::exchange(flag, true)) {}
  ~ScopedFlag() { *flag_ = wasSet_; }
  ScopedFlag(const ScopedFlag&) = delete;
  ScopedFlag& operator=(const ScopedFlag&) = delete;

  [[nodiscard]] bool wasSet() const { return wasSet_; }

 private:
  bool* flag_;
  bool wasSet_;
};

}  // namespace butai
