#pragma once

#include "butai/scene/text.hpp"
#include "butai/tiled/object.hpp"

namespace butai::tilemap {

/// The look of a text object, in a box whose top left corner is the node's position. As in Tiled, a font that is not
/// installed gives way to the default.
[[nodiscard]] TextOptions textOptionsOf(const tiled::Text& text, Vec2 box);

/// Sets the box. A side of no length leaves the text its own.
void setBox(TextOptions& options, Vec2 box);

}  // namespace butai::tilemap
