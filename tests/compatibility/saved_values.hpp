#pragma once

// What a game put in the stores of data/2/saves. Its API may change; the values may not.

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "butai/butai.hpp"

namespace butai::test {

enum class SavedJob : std::uint8_t { Knight, Thief = 200 };

struct SavedItem {
  std::string name;
  std::optional<int> charges;
  std::vector<SavedItem> inside;

  void storeFields(StoreFields& field) {
    field("name", name);
    field("charges", charges);
    field("中身", inside);
  }
  bool operator==(const SavedItem& other) const {
    return name == other.name && charges == other.charges && inside == other.inside;
  }
};

/// Calls `visit(key, value)` for each value of slot1 that compares with ==.
template <class Visit>
void forEachSavedValue(Visit visit) {
  using std::numeric_limits;
  visit("flags", std::array{true, false});
  visit("int8", numeric_limits<std::int8_t>::min());
  visit("int64", std::array<std::int64_t, 3>{numeric_limits<std::int64_t>::min(), 9'007'199'254'740'993, -1});
  visit("uint64", numeric_limits<std::uint64_t>::max());
  visit("floats", std::array{0.1F, numeric_limits<float>::max(), numeric_limits<float>::denorm_min(), 7.038531e-26F,
                             -numeric_limits<float>::infinity()});
  visit("doubles", std::array{1.0 / 3, numeric_limits<double>::lowest(), numeric_limits<double>::denorm_min(),
                              numeric_limits<double>::infinity()});
  visit("enum", SavedJob::Thief);
  visit("seconds", Seconds(3600.125));
  visit("場所 🦊", std::string("狐の森 👩‍👩‍👧 𠮷 \"\\/\r\n\t") + '\0' + "NaN");
  visit("", std::string());
  visit("vec2", Vec2(0.1F, -48));
  visit("vec3", Vec3(1, 2, 3));
  visit("vec4", Vec4(1, 2, 3, 4));
  visit("ivec2", IVec2(-7, 9));
  visit("color", Color{0.25F, 0.5F, 0.75F, 0.125F});
  visit("rect", Rect{1, 2, 30, 40});
  visit("optionals", std::vector<std::optional<int>>{5, std::nullopt});
  visit("grid", std::vector<std::vector<int>>{{1, 2}, {}, {3}});
  visit("set", std::set<std::string>{"あ", "b"});
  visit("byName", std::map<std::string, int>{{"薬草", 3}, {"a.b", -1}});
  visit("byNumber", std::map<std::int64_t, bool>{{-5'000'000'000, true}, {10, false}});
  visit("byEnum", std::map<SavedJob, std::string>{{SavedJob::Knight, "騎士"}, {SavedJob::Thief, "盗賊"}});
  visit("bag", SavedItem{"かばん", {}, {{"箱", 2, {{"💎", 0, {}}}}, {"herb", {}, {}}}});
}

inline Image savedThumbnail() { return {2, 1, {{255, 0, 0, 255}, {10, 20, 30, 255}}}; }

/// Every key, whether it had a name or only a number, every button, and one of a certain gamepad.
inline std::vector<Control> savedControls() {
  std::vector<Control> controls = {{Gamepad::South, 7}};
  const auto add = [&controls]<class Code>(Code first, Code last) {
    for (int code = static_cast<int>(first); code <= static_cast<int>(last); ++code) {
      controls.emplace_back(static_cast<Code>(code));
    }
  };
  add(Key::A, Key::RightSystem);
  add(Mouse::Left, Mouse::WheelRight);
  add(Gamepad::South, Gamepad::RightStickDown);
  return controls;
}

}  // namespace butai::test
