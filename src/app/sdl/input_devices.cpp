#include "app/sdl/input_devices.hpp"

#include <algorithm>
#include <string_view>

#include <SDL3/SDL_init.h>
#include <SDL3/SDL_platform.h>

#include "butai/core/internal/text.hpp"

namespace butai {
namespace {

static_assert(static_cast<int>(Key::Semicolon) == SDL_SCANCODE_SEMICOLON &&
              static_cast<int>(Key::Backslash) == SDL_SCANCODE_BACKSLASH &&
              static_cast<int>(Key::NumpadPeriod) == SDL_SCANCODE_KP_PERIOD &&
              static_cast<int>(Key::F24) == SDL_SCANCODE_F24 &&
              static_cast<int>(Key::Yen) == SDL_SCANCODE_INTERNATIONAL3 &&
              static_cast<int>(Key::Eisu) == SDL_SCANCODE_LANG2 &&
              static_cast<int>(Key::RightSystem) == SDL_SCANCODE_RGUI);
static_assert(static_cast<int>(Gamepad::Right) == SDL_GAMEPAD_BUTTON_DPAD_RIGHT);

/// Gives a pad that SDL does not know the layout that most such pads have. SDL then reports it as a gamepad.
void mapUnknownPad(SDL_JoystickID id) {
  // A wheel's pedals and a throttle rest off centre, and would hold a direction down.
  const SDL_JoystickType type = SDL_GetJoystickTypeForID(id);
  if (SDL_IsGamepad(id) || (type != SDL_JOYSTICK_TYPE_UNKNOWN && type != SDL_JOYSTICK_TYPE_GAMEPAD &&
                            type != SDL_JOYSTICK_TYPE_ARCADE_STICK)) {
    return;
  }
  SDL_Joystick* pad = SDL_OpenJoystick(id);
  if (pad == nullptr) return;
  const bool steers = SDL_GetNumJoystickAxes(pad) >= 2 || SDL_GetNumJoystickHats(pad) > 0;
  if (steers && SDL_GetNumJoystickButtons(pad) >= 2) {
    SDL_SetGamepadMapping(id,
                          "*,*,leftx:a0,lefty:a1,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,a:b0,b:b1,x:b2,y:b3,"
                          "leftshoulder:b4,rightshoulder:b5,lefttrigger:b6,righttrigger:b7,back:b8,start:b9");
  }
  SDL_CloseJoystick(pad);
}

/// SDL counts characters, and gives -1 for what the input method has not told it.
TextComposition compositionOf(const SDL_TextEditingEvent& event) {
  const std::string_view text = event.text != nullptr ? event.text : "";
  std::string_view rest = text;
  const auto skip = [&](int characters) {
    for (; characters > 0 && !rest.empty(); --characters) takeCharacter(rest);
    return text.size() - rest.size();
  };
  if (event.start < 0) return {std::string(text)};
  const std::size_t start = skip(event.start);
  return {std::string(text), start, skip(event.length)};
}

}  // namespace

SdlInputDevices::SdlInputDevices(SdlWindow& window, Input& input)
    : window_(&window),
      input_(&input),
      hasGamepads_(SDL_InitSubSystem(SDL_INIT_GAMEPAD)),
      system_(window, input, gamepads_) {}

SdlInputDevices::~SdlInputDevices() {
  for (SDL_Gamepad* gamepad : gamepads_) {
    if (gamepad != nullptr) SDL_CloseGamepad(gamepad);
  }
  // On Windows this would unload XInput, whose thread under wine runs on and crashes.
  const bool mayQuit = std::string_view(SDL_GetPlatform()) != "Windows";
  if (hasGamepads_ && mayQuit) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

void SdlInputDevices::poll(const Viewport& viewport) {
  const float density = SDL_GetWindowPixelDensity(window_->handle());
  InputMethod* inputMethod = system_.inputMethod();
  if (inputMethod != nullptr) inputMethod->beforeEvents();
  for (SDL_Event event; SDL_PollEvent(&event);) {
    switch (event.type) {
      case SDL_EVENT_QUIT:
      case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
        input_->requestClose();
        break;
      case SDL_EVENT_WINDOW_FOCUS_GAINED:
      case SDL_EVENT_WINDOW_FOCUS_LOST:
        input_->setWindowFocused(event.type == SDL_EVENT_WINDOW_FOCUS_GAINED);
        break;
      case SDL_EVENT_KEY_DOWN:
      case SDL_EVENT_KEY_UP:
        if (event.key.scancode == SDL_SCANCODE_UNKNOWN) break;
        if (event.key.repeat) input_->repeatKey(static_cast<Key>(event.key.scancode));
        input_->setStrength(static_cast<Key>(event.key.scancode), event.key.down ? 1 : 0);
        break;
      case SDL_EVENT_TEXT_EDITING:
        input_->compose(compositionOf(event.edit));
        break;
      case SDL_EVENT_TEXT_INPUT:
        input_->type(event.text.text);
        break;
      case SDL_EVENT_MOUSE_MOTION:
        input_->moveMouse(viewport.toLogical(Vec2(event.motion.x, event.motion.y) * density));
        break;
      case SDL_EVENT_MOUSE_BUTTON_DOWN:
      case SDL_EVENT_MOUSE_BUTTON_UP:
        input_->moveMouse(viewport.toLogical(Vec2(event.button.x, event.button.y) * density));
        if (event.button.button > SDL_BUTTON_X2) break;
        input_->setStrength(static_cast<Mouse>(event.button.button - SDL_BUTTON_LEFT), event.button.down ? 1 : 0);
        break;
      case SDL_EVENT_MOUSE_WHEEL:
        input_->turnWheel({event.wheel.x, event.wheel.y});
        break;
      case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        input_->loseMouse();
        break;
      case SDL_EVENT_FINGER_DOWN:
      case SDL_EVENT_FINGER_MOTION:
      case SDL_EVENT_FINGER_UP:
      case SDL_EVENT_FINGER_CANCELED:
        onFinger(event.tfinger, viewport);
        break;
      case SDL_EVENT_JOYSTICK_ADDED:
        mapUnknownPad(event.jdevice.which);
        if (SDL_IsGamepad(event.jdevice.which)) plug(event.jdevice.which);  // Its own event would come a frame late.
        break;
      case SDL_EVENT_GAMEPAD_ADDED:
        plug(event.gdevice.which);
        break;
      case SDL_EVENT_GAMEPAD_REMOVED:
        unplug(event.gdevice.which);
        break;
      case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
      case SDL_EVENT_GAMEPAD_BUTTON_UP:
        if (event.gbutton.button > SDL_GAMEPAD_BUTTON_DPAD_RIGHT) break;
        input_->setStrength({static_cast<Gamepad>(event.gbutton.button), numberOf(event.gbutton.which)},
                            event.gbutton.down ? 1 : 0);
        break;
      case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        onAxis(event.gaxis);
        break;
      case SDL_EVENT_DROP_FILE:
        input_->dropFile(event.drop.data);
        break;
      default:
        break;
    }
  }
  if (inputMethod != nullptr) inputMethod->afterEvents();
}

void SdlInputDevices::onFinger(const SDL_TouchFingerEvent& event, const Viewport& viewport) {
  // A touchpad's fingers are not on the screen.
  if (SDL_GetTouchDeviceType(event.touchID) > SDL_TOUCH_DEVICE_DIRECT) return;
  if (event.type == SDL_EVENT_FINGER_DOWN) fingers_.emplace_back(event.fingerID, ++lastTouchId_);
  const auto finger = std::ranges::find(fingers_, event.fingerID, &std::pair<SDL_FingerID, int>::first);
  if (finger == fingers_.end()) return;
  input_->touch(finger->second, viewport.toLogical(Vec2(event.x, event.y) * Vec2(window_->pixelSize())));
  if (event.type == SDL_EVENT_FINGER_UP || event.type == SDL_EVENT_FINGER_CANCELED) {
    input_->lift(finger->second);
    fingers_.erase(finger);
  }
}

void SdlInputDevices::onAxis(const SDL_GamepadAxisEvent& event) {
  const int gamepad = numberOf(event.which);
  const float value = static_cast<float>(event.value) / SDL_JOYSTICK_AXIS_MAX;
  if (event.axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER) {
    const Gamepad trigger = event.axis == SDL_GAMEPAD_AXIS_LEFT_TRIGGER ? Gamepad::LeftTrigger : Gamepad::RightTrigger;
    input_->setStrength({trigger, gamepad}, value);
    return;
  }
  moveStick(*input_, gamepad, event.axis, value);
}

int SdlInputDevices::numberOf(SDL_JoystickID id) const {
  const auto found = std::ranges::find_if(
      gamepads_, [id](SDL_Gamepad* gamepad) { return gamepad != nullptr && SDL_GetGamepadID(gamepad) == id; });
  return found != gamepads_.end() ? static_cast<int>(found - gamepads_.begin()) : -1;
}

void SdlInputDevices::plug(SDL_JoystickID id) {
  const auto free = std::ranges::find(gamepads_, nullptr);
  if (free == gamepads_.end() || numberOf(id) >= 0) return;
  *free = SDL_OpenGamepad(id);
  input_->setGamepadConnected(numberOf(id), true);
}

void SdlInputDevices::unplug(SDL_JoystickID id) {
  const int number = numberOf(id);
  if (number < 0) return;
  SDL_CloseGamepad(std::exchange(gamepads_[static_cast<std::size_t>(number)], nullptr));
  input_->setGamepadConnected(number, false);
}

}  // namespace butai
