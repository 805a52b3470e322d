#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "actions/run.hpp"
#include "butai/scene/scene.hpp"

namespace butai {
namespace actions {

/// Takes all of a scene's actions through their moments, in the order of time.
///
/// Its time is the scene's. While a subtree has a time of its own, it is the faster of that and unscaled time, and each
/// node follows it at a rate.
class Runner final : public System {
 public:
  explicit Runner(Scene& scene) : scene_(&scene), time_(scene.time()), now_(time_), frameStart_(now_) {}

  ~Runner() override {
    // What the actions hold may use their handles as it is destroyed.
    for (const std::unique_ptr<NodeActions>& owner : nodes_) {
      for (const std::shared_ptr<Run>& run : owner->runs) run->over = true;
    }
  }

  std::shared_ptr<Run> start(Node& node, const Action& action) {
    NodeActions*& owner = byNode_[&node];
    if (owner == nullptr) {
      owner = nodes_.emplace_back(std::make_unique<NodeActions>(NodeActions{.node = node, .rate = rateOf(node)})).get();
    }
    auto run = std::make_shared<Run>(*this, *owner, action);
    run->order = ++started_;
    run->clockedAt = now_;
    // An action that starts itself at once is an endless repeat of no length.
    if (current_ != nullptr && now_ - current_->clockedAt < kSlack) run->instantStarts = current_->instantStarts + 1;
    if (run->instantStarts > kMostInstantStarts) {
      run->instantStarts = 0;
      run->clockedAt += kShortestPass;
    }
    owner->runs.push_back(run);
    schedule(*run);
    return run;
  }

  void cancel(Run& run) {
    updateNode(*run.owner);
    interrupt(run);
  }

  void cancelAll(const Node& node) {
    const auto found = byNode_.find(&node);
    if (found == byNode_.end()) return;
    const NodeActions& owner = *found->second;
    // By index, since a tween that is brought up to date on the way may start another.
    const std::size_t count = owner.runs.size();
    for (std::size_t i = 0; i < count; ++i) cancel(*owner.runs[i]);
  }

  void setSpeed(Run& run, double speed) {
    reclock(run);
    run.speed = speed;
    schedule(run);
  }

  [[nodiscard]] bool hasRuns(const Node& node) const {
    const auto found = byNode_.find(&node);
    return found != byNode_.end() && std::ranges::any_of(found->second->runs, &Run::isLive);
  }

  /// Brings a node to the present moment.
  void updateNode(NodeActions& owner) const {
    if (std::exchange(owner.updatedAt, now_) == now_) return;
    pruneChanging(owner);
    // Of two tweens of one value, the later has the last word.
    if (!std::ranges::is_sorted(owner.changing, {}, &Run::order)) std::ranges::sort(owner.changing, {}, &Run::order);
    for (Run* run : owner.changing) {
      run->ongoing.forEach([&](Step& step) {
        if (run->isLive()) step.evaluate(*run, run->clockAt(now_));
      });
    }
  }

  // A frame is an event simulation: the moments at which steps begin or end are taken from a heap, earliest first,
  // and `now_` never goes back. A node's values are computed only when a step looks at them, and at the frame's end.
  void earlyUpdate(Seconds elapsed) override {
    frameLength_ = scene_->hasUniformTime() ? elapsed : std::max<Seconds>(elapsed, scene_->unscaledElapsed());
    frameStart_ = std::exchange(time_, time_ + frameLength_);
    frameEnd_ = time_ + kSlack;
    for (const std::unique_ptr<NodeActions>& owner : nodes_) followRate(*owner);
    retimeAll();
    moments_.clear();
    bool mayRetime = true;
    for (const std::unique_ptr<NodeActions>& owner : nodes_) {
      for (const std::shared_ptr<Run>& run : owner->runs) schedule(*run);
    }
    while (!moments_.empty()) {
      std::ranges::pop_heap(moments_, isLater);
      const Moment moment = moments_.back();
      moments_.pop_back();
      if (moment.run->due() == moment.time) reach(moment);  // Otherwise its speed has changed since.
      // A call may have sped an animation up, so that it ends in this frame after all.
      if (moments_.empty() && std::exchange(mayRetime, false)) retimeAll();
    }
    frameEnd_ = -kNever;
    now_ = std::max(now_, time_);
    for (std::size_t done = 0; done < nodes_.size();) updateNode(*nodes_[done++]);
    freeEnded();
  }

 private:
  friend struct Run;

  /// Forgives the rounding in a sum of frame times.
  static constexpr double kSlack = 1e-6;
  static constexpr int kMostInstantStarts = 16;

  struct Moment {
    double time;
    Run* run;
  };

  static bool isLater(const Moment& a, const Moment& b) {
    return std::tie(a.time, a.run->order) > std::tie(b.time, b.run->order);
  }

  [[nodiscard]] double rateOf(const Node& node) const {
    return scene_->hasUniformTime() || !(frameLength_ > 0) ? 1 : node.ownElapsed() / frameLength_;
  }

  void followRate(NodeActions& owner) const {
    const double rate = rateOf(*owner.node);
    if (rate == owner.rate) return;
    for (const std::shared_ptr<Run>& run : owner.runs) reclock(*run);
    owner.rate = rate;
  }

  /// To be called before its pace changes.
  void reclock(Run& run) const {
    if (!(now_ > run.clockedAt)) return;
    run.clock = run.clockAt(now_);
    run.clockedAt = now_;
  }

  void schedule(Run& run) {
    if (!run.isLive() || !(run.due() <= frameEnd_)) return;
    moments_.push_back({run.due(), &run});
    std::ranges::push_heap(moments_, isLater);
  }

  void reach(const Moment& moment) {
    Run& run = *moment.run;
    if (!run.isLive()) return;
    now_ = std::max(now_, moment.time);
    current_ = &run;
    try {
      if (run.tasks.reach(run)) run.over = true;
    } catch (...) {
      interrupt(run);  // Or a game that catches it would meet it again in each frame.
      current_ = nullptr;
      frameEnd_ = -kNever;
      throw;
    }
    current_ = nullptr;
    schedule(run);
  }

  void retimeAll() {
    // By index, since a node of the game's own may start an action when it is asked.
    for (std::size_t done = 0; done < retimed_.size();) {
      Run& run = *retimed_[done++];
      bool moved = false;
      run.ongoing.forEach([&](Step& step) { moved |= run.isLive() && step.retime(run); });
      if (!moved) continue;
      run.tasks.reschedule();
      schedule(run);
    }
  }

  static void interrupt(Run& run) {
    if (!std::exchange(run.over, true)) run.ongoing.forEach([&](Step& step) { step.interrupt(run); });
  }

  static void pruneChanging(NodeActions& owner) {
    std::erase_if(owner.changing, [](Run* run) {
      run->isChanging = run->isLive() && !run->ongoing.empty();
      return !run->isChanging;
    });
  }

  void freeEnded() {
    std::erase_if(retimed_, [](const Run* run) { return !run->isLive(); });
    for (std::unique_ptr<NodeActions>& owner : nodes_) {
      pruneChanging(*owner);
      for (std::shared_ptr<Run>& run : owner->runs) {
        if (run->isLive()) continue;
        run->over = true;
        endedRuns_.push_back(std::move(run));
      }
      std::erase(owner->runs, nullptr);
      if (!owner->runs.empty()) continue;
      byNode_.erase(&*owner->node);
      endedNodes_.push_back(std::move(owner));
    }
    std::erase(nodes_, nullptr);
    // They are freed last, since what they hold may start actions as it is destroyed.
    endedRuns_.clear();
    endedNodes_.clear();
  }

  Scene* scene_;
  double time_;  ///< At the end of the latest frame.
  double frameLength_ = 0;
  double now_;
  double frameStart_;
  double frameEnd_ = -kNever;  ///< Moments up to this belong to the frame that is being run.
  std::uint64_t started_ = 0;
  const Run* current_ = nullptr;
  std::unordered_map<const Node*, NodeActions*> byNode_;
  std::vector<std::unique_ptr<NodeActions>> nodes_;
  std::vector<Run*> retimed_;    ///< Those that have played an animation, whose end moves with the node's speed.
  std::vector<Moment> moments_;  ///< A heap.
  std::vector<std::shared_ptr<Run>> endedRuns_;
  std::vector<std::unique_ptr<NodeActions>> endedNodes_;
};

double Run::frameStart() const { return runner->frameStart_; }
Seconds Run::intoFrame() const { return std::max(runner->now_ - runner->frameStart_, 0.0); }
void Run::updateNode() const { runner->updateNode(*owner); }

void Run::retimeEachFrame() {
  if (!std::exchange(isRetimed, true)) runner->retimed_.push_back(this);
}

void Run::addOngoing(Step& step) {
  ongoing.add(step);
  if (!std::exchange(isChanging, true)) owner->changing.push_back(this);
}

}  // namespace actions

ActionHandle Node::run(const Action& action) {
  ActionHandle handle;
  if (alive()) handle.run_ = scene().system<actions::Runner>().start(*this, action);
  return handle;
}

bool Node::hasActions() const { return alive() && scene().system<actions::Runner>().hasRuns(*this); }

void Node::cancelActions() {
  if (alive()) scene().system<actions::Runner>().cancelAll(*this);
}

bool ActionHandle::running() const {
  const std::shared_ptr<actions::Run> run = run_.lock();
  return run && run->isLive();
}

void ActionHandle::cancel() const {
  if (const auto run = run_.lock(); run && run->isLive()) run->runner->cancel(*run);
}

double ActionHandle::timeScale() const { return running() ? run_.lock()->speed : 0; }

void ActionHandle::setTimeScale(double scale) const {
  if (const auto run = run_.lock(); run && run->isLive()) {
    run->runner->setSpeed(*run, scale > 0 ? std::min(scale, 1000.0) : 0);
  }
}

}  // namespace butai
