// Thousands of foxes, each with its own animation, physics and pace. Up and Down change how many, as do taps.
// Nothing here asks for batching: a stage poses its characters together and draws them together.

#include <random>
#include <string>
#include <vector>

#include <butai/butai.hpp>

namespace {

constexpr std::size_t kFirstCount = 2000;
constexpr std::size_t kCountStep = 500;
constexpr float kBarHeight = 40;
constexpr float kOffStage = 40;

std::string inMilliseconds(double seconds) {
  const auto tenths = std::lround(seconds * 10'000);
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " ms";
}

class Meadow final : public butai::Stage {
  struct Fox {
    butai::Ref<butai::Character> character;
    float speed;
  };

  void create() override {
    rig_ = assets().get<butai::TexturedRig>("fox/fox.json");
    herd_ = add();
    herd_->setSortsByY(true);
    add<butai::Shape>(butai::Figure::rectangle({0, 0, screenSize().x, kBarHeight}),
                      {.fill = butai::Color::rgb(0x20242c)});
    label_ = add<butai::Text>("", {.size = 22, .anchor = {0, 0.5F}});
    label_->setPosition({12, kBarHeight / 2});
    setCount(kFirstCount);
  }

  void update(butai::Seconds elapsed) override {
    if (input().pressed(butai::Key::Escape)) app().quit();
    if (input().pressed(butai::Key::Up)) setCount(foxes_.size() + kCountStep);
    if (input().pressed(butai::Key::Down) && !foxes_.empty()) setCount(foxes_.size() - kCountStep);
    for (const butai::PointerChange& change : input().pointerChanges()) {
      if (change.type != butai::PointerChange::Type::Down) continue;
      setCount(foxes_.empty() ? kFirstCount : foxes_.size() - kCountStep);
    }

    const float lap = screenSize().x + (2 * kOffStage);
    for (const Fox& fox : foxes_) {
      const butai::Vec2 at = fox.character->position();
      const float x = at.x + kOffStage + (fox.speed * static_cast<float>(elapsed));
      fox.character->setPosition({std::fmod(x + lap, lap) - kOffStage, at.y});
    }
    if (scene().time() >= nextReport_) report();
  }

  void setCount(std::size_t count) {
    for (; foxes_.size() > count; foxes_.pop_back()) foxes_.back().character->remove();
    while (foxes_.size() < count) foxes_.push_back(newFox());
    nextReport_ = 0;
  }

  Fox newFox() {
    const auto between = [this](float low, float high) { return std::uniform_real_distribution(low, high)(random_); };
    const float nearness = between(0, 1);
    const float scale = 0.09F + (0.11F * nearness * nearness);
    const float facing = between(0, 1) < 0.7F ? 1 : -1;
    const bool runs = between(0, 1) < 0.5F;
    const float pace = between(0.8F, 1.2F);

    const auto fox = herd_->add<butai::Character>(rig_);
    fox->setPosition({between(-kOffStage, screenSize().x + kOffStage), 70 + (nearness * (screenSize().y - 60))});
    fox->setScale({facing * scale, scale});
    if (between(0, 1) < 0.15F) fox->setSkin("arctic");
    fox->play(0, runs ? "run" : "walk", {.loop = true, .time = between(0, 1), .timeScale = pace});
    const float groundSpeed = runs ? 320 : 100;  // At which the feet do not slide.
    return {fox, facing * scale * pace * groundSpeed};
  }

  void report() {
    const butai::FrameStats& stats = app().stats();
    label_->setText(std::to_string(foxes_.size()) + " foxes (Up, Down)    frame " + inMilliseconds(stats.interval) +
                    "    update " + inMilliseconds(stats.update) + "    draw " + inMilliseconds(stats.draw) + "    " +
                    std::to_string(stats.drawing.drawCalls) + " draw calls");
    nextReport_ = scene().time() + 0.25;
  }

  butai::Asset<butai::TexturedRig> rig_;
  butai::Ref<butai::Node> herd_;
  butai::Ref<butai::Text> label_;
  std::vector<Fox> foxes_;
  std::mt19937 random_{1};
  double nextReport_ = 0;
};

}  // namespace

int main() {
  butai::Workers workers;
  butai::App app({.title = "Crowd", .background = butai::Color::rgb(0x6f9e5c), .scheduler = &workers});
  app.change<Meadow>();
  return app.run();
}
