#include "text/font_tables.hpp"

#include <algorithm>
#include <cstdint>

#include <hb-ot.h>
#include <hb.h>

#include "butai/core/internal/byte_reader.hpp"

namespace butai::text {

bool hasTable(hb_face_t* face, const char* name) {
  hb_blob_t* table = hb_face_reference_table(face, hb_tag_from_string(name, 4));
  const bool found = hb_blob_get_length(table) > 0;
  hb_blob_destroy(table);
  return found;
}

bool hasOutlines(hb_face_t* face) { return hasTable(face, "glyf") || hasTable(face, "CFF ") || hasTable(face, "CFF2"); }

bool hasColorGlyphs(hb_face_t* face) {
  return hb_ot_color_has_png(face) != 0 || hb_ot_color_has_layers(face) != 0 || hb_ot_color_has_paint(face) != 0;
}

bool tablesFit(ByteView content, int index) {
  const ByteReader in(content);
  const std::uint64_t start = in.says(0, "ttcf") ? in.bigAt(12 + (4 * std::uint64_t(index)), 4) : 0;
  const std::uint64_t end = start + 12 + (std::uint64_t{16} * in.bigAt(start + 4, 2));
  for (std::uint64_t record = start + 12; record < end; record += 16) {
    if (!in.holds(in.bigAt(record + 8, 4), in.bigAt(record + 12, 4))) return false;
  }
  return in.holds(end, 0);
}

std::optional<float> weightOnAxis(hb_face_t* face, int weight) {
  hb_ot_var_axis_info_t axis;
  // Apple's oldest variable fonts count weight around 1.
  if (hb_ot_var_find_axis_info(face, HB_OT_TAG_VAR_AXIS_WEIGHT, &axis) == 0 || axis.max_value < 100) return {};
  return std::min(std::max(static_cast<float>(std::clamp(weight, 1, 1000)), axis.min_value), axis.max_value);
}

}  // namespace butai::text
