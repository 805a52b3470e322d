#include "scripts/run.hpp"

#include <algorithm>
#include <vector>

#include "butai/core/internal/scoped_flag.hpp"

namespace butai {
namespace scripts {
namespace {

/// Past this a script goes on in the next frame, so that a loop of waits that are over at once cannot hang the game.
constexpr int kMostResumes = 10'000;
constexpr double kLongestSkip = 600;
constexpr double kLongestUnsureSkip = 30;

/// Moves a scene's scripts on, in the order in which they started: after its actions, whose ends they see in the same
/// frame, and before its nodes, which show at once what a script has done.
class ScriptSystem final : public System {
 public:
  explicit ScriptSystem(Scene& scene) {
    (void)scene.root().hasActions();  // Makes the system of actions, which thus comes first.
  }

  ~ScriptSystem() override { freeEnded(); }

  ScriptHandle start(Node& owner, Coroutine script) {
    const auto run = std::make_shared<Run>(owner, std::move(script));
    runs_.push_back(run);
    run->advance(0, frame_);
    return run->handle();
  }

  void beginFrame() override { ++frame_; }

  void earlyUpdate(Seconds /*elapsed*/) override {
    // Those that start on the way have had their turn.
    for (std::size_t done = 0, count = runs_.size(); done < count;) {
      Run& run = *runs_[done++];
      run.advance(run.owner->ownElapsed(), frame_);
    }
  }

  void update(Seconds /*elapsed*/) override { freeEnded(); }

 private:
  void freeEnded() {
    // By index, since a destructor may start a script.
    for (std::size_t done = 0; done < runs_.size();) runs_[done++]->freeIfOver();
    std::erase_if(runs_, [](const std::shared_ptr<Run>& run) { return !run->script; });
  }

  std::vector<std::shared_ptr<Run>> runs_;
  std::uint64_t frame_ = 1;
};

/// Waits for a script that runs on its own.
class OtherRunWait final : public NumberedWait {
 public:
  explicit OtherRunWait(std::weak_ptr<Run> other) : other_(std::move(other)) {}

  bool isOver(Run& /*run*/) override {
    const std::shared_ptr<Run> other = other_.lock();
    return !other || !other->isLive();
  }

  WaitNeeds skip(Run& /*run*/) override {
    const std::shared_ptr<Run> other = other_.lock();
    return other ? other->hurry() : WaitNeeds::Time;
  }

 private:
  std::weak_ptr<Run> other_;
};

}  // namespace

ScriptHandle start(Node& owner, Coroutine script) {
  return owner.alive() ? owner.scene().system<ScriptSystem>().start(owner, std::move(script)) : ScriptHandle();
}

ScriptHandle Run::handle() {
  ScriptHandle made;
  made.run_ = weak_from_this();
  return made;
}

void Run::advance(Seconds length, std::uint64_t presentFrame) {
  if (isLive() && !executing) {
    const ScopedFlag guard(executing);
    frame = presentFrame;
    elapsed = length;
    time += length;
    lateness = 0;
    resumesLeft = kMostResumes;
    try {
      if (script->isOver(*this)) over = true;
    } catch (...) {
      over = true;
      reportException();
    }
  }
  if (skipping) continueSkip();
  freeIfOver();
}

WaitNeeds Run::hurry() {
  if (!isLive()) return WaitNeeds::Time;
  const ScopedFlag guard(executing);
  // Scripts may wait for each other.
  return guard.wasSet() ? WaitNeeds::Unknown : script->skip(*this);
}

void Run::continueSkip() {
  const WaitNeeds needs = hurry();
  if (!isLive() || needs == WaitNeeds::Load) return;
  Scene& scene = owner->scene();
  skippedFor += scene.unscaledElapsed();
  unsureFor = needs == WaitNeeds::Unknown ? unsureFor + scene.unscaledElapsed() : 0;
  skipping = needs != WaitNeeds::Player && skippedFor < kLongestSkip && unsureFor < kLongestUnsureSkip;
  if (skipping) scene.requestFastForward();
}

void Run::freeIfOver() {
  if (isLive() || executing || !script) return;
  // It is moved out first, since its destructors may use its handle.
  const Coroutine ended = std::move(*script);
  script.reset();
}

void Run::reportException() {
  Error error{.code = ErrorCode::InvalidArgument, .place = std::move(trace), .cause = "a script ended by an exception"};
  try {
    throw;
  } catch (const std::exception& exception) {
    error.cause += std::string(": ") + exception.what();
  } catch (...) {
    error.cause += " of an unknown type";
  }
  owner->scene().warn(error);
}

}  // namespace scripts

bool ScriptHandle::running() const {
  const std::shared_ptr<scripts::Run> run = run_.lock();
  return run && run->isLive();
}

void ScriptHandle::cancel() const {
  if (const auto run = run_.lock()) {
    run->over = true;
    run->freeIfOver();
  }
}

void ScriptHandle::skip() const {
  const auto run = run_.lock();
  if (run && !std::exchange(run->skipping, true)) run->skippedFor = run->unsureFor = 0;
}

bool ScriptHandle::skipping() const { return running() && run_.lock()->skipping; }

scripts::Boxed<> waitFor(const ScriptHandle& script) {
  return scripts::Boxed<>(std::make_unique<scripts::OtherRunWait>(script.run_));
}

}  // namespace butai
