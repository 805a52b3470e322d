#include <SDL3/SDL_events.h>
#include <SDL3/SDL_hints.h>

#include "app/sdl/input_devices.hpp"
#include "support/game.hpp"

namespace butai::test {
namespace {

class SdlDevices : public testing::Test {
 protected:
  void SetUp() override {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Result<std::unique_ptr<Window>> opened = Window::open({.output = Output::Offscreen});
    ASSERT_TRUE(opened) << opened.error().message();
    window = std::move(*opened);
    devices.emplace(static_cast<SdlWindow&>(*window), input);
  }
  [[nodiscard]] SDL_Window* handle() const { return static_cast<SdlWindow&>(*window).handle(); }
  void frame() {
    input.endFrame();
    devices->poll({.logicalSize = {100, 100}, .area = Rect::between({0, 0}, window->pixelSize())});
  }

  Input input;
  std::unique_ptr<Window> window;
  std::optional<SdlInputDevices> devices;
};

TEST_F(SdlDevices, AGamepadWorksFromPluggingInToUnplugging) {
  frame();
  int number = 0;
  while (input.hasGamepad(number)) ++number;
  SDL_VirtualJoystickDesc description;
  SDL_INIT_INTERFACE(&description);
  description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
  description.naxes = SDL_GAMEPAD_AXIS_COUNT;
  description.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
  const SDL_JoystickID id = SDL_AttachVirtualJoystick(&description);
  frame();
  ASSERT_TRUE(input.hasGamepad(number));

  SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(id), SDL_GAMEPAD_BUTTON_EAST, true);
  SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID(id), SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
  frame();
  EXPECT_TRUE(input.pressed({Gamepad::East, number}));
  EXPECT_EQ(input.strength({Gamepad::LeftStickUp, number}), 1);
  EXPECT_FALSE(input.held({Gamepad::LeftStickDown, number}));

  SDL_DetachVirtualJoystick(id);
  frame();
  EXPECT_FALSE(input.hasGamepad(number));
  EXPECT_TRUE(input.released({Gamepad::East, number}));
}

TEST_F(SdlDevices, APadThatSdlDoesNotKnowWorksButAWheelIsNoPad) {
  frame();
  int number = 0;
  while (input.hasGamepad(number)) ++number;
  const auto attach = [&](SDL_JoystickType type, const char* name) {
    SDL_VirtualJoystickDesc description;
    SDL_INIT_INTERFACE(&description);
    description.type = type;
    description.name = name;
    description.naxes = 2;
    description.nbuttons = 8;
    description.nhats = 1;
    const SDL_JoystickID id = SDL_AttachVirtualJoystick(&description);
    frame();
    return id;
  };
  const SDL_JoystickID wheel = attach(SDL_JOYSTICK_TYPE_WHEEL, "wheel");
  EXPECT_FALSE(input.hasGamepad(number));
  SDL_DetachVirtualJoystick(wheel);

  for (int plugging = 0; plugging < 2; ++plugging) {
    const SDL_JoystickID id = attach(SDL_JOYSTICK_TYPE_UNKNOWN, "old pad");
    ASSERT_TRUE(input.hasGamepad(number));
    EXPECT_FALSE(input.hasGamepad(number + 1));
    SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(id), 0, true);
    SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID(id), 0, SDL_JOYSTICK_AXIS_MAX);
    SDL_SetJoystickVirtualHat(SDL_GetJoystickFromID(id), 0, SDL_HAT_UP);
    frame();
    EXPECT_TRUE(input.pressed({Gamepad::South, number}));
    EXPECT_TRUE(input.pressed({Gamepad::Up, number}));
    EXPECT_EQ(input.strength({Gamepad::LeftStickRight, number}), 1);
    SDL_DetachVirtualJoystick(id);
    frame();
    EXPECT_FALSE(input.hasGamepad(number));
  }
}

TEST_F(SdlDevices, RumbleReachesThePad) {
  frame();
  std::vector<std::pair<int, int>> felt;
  SDL_VirtualJoystickDesc description;
  SDL_INIT_INTERFACE(&description);
  description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
  description.naxes = SDL_GAMEPAD_AXIS_COUNT;
  description.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
  description.userdata = &felt;
  description.Rumble = [](void* all, Uint16 low, Uint16 high) {
    static_cast<decltype(felt)*>(all)->emplace_back(low, high);
    return true;
  };
  const SDL_JoystickID id = SDL_AttachVirtualJoystick(&description);
  frame();
  input.setWindowFocused(true);
  input.rumble({.low = 1, .high = 0, .duration = 5});
  input.setWindowFocused(false);
  EXPECT_EQ(felt, (decltype(felt){{0xFFFF, 0}, {0, 0}}));
  SDL_DetachVirtualJoystick(id);
  frame();
}

TEST_F(SdlDevices, ACompositionsClauseIsCountedInCharacters) {
  SDL_Event event{.edit = {.type = SDL_EVENT_TEXT_EDITING, .text = "今日はa天気", .start = 3, .length = 2}};
  SDL_PushEvent(&event);
  frame();
  const auto& [text, start, end] = input.composition();
  EXPECT_EQ(text.substr(start, end - start), "a天");
}

TEST_F(SdlDevices, TheInputMethodIsToldOfTheCaretInTheWindowsPixels) {
  const Viewport letterboxed{.logicalSize = {100, 100}, .area = {50, 0, 200, 200}};
  input.captureText({10, 20, 0, 15});
  devices->follow(letterboxed, false);
  SDL_Rect area{};
  SDL_GetTextInputArea(handle(), &area, nullptr);
  EXPECT_TRUE(SDL_TextInputActive(handle()));
  EXPECT_EQ(std::tuple(area.x, area.y, area.h), std::tuple(70, 40, 30));
  input.releaseText();
  devices->follow(letterboxed, false);
  EXPECT_FALSE(SDL_TextInputActive(handle()));
}

TEST_F(SdlDevices, AFingerKeepsItsIdUntilItLifts) {
  const auto finger = [&](SDL_EventType type, float x) {
    SDL_Event event{.tfinger = {.type = type, .touchID = 1, .fingerID = 99, .x = x, .y = 0.5F}};
    SDL_PushEvent(&event);
    frame();
  };
  finger(SDL_EVENT_FINGER_DOWN, 0.25F);
  ASSERT_EQ(input.touches().size(), 1U);
  const int id = input.touches()[0].id;
  finger(SDL_EVENT_FINGER_MOTION, 0.75F);
  EXPECT_EQ(input.touches()[0].id, id);
  EXPECT_EQ(input.touches()[0].position, Vec2(75, 50));
  finger(SDL_EVENT_FINGER_UP, 0.75F);
  EXPECT_TRUE(input.touches().empty());
}

}  // namespace
}  // namespace butai::test
