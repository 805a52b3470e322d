#pragma once

#include <optional>

#include "butai/core/files.hpp"

struct hb_face_t;

// What the tables of an OpenType font say of it.
namespace butai::text {

[[nodiscard]] bool hasTable(hb_face_t* face, const char* name);
[[nodiscard]] bool hasOutlines(hb_face_t* face);
[[nodiscard]] bool hasColorGlyphs(hb_face_t* face);

/// HarfBuzz and FreeType would use what there is of a half-written file, and draw some letters blank.
[[nodiscard]] bool tablesFit(ByteView content, int index);

/// The nearest weight that a variable font has. None for any other font.
[[nodiscard]] std::optional<float> weightOnAxis(hb_face_t* face, int weight);

}  // namespace butai::text
