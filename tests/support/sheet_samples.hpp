#pragma once

// In data/sheets, the flag is 12 x 10 and blank but for 8 x 4 at (1, 2), whose quarters are red and green over blue and
// white. "旗_10" is stored turned and "旗_2" upright. "panel" is red around green, and magenta lies between them all.
// In data/fonts, A is a white block, V a red one, and 舞 and 。 are green, on the second page.

#include <string>

#include "support/files.hpp"

namespace butai::test {

inline std::string sheetPath(const std::string& name) { return sourcePath("tests/sheets/data/sheets/" + name); }
inline std::string fontPath(const std::string& name) { return sourcePath("tests/sheets/data/fonts/" + name); }

/// With the first `part` replaced. Throws if there is none.
inline std::string edited(std::string text, std::string_view part, std::string_view replacement) {
  return text.replace(text.find(part), part.size(), replacement);
}

/// An ASCII text as Notepad saves "Unicode", with CR LF.
inline std::string asNotepadUnicode(std::string_view text) {
  std::string wide = "\xFF\xFE";
  for (const char c : text) {
    if (c == '\n') wide += {'\r', '\0'};
    wide += {c, '\0'};
  }
  return wide;
}

}  // namespace butai::test
