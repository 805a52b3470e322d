// Waits for time, for handles, for the controls, and for several at once.

#include "butai/scripts/script.hpp"

#include <algorithm>

#include "scripts/polled.hpp"

namespace butai {
namespace scripts {
namespace {

/// An action that belongs to its wait.
class OwnActionWait final : public NumberedWait {
 public:
  explicit OwnActionWait(Action action) : action_(std::move(action)) {}
  ~OwnActionWait() override {
    if (started_) started_->cancel();
  }

  bool isOver(Run& run) override {
    if (!started_) started_ = run.owner->run(action_);
    run.lateness = 0;
    return !started_->running();
  }
  WaitNeeds skip(Run& /*run*/) override { return WaitNeeds::Time; }

 private:
  Action action_;
  std::optional<ActionHandle> started_;
};

template <class Pressed>
Boxed<> pressOf(Pressed pressed) {
  return polled(WaitNeeds::Player, [kept = std::move(pressed)](Run& run, int& /*outcome*/) {
    Input& input = run.owner->scene().input();
    if (!input.pressed(kept)) return false;
    input.consume(kept);
    return true;
  });
}

}  // namespace

// A delay counts from when the one before it was due, so a loop of them keeps time at any frame rate.
bool Delay::isOver(Run& run) {
  constexpr double kRounding = 1e-6, kShortest = 1e-3;
  if (end_ < 0) end_ = run.time - run.lateness + (length_ > kShortest ? length_ : kShortest);
  if (run.time < end_ - kRounding) return false;
  run.lateness = run.time - end_;
  return true;
}

bool NextFrame::isOver(Run& run) {
  if (begunIn_ == 0) begunIn_ = run.frame;
  elapsed_ = run.elapsed;
  run.lateness = 0;
  return run.frame != begunIn_;
}

bool AnyPress::isOver(Run& run) {
  const std::optional<Control> control = run.owner->scene().input().capturePress();
  if (control) pressed_ = *control;
  run.lateness = 0;
  return control.has_value();
}

Group::Group(bool needsAll) : needsAll_(needsAll) { outcome = -1; }
Group::~Group() = default;
void Group::add(std::unique_ptr<Wait> part) { parts_.push_back(std::move(part)); }

bool Group::isOver(Run& run) {
  const double lateAtStart = run.lateness;
  std::optional<double> late;
  bool isAnyLeft = false;
  for (std::size_t i = 0; i < parts_.size() && (needsAll_ || !late); ++i) {
    if (!parts_[i]) continue;
    run.lateness = lateAtStart;
    if (!run.isLive() || !parts_[i]->isOver(run)) {
      isAnyLeft = true;
      continue;
    }
    parts_[i].reset();
    late = std::min(run.lateness, late.value_or(run.lateness));
    outcome = static_cast<int>(i);
  }
  if (isAnyLeft && (needsAll_ || !late)) return false;
  parts_.clear();
  run.lateness = late.value_or(lateAtStart);
  return true;
}

WaitNeeds Group::skip(Run& run) {
  WaitNeeds needs = WaitNeeds::Load;
  for (const std::unique_ptr<Wait>& part : parts_) {
    if (part) needs = std::max(needs, part->skip(run));
  }
  return needs;
}

}  // namespace scripts

scripts::Boxed<> waitFor(const ActionHandle& action) {
  return scripts::polled(WaitNeeds::Time, [action](scripts::Run&, int&) { return !action.running(); });
}

scripts::Boxed<> waitFor(const Action& action) {
  return scripts::Boxed<>(std::make_unique<scripts::OwnActionWait>(action));
}

scripts::Boxed<> waitFor(const Voice& voice) {
  return scripts::polled(WaitNeeds::Time, [voice](scripts::Run&, int&) { return !voice.playing(); });
}

scripts::Boxed<bool> waitFor(const Load& load) {
  return scripts::polled<bool>(WaitNeeds::Load, [load](scripts::Run&, int& succeeded) {
    if (!load.finished()) return false;
    succeeded = load.errors().empty() ? 1 : 0;
    return true;
  });
}

scripts::AnyPress nextPress() { return {}; }
scripts::Boxed<> nextPress(Control control) { return scripts::pressOf(control); }
scripts::Boxed<> nextPress(std::string_view binding) { return scripts::pressOf(std::string(binding)); }

}  // namespace butai
