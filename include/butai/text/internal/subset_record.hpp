#pragma once

#include <optional>
#include <string>
#include <vector>

#include "butai/core/files.hpp"

struct hb_face_t;

namespace butai::text {

/// What `butai pack` notes, in a table of a font that it has cut down, of the font that it was cut from.
struct SubsetRecord {
  static constexpr const char* kTable = "Whol";

  /// None for any other font.
  [[nodiscard]] static std::optional<SubsetRecord> of(hb_face_t* face);
  /// A line each for the version, `wholeFile` and the `families`; then an empty line, and the `letters`.
  [[nodiscard]] std::string encoded() const;

  void add(char32_t letter);
  [[nodiscard]] bool has(char32_t letter) const;

  std::string wholeFile = {};              ///< Where the page has the whole font. Empty if it is not shipped.
  std::vector<std::string> families = {};  ///< Licences reserve a font's name, so a subset has none of its own.
  Bytes letters = {};                      ///< A bit for each code point, the lowest first.
};

/// The family's name in each language that a font gives.
[[nodiscard]] std::vector<std::string> familyNamesOf(hb_face_t* face);

}  // namespace butai::text
