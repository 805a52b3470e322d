// A Spine viewer on DxLib. Drop a skeleton of any version on the window, or start it in a folder that has assets/fox.
// Click: the next animation. Drag: move. Wheel: zoom. Middle click: reset. A: premultiplied alpha.

#include <array>
#include <cmath>
#include <optional>
#include <string>

#include <butai/dxlib.hpp>

namespace {

namespace dxlib = butai::dxlib;
using butai::Vec2;

constexpr int kWidth = 1280;
constexpr int kHeight = 720;

class Viewer {
 public:
  void open(const dxlib::Path& path) {
    const auto rig = dxlib::loadRig(path);
    problem_ = rig ? "" : rig.error().message();
    if (!rig) return;
    character_.emplace(*rig).setDefaultMix(0.2);
    // Some rigs show nothing without a skin.
    if (character_->bounds().empty() && !rig->rig().skins().empty()) character_->setSkin(rig->rig().skins().size() - 1);
    play(0);
    reset();
  }

  void update(double dt) {
    std::array<TCHAR, 1024> dropped{};
    if (GetDragFileNum() > 0 && GetDragFilePath(dropped.data()) != -1) open(dropped.data());
    if (!character_) return;
    followMouse();
    const bool keyDown = CheckHitKey(KEY_INPUT_A) == 1;
    if (keyDown && !keyWasDown_) {
      const dxlib::TexturedRig& rig = character_->texturedRig();
      if (const auto changed = rig.setPremultiplied(!rig.premultiplied()); !changed)
        problem_ = changed.error().message();
    }
    keyWasDown_ = keyDown;
    character_->update(dt);
  }

  void draw() const {
    std::string status = "Drop a skeleton here.";
    if (character_) {
      character_->draw();
      const butai::Rig& rig = character_->rig();
      status = "Spine " + rig.version() + "   " + (rig.animations().empty() ? "" : rig.animations()[animation_].name) +
               (character_->texturedRig().premultiplied() ? "   premultiplied alpha" : "   straight alpha");
    }
    DrawString(8, 8, dxlib::toNative(status).c_str(), GetColor(255, 255, 255));
    DrawString(8, 32, dxlib::toNative(problem_).c_str(), GetColor(255, 200, 120));
  }

 private:
  void play(std::size_t animation) {
    const std::size_t count = character_->rig().animations().size();
    if (count == 0) return;
    animation_ = animation % count;
    character_->play(0, animation_, {.loop = true});
  }

  /// Fits the setup pose to the window.
  void reset() {
    character_->setScale({1, 1});
    character_->teleport({0, 0});
    const butai::Rect box = character_->setupBounds();
    const float scale = box.empty() ? 1 : 0.8F * std::fmin(kWidth / box.width, kHeight / box.height);
    character_->setScale(Vec2(scale));
    character_->teleport((Vec2(kWidth, kHeight) / 2.0F) - (box.center() * scale));
  }

  void followMouse() {
    constexpr float kClickReach = 4;
    butai::IVec2 pixel(0);
    GetMousePoint(&pixel.x, &pixel.y);
    const Vec2 mouse(pixel);
    const int buttons = GetMouseInput();
    if ((buttons & MOUSE_INPUT_LEFT) != 0) {
      if (!held_) held_ = mouse;
      const Vec2 moved = mouse - *held_;
      dragging_ = dragging_ || std::hypot(moved.x, moved.y) > kClickReach;
      if (dragging_) {
        character_->setPosition(character_->position() + moved);
        held_ = mouse;
      }
    } else if (held_) {
      if (!dragging_) play(animation_ + 1);
      held_.reset();
      dragging_ = false;
    }
    if ((buttons & MOUSE_INPUT_MIDDLE) != 0) reset();
    character_->setScale(character_->scale() * std::pow(1.1F, static_cast<float>(GetMouseWheelRotVol())));
  }

  std::optional<dxlib::Character> character_;
  std::string problem_;
  std::size_t animation_ = 0;
  std::optional<Vec2> held_;  ///< Where the mouse had got to with its left button down.
  bool dragging_ = false;
  bool keyWasDown_ = false;
};

}  // namespace

int WINAPI WinMain(HINSTANCE /*instance*/, HINSTANCE /*previous*/, LPSTR /*arguments*/, int /*show*/) {
  SetOutApplicationLogValidFlag(FALSE);
  SetUseCharCodeFormat(DX_CHARCODEFORMAT_UTF8);
  ChangeWindowMode(TRUE);
  SetGraphMode(kWidth, kHeight, 32);
  SetBackgroundColor(80, 96, 112);
  if (DxLib_Init() != 0) return 1;
  SetDrawScreen(DX_SCREEN_BACK);
  SetDragFileValidFlag(TRUE);

  Viewer viewer;
  viewer.open("assets/fox/fox.json");
  for (LONGLONG last = GetNowHiPerformanceCount(); ProcessMessage() == 0;) {
    const LONGLONG now = GetNowHiPerformanceCount();
    viewer.update(static_cast<double>(now - last) / 1e6);
    last = now;
    ClearDrawScreen();
    viewer.draw();
    ScreenFlip();
  }
  DxLib_End();
  return 0;
}
