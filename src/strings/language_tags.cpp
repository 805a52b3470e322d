#include "strings/language_tags.hpp"

#include <algorithm>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/strings/internal/table_data.hpp"

namespace butai::strings {
namespace {

/// Systems name Chinese by its region, and translators by its script.
bool isTraditionalChinese(std::string_view tag) {
  return tag.starts_with("zh-Hant") || tag == "zh-TW" || tag == "zh-HK" || tag == "zh-MO";
}

/// Systems say "nb" where translators say "no".
std::string_view spokenLanguageOf(std::string_view tag) { return primaryOf(tag) == "no" ? "nb" : primaryOf(tag); }

}  // namespace

std::string tidyTag(std::string_view tag) {
  tag = trimmed(tag);
  std::string tidy = lowerAscii(tag.substr(0, tag.find('.')));
  std::ranges::replace_if(tidy, [](char c) { return c == '_' || c == '@'; }, '-');
  const std::size_t privateUse = tidy.find("-x-");
  for (std::size_t dash = tidy.find('-'); dash < privateUse; dash = tidy.find('-', dash + 1)) {
    const std::size_t length = primaryOf(std::string_view(tidy).substr(dash + 1)).size();
    const std::size_t capitals = length == 2 ? 2 : static_cast<std::size_t>(length == 4);  // A region, or a script.
    for (std::size_t i = dash + 1; i <= dash + capitals; ++i) {
      if (tidy[i] >= 'a' && tidy[i] <= 'z') tidy[i] = static_cast<char>(tidy[i] - 'a' + 'A');
    }
  }
  return tidy;
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> lowered) {
  return std::ranges::find(lowered, lowerAscii(trimmed(word))) != lowered.end();
}

std::string asLanguageTag(std::string_view word) {
  if (word.find('.') != std::string_view::npos) return {};
  std::string tag = tidyTag(word);
  if (tag.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-") != std::string::npos)
    return {};
  const std::string_view primary = primaryOf(tag);
  // Countries' codes that are taken for their languages'. No system would ever ask for them.
  if (isAmong(primary, {"jp", "cn", "kr", "us", "gb", "ua", "cz", "dk", "gr", "vn"})) return {};
  const bool hasTwoLetters = primary.size() == 2 && primary[0] >= 'a' && primary[1] >= 'a';
  if (!hasTwoLetters && !isAmong(primary, {"ast", "ceb", "ckb", "fil", "haw", "kab", "yue"})) return {};
  for (std::string_view rest = std::string_view(tag).substr(primary.size());
       !rest.empty() && !rest.starts_with("-x-");) {
    const std::string_view part = primaryOf(rest.substr(1));
    const bool isRegion = part.size() == 2 || (part.size() == 3 && parseNumber<unsigned>(part));
    if (!isRegion && !isAmong(part, {"hans", "hant", "latn", "cyrl", "arab", "deva", "hira", "hrkt", "jpan", "kana"}))
      return {};
    rest.remove_prefix(part.size() + 1);
  }
  return tag;
}

int likeness(std::string_view wanted, std::string_view has) {
  constexpr int kOtherScript = 1;
  constexpr int kOtherRegion = 2;
  if (has.empty() || spokenLanguageOf(wanted) != spokenLanguageOf(has)) return 0;
  if (isTraditionalChinese(wanted) != isTraditionalChinese(has)) return kOtherScript;
  const bool isWithin = wanted.starts_with(has) && (wanted.size() == has.size() || wanted[has.size()] == '-');
  return kOtherRegion + (isWithin ? static_cast<int>(has.size()) : 0);
}

}  // namespace butai::strings
