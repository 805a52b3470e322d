#include "player.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include <butai/butai.hpp>

#include "demo/level.hpp"
#include "demo/menus.hpp"
#include "demo/villager.hpp"

namespace demo::test {
namespace {

constexpr float kBusiestPlace = 3300;

AppOptions keepingWarnings(AppOptions options, std::vector<std::string>& warnings) {
  options.assets.onWarning = [&warnings](const Error& error) { warnings.push_back(error.message()); };
  return options;
}

template <class T>
void collect(const Ref<Node>& node, std::vector<Ref<T>>& found) {
  if (!node->visible()) return;
  if (const Ref<T> match = node.as<T>()) found.push_back(match);
  for (const Ref<Node>& child : node->children()) collect(child, found);
}

std::vector<Ref<ui::Button>> choicesOf(const Ref<ui::MessageBox>& box) {
  std::vector<Ref<ui::Button>> buttons;
  collect(box, buttons);
  std::erase_if(buttons, [](const Ref<ui::Button>& button) { return button->name() != "choice"; });
  return buttons;
}

bool seesChaser(const Fox& hero) {
  return std::ranges::any_of(hero.parent()->children(), [&hero](const Ref<Node>& other) {
    const float ahead = other->position().x - hero.position().x;
    return other->name() == "chaser" && ahead > 0 && ahead < 480;
  });
}

}  // namespace

void expect(bool isSo, const std::string& what) {
  if (!isSo) throw std::runtime_error("expected " + what);
}

Player::Player(InputDevice device, AppOptions options)
    : app(keepingWarnings(std::move(options), warnings)), device_(device) {
  startGame(app);
}

void Player::step(int frames) {
  for (int i = 0; i < frames; ++i) {
    app.step();
    if (afterFrame) afterFrame();
  }
}

void Player::waitFor(const std::string& what, const std::function<bool()>& isSo) {
  for (int frame = 0; !isSo(); ++frame) {
    expect(frame < 3600, what);
    step();
    // So that the game's time does not depend on how fast files load.
    if (!app.loading().finished()) app.assets().finish();
  }
}

void Player::tap(Control control) {
  app.input().tap(control);
  step(2);
}

void Player::pointAt(Vec2 point) {
  if (device_ == InputDevice::Touch) {
    app.input().touch(1, point);
    step();
    app.input().lift(1);
  } else {
    app.input().click(point);
  }
  step(2);
}

Control Player::controlOf(std::string_view binding) const {
  const std::span<const Control> controls = app.input().controlsOf(binding);
  const auto found = std::ranges::find(controls, device_, &Control::device);
  expect(found != controls.end(), "a control for " + std::string(binding));
  return *found;
}

void Player::tapBinding(std::string_view binding) { tap(controlOf(binding)); }

void Player::reach(std::string_view widget) {
  const Ref<ui::Widget> goal = find<ui::Widget>(widget);
  waitFor("the focus on " + std::string(widget), [&] {
    if (points() || goal->focused()) return true;
    const Rect from = goal->screen()->focus()->worldBounds();
    const Rect to = goal->worldBounds();
    const bool below = to.y >= from.high().y;
    tapBinding(below ? "ui.down" : to.high().y <= from.y ? "ui.up" : to.x > from.x ? "ui.right" : "ui.left");
    return false;
  });
}

void Player::press(std::string_view widget) {
  if (points()) return pointAt(*find(widget));
  reach(widget);
  tapBinding("ui.confirm");
}

void Player::pressRow(std::string_view list, std::size_t index) {
  const Ref<ui::List> rows = find<ui::List>(list);
  const Rect view = rows->worldBounds();
  reach(list);
  waitFor("a row of " + std::string(list), [&] {
    if (!points()) {
      if (rows->selected() == index) return true;
      tapBinding(rows->selected() < index ? "ui.down" : "ui.up");
      return false;
    }
    if (rows->row(index) && view.contains(rows->row(index)->worldBounds().center())) return true;
    const float way = rows->row(0) || rows->row(index - 1) || rows->row(index - 2) ? -1 : 1;
    if (device_ == InputDevice::Mouse) {
      app.input().moveMouse(view.center());
      app.input().turnWheel({0, way});
    } else {
      for (int i = 0; i < 16; ++i) {
        app.input().touch(1, view.center() + Vec2(0, way * 20 * static_cast<float>(std::min(i, 4))));
        step();
      }
      app.input().lift(1);
    }
    step(20);
    return false;
  });
  points() ? pointAt(*rows->row(index)) : tapBinding("ui.confirm");
}

void Player::slideToLowest(std::string_view slider) {
  const Ref<ui::Slider> track = find<ui::Slider>(slider);
  reach(slider);
  waitFor("the lowest " + std::string(slider), [&] {
    points() ? pointAt(track->localToScreen(Vec2(2, track->size().y / 2))) : tapBinding("ui.left");
    return track->fraction() == 0;
  });
}

void Player::pause(std::string_view button) {
  std::vector<Ref<ui::Button>> shown;
  collect(Ref<Node>(app.stage().root()), shown);
  const auto found =
      std::ranges::find_if(shown, [button](const Ref<ui::Button>& each) { return each->name() == button; });
  expect(found != shown.end(), "the button " + std::string(button));
  points() ? pointAt(**found) : tapBinding("pause");
}

std::string Player::read() {
  const Ref<ui::MessageBox> box = find<ui::MessageBox>("box");
  waitFor("a line", [&] { return box->talking(); });
  std::string lines;
  waitFor("the last line", [&] {
    const std::string line = stripMarkup(box->label()->text());
    if (!lines.ends_with(line)) lines += line;
    if (!box->talking() || !choicesOf(box).empty()) return true;
    points() ? pointAt(Vec2(640, 600)) : tapBinding("ui.confirm");
    return false;
  });
  return lines;
}

void Player::choose(int index) {
  if (points()) return pointAt(*choicesOf(find<ui::MessageBox>("box")).at(static_cast<std::size_t>(index)));
  for (int i = 0; i < index; ++i) tapBinding("ui.down");
  tapBinding("ui.confirm");
}

void Player::hold(std::string_view binding, bool down) {
  Input& input = app.input();
  if (device_ == InputDevice::Touch) {
    static const std::map<std::string_view, Touch> fingers = {
        {"right", {1, {292, 620}}}, {"attack", {2, {988, 620}}}, {"jump", {3, {1170, 620}}}};
    const Touch& finger = fingers.at(binding);
    return down ? input.touch(finger.id, finger.position) : input.lift(finger.id);
  }
  const bool runsToMouse = device_ == InputDevice::Mouse && binding == "right";
  if (runsToMouse) input.moveMouse({1270, 700});
  input.setStrength(runsToMouse ? Control(Mouse::Left) : controlOf(binding), down ? 1 : 0);
}

void Player::walk(const std::function<Vec2()>& goal, float within) {
  const Ref<Villager> hero = find<Villager>("hero");
  const Ref<TileMap> map = find<TileMap>("map");
  const auto steer = [this](Vec2 way) {
    for (const auto& [binding, along] :
         {std::pair("left", -way.x), {"right", way.x}, {"up", -way.y}, {"down", way.y}}) {
      hold(binding, along > 4);
    }
  };
  std::vector<Vec2> points;
  waitFor("to get to " + std::to_string(goal().x) + ", " + std::to_string(goal().y), [&] {
    if (!hero || app.transitioning() || glm::distance(hero->position(), goal()) < within) return true;
    if (this->points()) {
      if (!hero->walking()) pointAt(glm::clamp(map->localToScreen(goal()), Vec2(60, 100), Vec2(1220, 700)));
      return false;
    }
    if (!points.empty() && glm::distance(hero->position(), points.front()) < 8) points.erase(points.begin());
    if (points.empty())
      points = map->findPath(hero->position(), goal(), {.box = Villager::kFeet, .nearest = true}).points;
    expect(!points.empty(), "a way");
    steer(points.front() - hero->position());
    return false;
  });
  if (!this->points()) steer({0, 0});
}

void Player::walkTo(std::string_view object) {
  const Vec2 goal = find<TileMap>("map")->map().object(object)->bounds().center();
  walk([goal] { return goal; }, 8);
}

void Player::talkTo(std::string_view name) {
  const Ref<Node> other = name == "shrine" ? find<TileMap>("map")->objectNode(name) : find(name);
  walk([&] { return other->position() + Vec2(0, 64); }, points() ? 240 : 40);
  points() ? pointAt(other->localToScreen(Vec2(0, -20))) : tapBinding("jump");
}

void Player::run(float goal, const std::vector<float>& jumps, bool fights) {
  const Ref<Fox> hero = fox();
  auto jump = jumps.begin();
  hold("right", true);
  for (int frame = 0; frame < 1800 && isAt<Level>() && hero->position().x < goal; ++frame) {
    if (hero->grounded()) hold("jump", false);
    if (jump != jumps.end() && hero->position().x >= *jump && hero->grounded()) {
      hold("jump", true);
      ++jump;
    }
    hold("attack", fights && seesChaser(*hero));
    const float before = hero->position().x;
    step();
    if (before < kBusiestPlace && hero->position().x >= kBusiestPlace) onSight("level");
  }
  for (const char* binding : {"right", "jump", "attack"}) hold(binding, false);
}

void Player::win() {
  run(5470, {480, 1020, 1660, 1885, 2440, 2730, 3140, 3560, 3970, 4240});
  arriveAt<Outcome>();
}

void Player::lose() {
  run(900, {}, false);
  arriveAt<Outcome>();
}

}  // namespace demo::test
