#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"

namespace butai::strings {

/// How a language chooses among plural forms.
struct PluralRule {
  std::string expression;          ///< As in gettext: from `n` to the index of a form.
  std::vector<std::string> forms;  ///< Their names: "one" and "few", or "msgstr[0]".
};

/// One wording of a line. With neither a count nor an index, it serves every count that no other does.
struct Form {
  std::string text = {};
  std::optional<std::int64_t> count = {};   ///< The one count that it is for.
  std::optional<std::uint64_t> index = {};  ///< Among the rule's forms.
};

/// What one language says for one key.
struct Entry {
  std::vector<Form> forms;  ///< Never empty.
  std::string place;        ///< In the file.
};

struct Language {
  std::string tag;
  PluralRule plural;
  std::map<std::string, Entry, std::less<>> entries = {};
};

struct TableData {
  std::string file;
  std::vector<Language> languages = {};
  std::map<std::string, std::string, std::less<>> keys = {};  ///< Each with its place, translated or not.
  std::vector<Error> warnings = {};
};

/// A stretch of a line: text as the translator wrote it, or the name of a placeholder.
struct LinePart {
  std::string_view text;
  bool isPlaceholder = false;
};

/// Takes the first part off a line that is not empty. An escape, such as `\{`, is a part by itself.
LinePart takePart(std::string_view& line);

/// How well text in the language `has` serves a reader of `wanted`. 0 is not at all. Both are tidy tags.
[[nodiscard]] int likeness(std::string_view wanted, std::string_view has);

}  // namespace butai::strings
