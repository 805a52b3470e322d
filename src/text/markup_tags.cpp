#include "text/markup_tags.hpp"

#include <algorithm>
#include <array>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"

namespace butai::text {
namespace {

/// By Tag.
constexpr auto kTagNames =
    std::to_array<std::string_view>({"b", "i", "u", "s", "color", "size", "weight", "font", "outline", "dots",
                                     "upright", "nobr", "wave", "shake", "speed", "icon", "br", "page", "wait"});
constexpr auto kTagUsages = std::to_array<std::string_view>(
    {"[b]", "[i]", "[u]", "[s]", "[color=#f80], [color=#ff8800] or [color=red]", "[size=32] or [size=150%]",
     "[weight=700], from 1 to 1000", "[font=FILE]", "[outline=2], [outline=#000] or [outline=2 #000]",
     "[dots], or [dots=o] with one character", "[upright]", "[nobr]", "[wave] or [wave=2]", "[shake] or [shake=2]",
     "[speed=2], above 0", "[icon=FILE] or [icon=SHEET#REGION]", "[br]", "[page]", "[wait], or [wait=0.5] in seconds"});
static_assert(kTagNames.size() == static_cast<std::size_t>(Tag::Wait) + 1 && kTagUsages.size() == kTagNames.size());

struct NamedColor {
  std::string_view name;
  std::uint32_t rgb;
};

/// As in CSS.
constexpr auto kNamedColors = std::to_array<NamedColor>({{"white", 0xffffff},
                                                         {"gray", 0x808080},
                                                         {"grey", 0x808080},
                                                         {"black", 0x000000},
                                                         {"red", 0xff0000},
                                                         {"orange", 0xffa500},
                                                         {"yellow", 0xffff00},
                                                         {"green", 0x008000},
                                                         {"cyan", 0x00ffff},
                                                         {"blue", 0x0000ff},
                                                         {"purple", 0x800080},
                                                         {"pink", 0xffc0cb}});

constexpr float kLargestTagSize = 4096;
constexpr float kLargestFactor = 100;

std::optional<float> numberIn(std::string_view value, float least, float most) {
  const std::optional<double> number = parseFinite(value);
  return number && *number >= least && *number <= most ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

std::optional<Color> colorIn(std::string_view value) {
  const auto named = std::ranges::find(kNamedColors, lowerAscii(value), &NamedColor::name);
  if (named != kNamedColors.end()) return Color::rgb(named->rgb);
  if (!value.starts_with('#') || value.size() > 5) return Color::parse(value);
  std::string doubled;
  for (const char digit : value.substr(1)) doubled.append(2, digit);
  return Color::parse(doubled);
}

bool applySize(std::string_view value, SpanStyle& style) {
  if (!value.ends_with('%')) {
    style.scale = 1;
    style.size = numberIn(value, 1e-3F, kLargestTagSize);
    return style.size.has_value();
  }
  const std::optional<float> percent = numberIn(value.substr(0, value.size() - 1), 1, 100 * kLargestFactor);
  style.scale = std::clamp(style.scale * percent.value_or(0) / 100, 1 / kLargestFactor, kLargestFactor);
  return percent.has_value();
}

bool applyOutline(std::string_view value, SpanStyle& style) {
  if (value.empty()) return false;
  while (!value.empty()) {
    const std::size_t end = std::min(value.find(' '), value.size());
    if (const std::optional<Color> color = colorIn(value.substr(0, end))) {
      style.outlineColor = color;
    } else {
      style.outlineWidth = numberIn(value.substr(0, end), 0, kLargestTagSize);
      if (!style.outlineWidth) return false;
    }
    value = trimmed(value.substr(end));
  }
  return true;
}

bool applyFont(std::string_view name, SpanStyle& style, std::vector<std::string>& fonts) {
  if (name.empty()) return false;
  style.font = static_cast<std::size_t>(std::ranges::find(fonts, name) - fonts.begin()) + 1;
  if (style.font > fonts.size()) fonts.emplace_back(name);
  return true;
}

bool applyFactor(std::string_view value, float least, float& factor) {
  const std::optional<float> number = numberIn(value, least, kLargestFactor);
  factor = number.value_or(0);
  return number.has_value();
}

}  // namespace

std::optional<Tag> tagNamed(std::string_view name) {
  const auto found = std::ranges::find(kTagNames, lowerAscii(name));
  return found != kTagNames.end() ? std::optional(static_cast<Tag>(found - kTagNames.begin())) : std::nullopt;
}

bool beginsTagName(std::string_view text) {
  const std::string lowered = lowerAscii(text);
  return std::ranges::any_of(kTagNames, [&](std::string_view name) { return name.starts_with(lowered); });
}

Error unknownTag(std::string_view name) {
  Error error = unknownName("tag", name, kTagNames);
  error.remedy += " A tag of the game's own begins with @, and \\[ is a bracket";
  return error;
}

std::string_view usageOf(Tag tag) { return kTagUsages[static_cast<std::size_t>(tag)]; }

bool applyTag(Tag tag, std::string_view value, SpanStyle& style, std::vector<std::string>& fonts) {
  const auto switchOn = [&](bool& flag) {
    flag = true;
    return value.empty();
  };
  switch (tag) {
    case Tag::Bold:
      return switchOn(style.bold);
    case Tag::Italic:
      return switchOn(style.italic);
    case Tag::Underline:
      return switchOn(style.underline);
    case Tag::Strikeout:
      return switchOn(style.strikeout);
    case Tag::Upright:
      return switchOn(style.upright);
    case Tag::Unbroken:
      return switchOn(style.unbroken);
    case Tag::Color:
      style.color = colorIn(value);
      return style.color.has_value();
    case Tag::Size:
      return applySize(value, style);
    case Tag::Weight:
      style.weight = static_cast<int>(numberIn(value, 1, 1000).value_or(0));
      return style.weight > 0;
    case Tag::Font:
      return applyFont(value, style, fonts);
    case Tag::Outline:
      return applyOutline(value, style);
    case Tag::Dots:
      style.dots = value.empty() ? kUsualDots : takeCharacter(value).value_or(0);
      return value.empty() && (style.dots == kUsualDots || style.dots > ' ');
    case Tag::Wave:
      return applyFactor(value.empty() ? "1" : value, 0, style.wave);
    case Tag::Shake:
      return applyFactor(value.empty() ? "1" : value, 0, style.shake);
    case Tag::Speed:
      return applyFactor(value, 1e-3F, style.speed);
    default:
      return false;
  }
}

std::optional<float> secondsIn(std::string_view value) {
  constexpr float kLongestWait = 3600;
  const float perSecond = value.ends_with("ms") ? 1000 : 1;
  value.remove_suffix(value.ends_with("ms") ? 2 : value.ends_with('s') ? 1 : 0);
  const std::optional<float> count = numberIn(value, 0, kLongestWait * perSecond);
  return count ? std::optional(*count / perSecond) : std::nullopt;
}

}  // namespace butai::text
