#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/scene/text.hpp"

namespace butai::ui {

/// What a voicing mark makes of the kana before it, or undoes: か and ゛ give が, and が gives か. Empty if nothing.
[[nodiscard]] std::string withVoicingMark(std::string_view kana, std::string_view mark);

/// A TextField's keyboard on the screen: pages of letters over a row of commands. Its origin is its top left corner.
class ScreenKeyboard final : public Node {
 public:
  enum class Page : std::uint8_t { Hiragana, Katakana, Latin, Symbols };
  enum class Command : std::uint8_t { Type, Turn, Delete, Done };

  /// Its size, in keys.
  static constexpr Vec2 kSize{13.5F, 6.5F};

  /// Pages before `first` are left out.
  ScreenKeyboard(Scene& scene, const TextOptions& look, float keySize, Page first, Page shown);

  /// Moves the cursor, round the edges.
  void move(IVec2 direction);
  void turnPage(int pages);
  /// Presses the key under the cursor.
  void press();

  [[nodiscard]] Rect localBounds() const override { return Rect::between({0, 0}, kSize * keySize_); }

  /// The text is that of a key that types.
  std::function<void(Command command, const std::string& text)> onKey;

 protected:
  void draw(Canvas& canvas) override;

 private:
  struct Cap {
    IVec2 cell{0, 0};
    int width = 1;
    Command command = Command::Type;
    std::string text = {};
    Page page = {};
  };

  void build();
  void addCap(Cap cap, std::string_view label);
  void follow(const PointerEvent& event);
  [[nodiscard]] const Cap* capAt(IVec2 cell) const;
  [[nodiscard]] Rect boxOf(const Cap& cap) const;

  TextOptions look_;
  float keySize_;
  Page first_;
  Page page_;
  std::vector<Cap> caps_;
  IVec2 cursor_{0, 0};
};

}  // namespace butai::ui
