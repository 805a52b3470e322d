#pragma once

#include "scripts/run.hpp"

namespace butai::scripts {

/// A wait that is over when `ask(run, outcome)` says so.
template <class T = void, class Ask>
[[nodiscard]] Boxed<T> polled(WaitNeeds needs, Ask ask) {
  class Polled final : public NumberedWait {
   public:
    Polled(WaitNeeds given, Ask function) : needs_(given), ask_(std::move(function)) {}
    bool isOver(Run& run) override {
      run.lateness = 0;
      return ask_(run, outcome);
    }
    WaitNeeds skip(Run& /*run*/) override { return needs_; }

   private:
    WaitNeeds needs_;
    Ask ask_;
  };
  return Boxed<T>(std::make_unique<Polled>(needs, std::move(ask)));
}

}  // namespace butai::scripts
