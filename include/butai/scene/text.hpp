#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "butai/scene/node.hpp"
#include "butai/text/font.hpp"
#include "butai/text/style.hpp"

namespace butai {

/// Loads any file that `Font::load` reads.
template <>
struct AssetLoader<Font> {
  using Options = FontOptions;
  static Result<Font> load(Loading& loading, const Options& options = {});
};

/// As `TextOptions::size`: the size that a bitmap font was made at, which shows it pixel for pixel. 24 for other fonts.
inline constexpr float kOwnFontSize = std::numeric_limits<float>::lowest();

/// How text is set. Lengths are in the node's units.
struct TextOptions {
  AssetArg<Font> font = {};  ///< With none, or while its file is missing, the system's fonts serve.
  float size = 24;           ///< Of an em, which is the width of a kanji.
  Color color = {};          ///< Of the letters. The node's colour multiplies it, and the outline's too.
  TextOutline outline = {};
  std::optional<float> width = {};   ///< Of the box. None is that of the longest line.
  std::optional<float> height = {};  ///< Of the box. None is that of the lines. What does not fit is drawn outside it.
  bool wrap = true;                  ///< Whether lines are broken to fit `width`.
  Align align = Align::Left;
  VerticalAlign verticalAlign = VerticalAlign::Top;
  Vec2 anchor{0.5F, 0.5F};  ///< The point of the box at the node's position: (0, 0) is the top left.
  float lineSpacing = 1;    ///< A factor on the font's own.
  float letterSpacing = 0;
  bool bold = false;  ///< A variable font's weight 700. Other fonts are thickened, as `italic` slants them.
  bool italic = false;
  bool underline = false;
  bool strikeout = false;
  bool kerning = true;
  int weight = 400;  ///< Of a variable font: 100 is thin and 900 black. Other fonts have only their own.
};

/// UTF-8 text in a box. Its glyphs are drawn when first needed, at the size that they have on the screen.
class Text : public Node {
 public:
  using Options = TextOptions;

  /// A line feed in the text starts a new line.
  explicit Text(Scene& scene, std::string_view text = {}, const Options& options = {});
  ~Text() override;

  /// What it says.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Setting the text that it already has costs nothing.
  void setText(std::string_view text);
  [[nodiscard]] const Options& options() const { return options_; }
  void setOptions(const Options& options);

  /// Of the box.
  [[nodiscard]] Vec2 size() const;
  [[nodiscard]] int lineCount() const;
  /// How many characters a reader sees. A letter with its accents is one, and line ends are none.
  [[nodiscard]] int length() const;

  /// Shows only the first characters, each where it will stay, as dialogue is typed out. None shows all.
  [[nodiscard]] std::optional<int> revealed() const { return revealed_; }
  void setRevealed(std::optional<int> count);

  [[nodiscard]] Rect localBounds() const override;

 protected:
  void draw(Canvas& canvas) override;

 private:
  struct Typeset;

  /// Laid out afresh if the text, the options or the font's file has changed.
  [[nodiscard]] Typeset& typeset() const;

  std::string text_;
  Options options_;
  Asset<Font> font_;
  std::optional<int> revealed_;
  std::unique_ptr<Typeset> typeset_;
};

}  // namespace butai
