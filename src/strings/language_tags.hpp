#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace butai::strings {

/// In BCP 47's spelling: "pt_br.UTF-8" gives "pt-BR".
[[nodiscard]] std::string tidyTag(std::string_view tag);

/// "pt-BR" gives "pt".
[[nodiscard]] inline std::string_view primaryOf(std::string_view tag) { return tag.substr(0, tag.find('-')); }

/// The tidy tag, if a word is one, as "ja" and "zh_Hant" are and "max" and "English" are not.
[[nodiscard]] std::string asLanguageTag(std::string_view word);

/// Whether a word is in a list, whatever its letter case and the spaces around it.
[[nodiscard]] bool isAmong(std::string_view word, std::initializer_list<std::string_view> lowered);

}  // namespace butai::strings
