#include <algorithm>

#include "scene/actions/step.hpp"

namespace butai {
namespace actions {
namespace {

/// A step that runs one other at a time.
class NestingStep : public Step {
 public:
  void show(Run& run, double time) final {
    if (inner_ != nullptr) inner_->show(run, time);
  }
  void interrupt(Run& run) final {
    if (inner_ != nullptr) inner_->interrupt(run);
  }

 protected:
  /// False while `inner` goes on, and also if the run has been ended.
  bool finishes(Step& inner, Run& run, double time) {
    if (!run.isLive()) return false;
    inner_ = &inner;
    if (!inner.reach(run, time)) {
      next_ = inner.next();
      return false;
    }
    inner_ = nullptr;
    return true;
  }

 private:
  Step* inner_ = nullptr;
};

class SequenceStep final : public NestingStep {
 public:
  SequenceStep(const std::vector<Action>& parts, const Manner& manner) {
    for (const Action& part : parts) parts_.push_back(Plan::build(part, manner));
  }

  bool reach(Run& run, double time) override {
    for (; done_ < parts_.size(); ++done_) {
      if (!finishes(*parts_[done_], run, time)) return false;
    }
    done_ = 0;
    return true;
  }

 private:
  std::vector<std::unique_ptr<Step>> parts_;
  std::size_t done_ = 0;
};

class RepeatStep final : public NestingStep {
 public:
  RepeatStep(std::unique_ptr<Step> pass, int times) : pass_(std::move(pass)), times_(times) {}

  bool reach(Run& run, double time) override {
    for (; done_ < times_; ++done_) {
      if (!finishes(*pass_, run, time)) return false;
    }
    done_ = 0;
    return true;
  }

 private:
  std::unique_ptr<Step> pass_;
  int times_;
  int done_ = 0;
};

class ForeverStep final : public NestingStep {
 public:
  explicit ForeverStep(std::unique_ptr<Step> pass) : pass_(std::move(pass)) {}

  bool reach(Run& run, double time) override {
    while (passing_ || time >= earliestPass_) {
      if (!std::exchange(passing_, true)) earliestPass_ = time + kShortestPass;
      if (!finishes(*pass_, run, time)) return false;
      passing_ = false;
    }
    next_ = earliestPass_;
    return false;
  }

 private:
  std::unique_ptr<Step> pass_;
  double earliestPass_ = 0;
  bool passing_ = false;
};

class LazyStep final : public NestingStep {
 public:
  LazyStep(const std::function<Action(Node&)>& make, const Manner& manner) : make_(&make), manner_(manner) {}

  bool reach(Run& run, double time) override {
    if (!made_) {
      action_ = (*make_)(run.node());
      made_ = Plan::build(action_, manner_);
    }
    if (!finishes(*made_, run, time)) return false;
    made_.reset();
    return true;
  }

 private:
  const std::function<Action(Node&)>* make_;
  Manner manner_;
  Action action_;
  std::unique_ptr<Step> made_;
};

class ParallelStep final : public Step {
 public:
  ParallelStep(const std::vector<Action>& parts, const Manner& manner) {
    for (const Action& part : parts) parts_.push_back({Plan::build(part, manner)});
  }

  bool reach(Run& run, double time) override {
    const bool starts = !std::exchange(begun_, true);
    double earliest = kNever;
    bool goesOn = false;
    for (Part& part : parts_) {
      if (!run.isLive()) return false;
      if (starts || (part.running && part.step->next() <= time)) {
        part.running = true;  // A call inside it may cancel the run, which must then reach this part.
        part.running = !part.step->reach(run, time);
      }
      if (part.running) earliest = std::min(earliest, part.step->next());
      goesOn |= part.running;
    }
    next_ = earliest;
    begun_ = goesOn;
    return !goesOn;
  }

  void show(Run& run, double time) override {
    for (const Part& part : parts_) {
      if (part.running && run.isLive()) part.step->show(run, time);
    }
  }

  void interrupt(Run& run) override {
    for (const Part& part : parts_) {
      if (part.running) part.step->interrupt(run);
    }
  }

 private:
  struct Part {
    std::unique_ptr<Step> step;
    bool running = false;
  };

  std::vector<Part> parts_;
  bool begun_ = false;
};

}  // namespace
}  // namespace actions

Action sequence(std::vector<Action> parts) {
  using namespace actions;
  return Plan::of(
      [kept = std::move(parts)](const Manner& manner) { return std::make_unique<SequenceStep>(kept, manner); });
}

Action parallel(std::vector<Action> parts) {
  using namespace actions;
  return Plan::of(
      [kept = std::move(parts)](const Manner& manner) { return std::make_unique<ParallelStep>(kept, manner); });
}

Action repeat(Action action, int times) {
  using namespace actions;
  return Plan::of([pass = std::move(action), times](const Manner& manner) {
    return std::make_unique<RepeatStep>(Plan::build(pass, manner), times);
  });
}

Action repeatForever(Action action) {
  using namespace actions;
  return Plan::of([pass = std::move(action)](const Manner& manner) {
    return std::make_unique<ForeverStep>(Plan::build(pass, manner));
  });
}

Action lazy(std::function<Action(Node&)> make) {
  using namespace actions;
  if (!make) return {};
  return Plan::of([kept = std::move(make)](const Manner& manner) { return std::make_unique<LazyStep>(kept, manner); });
}

Action ease(Action action, Easing easing) {
  using namespace actions;
  return Plan::of([inner = std::move(action), curve = std::move(easing)](const Manner& manner) {
    return Plan::build(inner, {.easing = &curve, .speed = manner.speed});
  });
}

Action speed(Action action, double factor) {
  using namespace actions;
  return Plan::of([inner = std::move(action), factor](const Manner& manner) {
    return Plan::build(inner, {.easing = manner.easing, .speed = factor > 0 ? manner.speed * factor : 0});
  });
}

}  // namespace butai
