#include "butai/tilemap/internal/text_options.hpp"

namespace butai::tilemap {

TextOptions textOptionsOf(const tiled::Text& text, Vec2 box) {
  const auto alignX = text.alignX;
  TextOptions options{
      .size = text.size,
      .color = text.color,
      .wrap = text.wrap,
      .align = alignX == tiled::Align::Center    ? Align::Center
               : alignX == tiled::Align::End     ? Align::End
               : alignX == tiled::Align::Justify ? Align::Justify
                                                 : Align::Start,
      .verticalAlign = text.alignY == tiled::Align::Center ? VerticalAlign::Middle
                       : text.alignY == tiled::Align::End  ? VerticalAlign::Bottom
                                                           : VerticalAlign::Top,
      .anchor = {0, 0},
      .bold = text.bold,
      .italic = text.italic,
      .underline = text.underline,
      .strikeout = text.strikeout,
      .kerning = text.kerning,
  };
  if (!text.fontFamily.empty()) options.font = Font::installed(text.fontFamily).value_or(Font());
  setBox(options, box);
  return options;
}

void setBox(TextOptions& options, Vec2 box) {
  options.width = box.x > 0 ? std::optional(box.x) : std::nullopt;
  options.height = box.y > 0 ? std::optional(box.y) : std::nullopt;
}

}  // namespace butai::tilemap
