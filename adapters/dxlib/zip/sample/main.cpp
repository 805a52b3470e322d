// A fox that walks. Space: jump. F: full screen.

#include <DxLib.h>

#include <butai/dxlib.hpp>

namespace {

/// Whether a key has gone down since the last call.
bool pressed(int key, bool& wasDown) {
  const bool before = wasDown;
  wasDown = CheckHitKey(key) == 1;
  return wasDown && !before;
}

}  // namespace

int WINAPI WinMain(HINSTANCE /*instance*/, HINSTANCE /*previous*/, LPSTR /*arguments*/, int /*show*/) {
  int windowed = TRUE;
  ChangeWindowMode(windowed);
  SetBackgroundColor(80, 96, 112);
  if (DxLib_Init() != 0) return 1;
  SetDrawScreen(DX_SCREEN_BACK);

  const auto rig = butai::dxlib::loadRig(L"data/fox.json");  // The atlas and its image are found beside it.
  if (!rig) {
    while (ProcessMessage() == 0 && ClearDrawScreen() == 0) {
      DrawString(8, 8, butai::dxlib::toNative(rig.error().message()).c_str(), GetColor(255, 255, 255));
      ScreenFlip();
    }
    DxLib_End();
    return 1;
  }
  butai::dxlib::Character fox(*rig);
  fox.setPosition({320, 440});
  fox.setDefaultMix(0.15);
  fox.play(0, "walk", {.loop = true});

  bool spaceWasDown = false;
  bool fWasDown = false;
  for (LONGLONG last = GetNowHiPerformanceCount(); ProcessMessage() == 0;) {
    if (pressed(KEY_INPUT_SPACE, spaceWasDown)) {
      fox.play(0, "jump");
      fox.queue(0, "walk", {.loop = true});
    }
    if (pressed(KEY_INPUT_F, fWasDown)) {
      windowed = windowed == TRUE ? FALSE : TRUE;
      ChangeWindowMode(windowed);  // DxLib deletes every graph, and the fox makes its own again.
      SetDrawScreen(DX_SCREEN_BACK);
    }
    const LONGLONG now = GetNowHiPerformanceCount();
    fox.update(static_cast<double>(now - last) / 1e6);
    last = now;
    ClearDrawScreen();
    fox.draw();
    ScreenFlip();
  }
  return DxLib_End();
}
