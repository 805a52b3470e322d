#include "input/control_names.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"

namespace butai {
namespace {

/// The names of controls whose codes follow one another. Players' saved bindings hold them, so they never change.
struct NameRun {
  Control first;
  std::string_view names;
};

constexpr std::array kNameRuns = {
    NameRun{Key::A,
            "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 "
            "Digit8 Digit9 Digit0 Enter Escape Backspace Tab Space Minus Equals LeftBracket RightBracket Backslash"},
    NameRun{Key::Semicolon,
            "Semicolon Apostrophe Grave Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 "
            "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown Right Left Down Up NumLock "
            "NumpadDivide NumpadMultiply NumpadMinus NumpadPlus NumpadEnter Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 "
            "Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 NumpadPeriod IsoBackslash Menu"},
    NameRun{Key::NumpadEquals, "NumpadEquals F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24"},
    NameRun{Key::NumpadComma, "NumpadComma"},
    NameRun{Key::Ro, "Ro KatakanaHiragana Yen Henkan Muhenkan"},
    NameRun{Key::Kana, "Kana Eisu"},
    NameRun{Key::HankakuZenkaku, "HankakuZenkaku"},
    NameRun{Key::LeftControl, "LeftControl LeftShift LeftAlt LeftSystem RightControl RightShift RightAlt RightSystem"},
    NameRun{Mouse::Left, "Left Middle Right Back Forward WheelUp WheelDown WheelLeft WheelRight"},
    NameRun{Gamepad::South,
            "South East West North Back Guide Start LeftStick RightStick LeftShoulder RightShoulder Up Down Left Right "
            "LeftTrigger RightTrigger LeftStickLeft LeftStickRight LeftStickUp LeftStickDown RightStickLeft "
            "RightStickRight RightStickUp RightStickDown"},
};

constexpr std::array<std::string_view, 3> kDeviceNames = {"Key", "Mouse", "Gamepad"};

constexpr std::array<std::pair<Key, std::string_view>, 19> kKeyCaps = {{{Key::Minus, "-"},
                                                                        {Key::Equals, "="},
                                                                        {Key::LeftBracket, "["},
                                                                        {Key::RightBracket, "]"},
                                                                        {Key::Backslash, "\\"},
                                                                        {Key::Semicolon, ";"},
                                                                        {Key::Apostrophe, "'"},
                                                                        {Key::Grave, "`"},
                                                                        {Key::Comma, ","},
                                                                        {Key::Period, "."},
                                                                        {Key::Slash, "/"},
                                                                        {Key::Escape, "Esc"},
                                                                        {Key::Ro, "ろ"},
                                                                        {Key::Yen, "￥"},
                                                                        {Key::Henkan, "変換"},
                                                                        {Key::Muhenkan, "無変換"},
                                                                        {Key::Kana, "かな"},
                                                                        {Key::KatakanaHiragana, "ひらがな"},
                                                                        {Key::Eisu, "英数"}}};

Control controlOf(InputDevice device, int code) {
  if (device == InputDevice::Keyboard) return static_cast<Key>(code);
  return device == InputDevice::Mouse ? Control(static_cast<Mouse>(code)) : Control(static_cast<Gamepad>(code));
}

struct NamedCode {
  int code;
  std::string_view name;
};

std::vector<NamedCode> namedCodes(InputDevice device) {
  std::vector<NamedCode> all;
  for (auto [first, names] : kNameRuns) {
    for (int code = first.code(); first.device() == device && !names.empty(); ++code) {
      all.push_back({code, names.substr(0, names.find(' '))});
      names.remove_prefix(std::min(all.back().name.size() + 1, names.size()));
    }
  }
  return all;
}

/// A key that the enum lacks, such as Volume Up, goes by its number.
std::string nameWithinDevice(Control control) {
  const std::vector<NamedCode> all = namedCodes(control.device());
  const auto found = std::ranges::find(all, control.code(), &NamedCode::code);
  return found != all.end() ? std::string(found->name) : '#' + std::to_string(control.code());
}

std::optional<Control> findOnDevice(InputDevice device, std::string_view lowered) {
  for (const NamedCode& each : namedCodes(device)) {
    if (lowerAscii(each.name) == lowered) return controlOf(device, each.code);
  }
  if (device != InputDevice::Keyboard || !lowered.starts_with('#')) return std::nullopt;
  const std::optional<std::uint16_t> code = parseNumber<std::uint16_t>(lowered.substr(1));
  return code ? std::optional(controlOf(device, *code)) : std::nullopt;
}

Error unknownControl(std::string_view name) {
  std::vector<std::string> all;
  for (const InputDevice device : {InputDevice::Keyboard, InputDevice::Mouse, InputDevice::Gamepad}) {
    const bool isBareKey = device == InputDevice::Keyboard && name.find('.') == std::string_view::npos;
    const std::string prefix = isBareKey ? "" : std::string(kDeviceNames[static_cast<std::size_t>(device)]) + '.';
    for (const NamedCode& each : namedCodes(device)) all.push_back(prefix + std::string(each.name));
  }
  return unknownName("key or button", name, std::vector<std::string_view>(all.begin(), all.end()));
}

}  // namespace

std::string Control::name() const {
  std::string text(kDeviceNames[static_cast<std::size_t>(device_)]);
  if (gamepad_ != kAny) text += std::to_string(gamepad_);
  return text.append(".").append(nameWithinDevice(*this));
}

Result<Control> Control::parse(std::string_view name) {
  const std::string lowered = lowerAscii(trimmed(name));
  const std::size_t dot = lowered.find('.');
  const std::string_view device = dot == std::string::npos ? "key" : std::string_view(lowered).substr(0, dot);
  const std::string_view own = std::string_view(lowered).substr(dot + 1);
  constexpr std::string_view kGamepad = "gamepad";
  std::optional<Control> found;
  if (device == "key") found = findOnDevice(InputDevice::Keyboard, own);
  if (device == "mouse") found = findOnDevice(InputDevice::Mouse, own);
  if (device.starts_with(kGamepad)) found = findOnDevice(InputDevice::Gamepad, own);
  if (!found) return failure(unknownControl(name));
  if (found->device_ != InputDevice::Gamepad || device == kGamepad) return *found;
  const std::optional<int> number = parseNumber<int>(device.substr(kGamepad.size()));
  if (!number || *number < 0 || *number >= kGamepads) return failure(unknownControl(name));
  found->gamepad_ = *number;
  return *found;
}

std::string usualLabel(Control control) {
  for (const auto& [key, cap] : kKeyCaps) {
    if (control == key) return std::string(cap);
  }
  const std::string name = nameWithinDevice(control);
  if (name.starts_with("Digit")) return {name.back()};
  const bool isDirectionalPad = control.device() == InputDevice::Gamepad &&
                                control.code() >= static_cast<int>(Gamepad::Up) &&
                                control.code() <= static_cast<int>(Gamepad::Right);
  std::string label = control.device() == InputDevice::Mouse ? "Mouse " : isDirectionalPad ? "D-pad " : "";
  const auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
  for (const char c : name) {
    if (!label.empty() && isLower(label.back()) && !isLower(c)) label += ' ';
    label += c;
  }
  return label;
}

}  // namespace butai
