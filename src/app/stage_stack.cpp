#include "app/stage_stack.hpp"

#include <algorithm>
#include <typeinfo>

#include "app/waiting_stage.hpp"

namespace butai {
namespace {

/// Forgives the rounding in a sum of frame times.
constexpr double kTimeSlack = 1e-9;

bool areOfOneType(const Stage& a, const Stage& b) { return typeid(a) == typeid(b); }

}  // namespace

StageStack::StageStack(App& app, Services& services)
    : makeWaitingStage(makeDefaultWaitingStage), app_(&app), services_(&services) {
  begin(std::make_unique<Stage>());
}

const Load& StageStack::loading() const {
  return !requests_.empty() && requests_.front().stage ? requests_.front().stage->needed_ : nothing_;
}

void StageStack::request(Step step, std::unique_ptr<Stage> stage, const Transition& transition) {
  if (step != Step::Pop && !stage) return;
  if (stage) stage->needed_ = services_->assets.loadInBackground(stage->needs());
  Request added{step, std::move(stage), transition};
  if (step == Step::Change) {
    // Asking again in each frame, as `if (lost) change<Title>({.delay = 2s})` does, must not put it off for ever.
    const auto same = std::ranges::find_if(requests_, [&](const Request& earlier) {
      return earlier.step == Step::Change && areOfOneType(*earlier.stage, *added.stage);
    });
    if (same != requests_.end()) {
      added.age = same->age;
      added.waited = same->waited;
    }
    requests_.clear();
  }
  requests_.push_back(std::move(added));
}

void StageStack::begin(std::unique_ptr<Stage> stage) {
  stage->app_ = app_;
  stage->scene_ = Scene::create(*services_);
  stages_.push_back(std::move(stage));
  top().create();
}

void StageStack::endTop() {
  top().destroy();
  // The nodes go first, since their callbacks may refer to the stage's members.
  top().scene_.reset();
  stages_.pop_back();
}

void StageStack::clear() {
  while (!stages_.empty()) endTop();
  isWaiting_ = false;
}

void StageStack::leave(const Request& request) {
  if (request.step == Step::Change) {
    clear();
  } else if (std::exchange(isWaiting_, false) || (request.step == Step::Pop && stages_.size() > 1)) {
    endTop();
  }
}

void StageStack::advance(Seconds elapsed) {
  veil_ = unveilTime_ > 0 ? std::max(veil_ - (elapsed / unveilTime_), 0.0) : 0;
  if (!requests_.empty()) requests_.front().age += elapsed;
  // Requests that the hooks make on the way wait for the next frame.
  for (std::size_t left = requests_.size(); left > 0 && !requests_.empty(); --left) {
    Request& next = requests_.front();
    const Transition transition = next.transition;
    const bool isLoaded = loading().finished();
    if (next.waited && !isLoaded) {
      next.age = transition.delay;
      return;
    }
    const double fading = next.age - transition.delay;
    if (fading < -kTimeSlack) return;
    if (transition.fade > 0) {
      veilColor_ = transition.color;
      unveilTime_ = transition.fade / 2;
      veil_ = std::clamp(fading / unveilTime_, veil_, 1.0);
      if (fading < unveilTime_ - kTimeSlack) return;
    }

    if (!isLoaded) {
      next.waited = true;
      next.age = transition.delay;
      leave({next.step});
      std::unique_ptr<Stage> waiting = makeWaitingStage ? makeWaitingStage() : nullptr;
      isWaiting_ = true;
      begin(waiting ? std::move(waiting) : std::make_unique<Stage>());
      return;
    }
    Request ready = std::move(next);
    requests_.pop_front();
    leave(ready);
    if (ready.stage) begin(std::move(ready.stage));
  }
}

void StageStack::update(Seconds elapsed) {
  advance(elapsed);
  Stage& stage = top();
  const Seconds scaled = elapsed * stage.timeScale();
  stage.scene().routePointers();
  stage.update(scaled);
  stage.scene().update(scaled);
}

void StageStack::draw(gfx::Renderer& renderer) {
  for (const std::unique_ptr<Stage>& stage : stages_) stage->scene().draw(renderer);
  if (veil_ <= 0) return;
  renderer.setSettings({});
  renderer.drawRect({.tint = veilColor_.withAlpha(veilColor_.a * static_cast<float>(veil_))}, {}, {-1, -1, 2, 2});
}

}  // namespace butai
