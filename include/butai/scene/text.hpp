#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "butai/scene/node.hpp"
#include "butai/strings/phrase.hpp"
#include "butai/text/font.hpp"
#include "butai/text/letters.hpp"
#include "butai/text/markup.hpp"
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
  AssetArg<Font> font = {};  ///< With none, or while its file is missing, `AppOptions::font` serves.
  float size = 24;           ///< Of an em, which is the width of a kanji.
  Color color = {};          ///< Of the letters. The node's colour multiplies it, and the outline's too.
  TextOutline outline = {};
  std::optional<float> width = {};   ///< Of the box. None is that of the longest line.
  std::optional<float> height = {};  ///< Of the box. None is that of the lines. What does not fit is drawn outside it.
  bool wrap = true;                  ///< Whether lines are broken to fit `width`.
  Align align = Align::Start;
  VerticalAlign verticalAlign = VerticalAlign::Top;
  Vec2 anchor{0.5F, 0.5F};  ///< The point of the box at the node's position: (0, 0) is the top left.
  float lineSpacing = 1;    ///< A factor on the font's own.
  float letterSpacing = 0;
  bool bold = false;  ///< A variable font's weight 700. Other fonts are thickened, as `italic` slants them.
  bool italic = false;
  bool underline = false;
  bool strikeout = false;
  bool kerning = true;    ///< It also closes up Japanese punctuation.
  int weight = 400;       ///< Of a variable font: 100 is thin and 900 black. Other fonts have only their own.
  bool markup = false;    ///< Whether tags and ruby are read. Put a player's name through `escapeMarkup`.
  bool vertical = false;  ///< Lines run downward, from right to left, and wrap to fit `height`.
  TextDirection direction = TextDirection::Auto;
  bool paged = false;      ///< Lines that do not fit the box go on to further pages.
  bool shrink = false;     ///< The text is made smaller until it fits the box, before any paging.
  float minScale = 0.25F;  ///< How far `shrink` may go.
  bool rubyRoom = false;   ///< Lines are spaced as for ruby even with none, so that they stay put from text to text.
  int uprightDigits = 2;   ///< In vertical writing, a number of up to this many digits stands upright.
};

/// What a reader sees as one letter of a Text.
struct TextLetter {
  Rect box = {};          ///< In the node's space while its page is shown. It is as high as its line.
  std::size_t begin = 0;  ///< Its bytes in the text.
  std::size_t end = 0;
  int line = 0;
  int page = 0;
  bool rightToLeft = false;
};

/// A tag of the game's own in markup: `[@name]` or `[@name=value]`.
struct TextTag {
  std::string name = {};  ///< Without the @.
  std::string value = {};
  int letter = 0;     ///< How many letters come before it.
  int endLetter = 0;  ///< How many come before its `[/@name]`. With none, it is `letter`.
};

/// How far a Text has been typed out.
enum class Typing : std::uint8_t {
  Finished,
  Running,
  Waiting,  ///< For `advance`, at a `[wait]` or the end of a page.
};

/// UTF-8 text in a box. Its glyphs are drawn when first needed, at the size that they have on the screen.
class Text : public Node {
 public:
  using Options = TextOptions;

  /// A line feed in the text starts a new line.
  explicit Text(Scene& scene, std::string_view text = {}, const Options& options = {});
  /// As by `setPhrase`. It is a template so that `{}` stays an empty text.
  template <std::same_as<Phrase> Line>
  Text(Scene& scene, const Line& phrase, const Options& options = {}) : Text(scene, std::string_view(), options) {
    setPhrase(phrase);
  }
  ~Text() override;

  /// What it says.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Setting the text that it already has costs nothing. Any other ends typing, and shows its first page.
  void setText(std::string_view text);
  /// Shows a line of the string tables, and follows the language until `setText`. Its values stay text in markup.
  void setPhrase(Phrase phrase);
  [[nodiscard]] const Options& options() const { return options_; }
  void setOptions(const Options& options);

  /// Of the box.
  [[nodiscard]] Vec2 size() const;
  /// On all pages.
  [[nodiscard]] int lineCount() const;
  /// What `shrink` has multiplied its sizes by.
  [[nodiscard]] float fittedScale() const;

  // Letters. Offsets are in bytes of `text`, and points and boxes are in the node's space.

  /// How many letters a reader sees. A letter with its accents is one, as is an icon. Line ends and ruby are none.
  [[nodiscard]] int length() const;
  /// An index out of range gives an empty one.
  [[nodiscard]] TextLetter letter(int index) const;
  /// The letter of the shown page whose box holds a point.
  [[nodiscard]] std::optional<int> letterAt(Vec2 point) const;
  /// How many letters end at or before an offset.
  [[nodiscard]] int lettersBefore(std::size_t offset) const;
  /// The caret for an offset, as a box across its line that has no thickness. An empty text has one too.
  [[nodiscard]] Rect caretBox(std::size_t offset) const;
  /// The offset on the shown page whose caret is nearest to a point.
  [[nodiscard]] std::size_t offsetAt(Vec2 point) const;

  // Pages. There is one unless `paged` is on.

  [[nodiscard]] int pageCount() const;
  /// The one that is shown, from 0. Setting it ends typing.
  [[nodiscard]] int page() const;
  void setPage(int page);

  // Revealing, which lays nothing out again.

  /// Shows only the first letters, counted over all pages, each where it will stay. None shows all. Setting it ends
  /// typing.
  [[nodiscard]] std::optional<int> revealed() const;
  void setRevealed(std::optional<int> count);

  /// Reveals it from the start as time passes, obeying the markup's waits and speeds.
  void typeOut(float lettersPerSecond = 30);
  [[nodiscard]] Typing typing() const;
  /// 0 pauses, and infinity leaves only the waits.
  void setTypingSpeed(float lettersPerSecond);
  /// What a click does in dialogue: shows all up to the next stop, or goes on from one. False if typing had finished.
  bool advance();
  /// Add handlers for each letter that is typed, and each of the game's tags that is reached. What `advance` hurries
  /// past gives its tags and not its letters.
  void onLetter(std::function<void(int letter)> handler);
  void onTag(std::function<void(const TextTag&)> handler);
  /// All of the game's tags in the markup, in order.
  [[nodiscard]] std::vector<TextTag> tags() const;

  [[nodiscard]] Rect localBounds() const override;

 protected:
  void update(Seconds elapsed) override;
  void draw(Canvas& canvas) override;
  void removed() override;

 private:
  struct Impl;

  /// Laid out afresh if the text, the options or a file of theirs has changed.
  [[nodiscard]] Impl& laidOut() const;
  /// Where the layout of a page lies in the node's space.
  [[nodiscard]] Vec2 originOf(std::size_t page) const;
  [[nodiscard]] std::size_t shownPage() const;
  void takeText(std::string_view text);
  void type(bool hurried);

  std::string text_;
  Options options_;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai
