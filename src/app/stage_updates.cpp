// Which of the stages run and show, under their overlays.

#include <algorithm>
#include <utility>

#include "app/stage_stack.hpp"

namespace butai {

void StageStack::tellOfOverlays() {
  for (const std::unique_ptr<Stage>& stage : stages_) {
    const bool covered = stage != stages_.back();
    if (std::exchange(stage->isCovered_, covered) == covered) continue;
    if (covered) {
      stage->overlayOpened();
    } else {
      stage->overlayClosed();
    }
  }
}

void StageStack::updateStage(Stage& stage, Seconds elapsed) {
  Scene& scene = stage.scene();
  const Seconds scaled = elapsed * stage.timeScale();
  scene.beginFrame(elapsed);
  scene.routePointers();
  stage.update(scaled * scene.unfrozenShare_);
  scene.update(scaled);
  wantsFastForward_ |= scene.wantsFastForward();
}

// From the top down, so that an overlay has the first pick of the input.
void StageStack::update(Seconds elapsed) {
  advance(elapsed);
  tellOfOverlays();
  wantsFastForward_ = false;
  // Also when a hook throws.
  const auto unmute = [](Input* input) { input->setMuted(false); };
  const std::unique_ptr<Input, decltype(unmute)> input(&services_->input, unmute);
  StagesBelow state = StagesBelow::Interactive;
  for (std::size_t i = stages_.size(); i > 0 && state >= StagesBelow::Running; --i) {
    Stage& stage = *stages_[i - 1];
    input->setMuted(state == StagesBelow::Running);
    updateStage(stage, elapsed);
    state = std::min(state, stage.stagesBelow());
  }
}

std::size_t StageStack::lowestShown() const {
  std::size_t lowest = stages_.empty() ? 0 : stages_.size() - 1;
  while (lowest > 0 && stages_[lowest]->stagesBelow() != StagesBelow::Hidden) --lowest;
  return lowest;
}

}  // namespace butai
