#include "app/stage_stack.hpp"

#include <algorithm>
#include <typeinfo>

#include "app/waiting_stage.hpp"

namespace butai {
namespace {

/// Forgives the rounding in a sum of frame times.
constexpr double kTimeSlack = 1e-9;

std::type_index typeOf(const Stage* stage) { return stage != nullptr ? typeid(*stage) : typeid(void); }

}  // namespace

double StageStack::Request::dueIn() const {
  return std::max<double>(0, transition.delay) + (std::max<double>(0, transition.fade) / 2) - age;
}

StageStack::StageStack(App& app, Services& services)
    : makeWaitingStage(makeDefaultWaitingStage), transitions(services.assets), app_(&app), services_(&services) {
  begin(std::make_unique<Stage>());
}

const Load& StageStack::loading() const {
  const bool pushWaits = !overlays_.empty() && overlays_.front().waited;
  const Requests& next = change_.empty() || pushWaits ? overlays_ : change_;
  return !next.empty() && next.front().stage ? next.front().stage->needed_ : nothing_;
}

void StageStack::request(Step step, std::unique_ptr<Stage> stage, const Transition& transition) {
  if (step != Step::Pop && !stage) return;
  if (stage) prepare(*stage);  // Even one that never begins may use the App in its destructor.
  if (isClosed_) return;
  const std::type_index type = typeOf(stage.get());
  Request added{step, std::move(stage), transitions.prepared(transition), type, frame_};
  if (step == Step::Change) {
    requestChange(std::move(added));
  } else {
    requestOverlay(std::move(added));
  }
}

bool StageStack::takesOver(const Request& change) const {
  if (change_.empty()) return true;
  const Request& pending = change_.front();
  // Nobody knows when a load will end, so a waiting stage may send the game elsewhere.
  if (pending.waited) return change.type != pending.type && std::ranges::count(overruled_, change.type) == 0;
  // Of two that are due together, the game means the later if it asks for both at once.
  return change.dueIn() < pending.dueIn() + (pending.frame == frame_ ? kTimeSlack : -kTimeSlack);
}

void StageStack::requestChange(Request change) {
  const bool wins = takesOver(change);
  if (change_.empty()) {
    overruled_.clear();
  } else if (const std::type_index loser = wins ? change_.front().type : change.type;
             std::ranges::count(overruled_, loser) == 0) {
    overruled_.push_back(loser);
  }
  if (!wins) return;
  change.stage->needed_ = services_->assets.loadInBackground(change.stage->needs());
  // These are dropped last, since their stages' destructors may make requests.
  const Requests replaced = std::exchange(change_, {});
  const Requests overtaken = std::exchange(overlays_, {});
  change_.push_back(std::move(change));
}

void StageStack::requestOverlay(Request overlay) {
  const auto isRepeated = [&](const Request& earlier) {
    return earlier.frame != frame_ && earlier.step == overlay.step && earlier.type == overlay.type;
  };
  if (std::ranges::any_of(overlays_, isRepeated) || std::ranges::any_of(change_, isRepeated)) return;
  if (overlay.stage) overlay.stage->needed_ = services_->assets.loadInBackground(overlay.stage->needs());
  const bool followsChange = !change_.empty() && (change_.front().frame == frame_ || change_.front().waited);
  (followsChange ? change_ : overlays_).push_back(std::move(overlay));
}

void StageStack::prepare(Stage& stage) {
  stage.app_ = app_;
  if (!stage.scene_) stage.scene_ = Scene::create(*services_);
}

void StageStack::begin(std::unique_ptr<Stage> stage) {
  prepare(*stage);
  stages_.push_back(std::move(stage));
  top().create();
}

void StageStack::endTop() {
  top().destroy();
  // The nodes go first, since their callbacks may refer to the stage's members.
  top().scene_->close();
  const std::unique_ptr<Stage> ended = std::move(stages_.back());
  ending_ = ended.get();
  stages_.pop_back();
}

void StageStack::close() {
  isClosed_ = true;
  std::exchange(change_, {}).clear();
  std::exchange(overlays_, {}).clear();
  while (!stages_.empty()) endTop();
}

void StageStack::leave(Step step) {
  const bool wasWaiting = std::exchange(isWaiting_, false);
  if (step == Step::Change) {
    while (!stages_.empty()) endTop();
  } else if (wasWaiting || (step == Step::Pop && stages_.size() > 1)) {
    endTop();
  }
}

bool StageStack::serve(Requests& requests) {
  Request& next = requests.front();
  const Step step = next.step;
  const PreparedTransition transition = next.transition;
  const bool isLoaded = !next.stage || next.stage->needed_.finished();
  if (next.waited && !isLoaded) {
    next.age = transition.delay;
    return false;
  }
  const double fading = next.age - transition.delay;
  if (fading < -kTimeSlack) return false;
  if (transition.fade > 0) {
    transitions.fadeOut(transition, fading);
    if (fading < (transition.fade / 2) - kTimeSlack) return false;
  }
  transitions.beginCrossfade(transition);

  std::unique_ptr<Stage> stage;
  // What was asked of the stages that a change ends goes with them.
  Requests overtaken;
  if (step == Step::Change) overtaken.swap(overlays_);
  if (isLoaded) {
    stage = std::move(next.stage);
    requests.pop_front();
    if (step == Step::Change) overlays_.swap(change_);
  } else {
    next.waited = true;
    next.age = transition.delay;
    if (makeWaitingStage) stage = makeWaitingStage();
    if (!stage) stage = std::make_unique<Stage>();
  }
  overtaken.clear();
  leave(step);
  isWaiting_ = !isLoaded;
  if (stage) begin(std::move(stage));
  return isLoaded;
}

void StageStack::advance(Seconds elapsed) {
  ++frame_;
  transitions.advance(elapsed);
  for (Requests* requests : {&change_, &overlays_}) {
    if (!requests->empty()) requests->front().age += elapsed;
  }
  // Requests that the hooks make on the way wait for the next frame.
  for (Requests* requests : {&change_, &overlays_}) {
    while (!requests->empty() && requests->front().frame != frame_ && serve(*requests)) {
    }
  }
}

void StageStack::draw(gfx::Renderer& renderer) {
  for (std::size_t i = lowestShown(); i < stages_.size(); ++i) stages_[i]->scene().draw(renderer);
}

}  // namespace butai
