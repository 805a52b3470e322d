#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "butai/scene/canvas.hpp"
#include "butai/scene/text.hpp"
#include "butai/ui/widget.hpp"

// What the built-in kinds share: how they read their look from properties, and what they draw with no art.
namespace butai::ui {

inline constexpr Color kPanelColor = Color::rgb(0x1c2333, 0.9F);
inline constexpr Color kButtonColor = Color::rgb(0x3d5a8a);
inline constexpr Color kAccentColor = Color::rgb(0x5aa2ff);
inline constexpr Color kWellColor{0, 0, 0, 0.5F};  ///< Of what is sunk in, such as a track or a field.
inline constexpr Color kEdgeColor{1, 1, 1, 0.3F};
inline constexpr Color kTrackColor = Color::rgb(0x4a5368);
inline constexpr Color kRimColor = Color::rgb(0x8a94a8);
inline constexpr Color kHoverWash{1, 1, 1, 0.08F};
inline constexpr Color kFocusColor = Color::rgb(0xffd866);
inline constexpr Color kHoverLight{0.2F, 0.2F, 0.2F, 1};
inline constexpr Color kPressedShade{0.7F, 0.7F, 0.7F, 1};
inline constexpr Color kDisabledShade{0.6F, 0.6F, 0.6F, 0.6F};
inline constexpr float kFocusWidth = 2;

/// A box that is smaller by so much on each side.
[[nodiscard]] inline Rect inset(const Rect& box, float by) { return Rect::between(box.low() + by, box.high() - by); }

/// The picture that the properties "<part>Image" and "<part>Region" name. A region alone is of the sheet in "image".
[[nodiscard]] Picture pictureOfPart(const Widget& widget, const std::string& part);
/// The property "border", or else the one that a sheet gives the picture.
[[nodiscard]] std::optional<Insets> borderOf(const Widget& widget, const Picture& picture);
/// The same for a widget's own picture, or else a third of it on each side.
[[nodiscard]] Insets frameBorder(const Widget& frame);

/// A text object gives the look, and properties refine it. Any other object gets white text of a size to suit its box,
/// which does not wrap.
[[nodiscard]] TextOptions labelOptions(const tiled::WidgetData& data, Vec2 box, bool centered);
/// Whether two give other `labelOptions`.
[[nodiscard]] bool labelLooksDifferent(const tiled::WidgetData& a, const tiled::WidgetData& b);
/// Has a label say the caption, or the line that the property "textKey" names.
void showCaption(butai::Text& label, const tiled::WidgetData& data);

/// A line of this width just inside a box; below 0, just outside.
void drawEdge(Canvas& canvas, Rect box, float width, Color color);
/// The mark of the focus, around a box.
void drawFocus(Canvas& canvas, const Rect& box);
/// A widget's picture in its property "color", or with no picture a plain panel.
void drawPanel(Canvas& canvas, const Widget& widget, const Picture& picture, Color plain, PictureStyle style);
/// A picture over a box, keeping any border that the widget or a sheet gives it.
void drawSkin(Canvas& canvas, const Widget& widget, const Picture& picture, const Rect& box, Color tint = {});

/// A picture as a nine-slice, with a sheet's border or else a third on each side.
void drawSliced(Canvas& canvas, const Picture& picture, const Rect& box, Color tint = {});

/// These have smooth edges. A radius is at most half of the shorter side, and the points run clockwise.
void drawRounded(Canvas& canvas, const Rect& box, float radius, Color color);
void drawConvex(Canvas& canvas, std::initializer_list<Vec2> points, Color color);
/// A radio button's ring, which is filled while it is on.
void drawRadioMark(Canvas& canvas, const Rect& box, bool on, Color accent);

}  // namespace butai::ui
