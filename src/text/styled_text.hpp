#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/color.hpp"
#include "butai/core/error.hpp"

namespace butai::text {

/// As `SpanStyle::dots`: the mark that is usual in the direction of writing.
inline constexpr char32_t kUsualDots = 1;

/// What the tags around a character ask for. What they leave unsaid comes from the text's options.
struct SpanStyle {
  std::optional<Color> color, outlineColor;
  std::optional<float> outlineWidth, size;
  float scale = 1;  ///< On `size`, or the text's own.
  std::optional<int> weight;
  std::size_t font = 0;  ///< From 1, in `StyledText::fonts`.
  bool bold = false, italic = false, underline = false, strikeout = false;
  bool upright = false;
  bool unbroken = false;
  char32_t dots = 0;
  float wave = 0, shake = 0;
  float speed = 1;
};

enum class Tag : std::uint8_t {
  // These have an end.
  Bold,
  Italic,
  Underline,
  Strikeout,
  Color,
  Size,
  Weight,
  Font,
  Outline,
  Dots,
  Upright,
  Unbroken,
  Wave,
  Shake,
  Speed,
  // These stand alone.
  Icon,
  LineBreak,
  Page,
  Wait,
};

/// A text as characters, with all that its markup says of them. Reading again reuses the memory.
struct StyledText {
  struct Character {
    std::size_t begin, end;  ///< Its bytes in the source.
    std::size_t style;
  };

  /// Its reading is the line of `readings` that has its index.
  struct Ruby {
    std::size_t begin, end;
    bool continues;  ///< It is in one word with the one before.
  };

  struct Icon {
    std::size_t at;
    std::string name;
  };

  /// Something that happens when typing reaches the character `at`.
  struct Cue {
    enum class Kind : std::uint8_t { Delay, Stop, Page, Event };
    Kind kind;
    std::size_t at;
    float seconds = 0;
    std::string name = {}, value = {};
    std::optional<std::size_t> end = {};
  };

  struct OpenTag {
    Tag tag;
    std::string_view value;
    std::size_t style;
  };

  /// Each byte that is not UTF-8 becomes U+FFFD, and every kind of line end becomes '\n'.
  void read(std::string_view utf8, bool markup);

  [[nodiscard]] const SpanStyle& styleAt(std::size_t at) const { return styles[sources[at].style]; }

  std::u32string characters;
  std::vector<Character> sources;  ///< One for each of `characters`.
  std::size_t sourceSize = 0;
  std::vector<SpanStyle> styles;  ///< The first is that of no tags.
  std::vector<std::string> fonts;
  std::vector<Ruby> rubies;
  std::u32string readings;
  std::vector<Icon> icons;
  std::vector<Cue> cues;
  std::vector<Error> mistakes;
  std::vector<OpenTag> open;  ///< Only while it is read.
};

}  // namespace butai::text
