// The problems of string tables, taken together and with the maps that name their keys.

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "butai/core/internal/text.hpp"
#include "butai/strings/internal/table_data.hpp"
#include "butai/tiled/properties.hpp"
#include "check/checker.hpp"

namespace butai::tool {
namespace {

/// The properties in which widgets name a key.
constexpr std::array kKeyProperties = {"textKey", "placeholderKey", "optionsKey"};

struct Wording {
  const strings::TableData* table;
  const strings::Language* language;
  const strings::Entry* entry;
};

/// What every table says for one key.
struct KeyRecord {
  const strings::TableData* firstTable = nullptr;
  std::vector<Wording> wordings;
};

struct Catalogue {
  explicit Catalogue(const std::vector<StringTable>& tables) {
    for (const StringTable& each : tables) {
      const strings::TableData& table = each.data();
      for (const auto& [key, place] : table.keys) keys.try_emplace(key, KeyRecord{&table, {}});
      for (const strings::Language& language : table.languages) {
        tablesByLanguage[language.tag].push_back(&table);
        for (const auto& [key, entry] : language.entries) keys[key].wordings.push_back({&table, &language, &entry});
      }
    }
  }

  std::map<std::string_view, KeyRecord> keys;
  std::map<std::string_view, std::vector<const strings::TableData*>> tablesByLanguage;
};

std::set<std::string_view> placeholdersOf(const strings::Entry& entry) {
  std::set<std::string_view> names;
  for (const strings::Form& form : entry.forms) {
    for (std::string_view rest = form.text; !rest.empty();) {
      const strings::LinePart part = strings::takePart(rest);
      if (part.isPlaceholder) names.insert(part.text);
    }
  }
  return names;
}

void checkPlaceholders(Checker& checker, std::string_view key, const Wording& first, const Wording& other) {
  const bool isPlural = first.entry->forms.size() > 1 || other.entry->forms.size() > 1;
  const auto listed = [isPlural](const Wording& wording) {
    std::set<std::string_view> names = placeholdersOf(*wording.entry);
    if (isPlural) names.erase("count");  // A form such as "an apple" leaves it out.
    return names.empty() ? std::string("no placeholder") : fmt::format("{{{}}}", fmt::join(names, "}, {"));
  };
  if (listed(first) == listed(other)) return;
  checker.warning({.file = other.table->file,
                   .place = other.entry->place,
                   .cause = fmt::format("\"{}\" has {} in {}, but {} in {}", key, listed(other), other.language->tag,
                                        listed(first), first.language->tag)},
                  "placeholders");
}

void checkPluralForms(Checker& checker, std::string_view key, const Wording& wording) {
  const std::vector<strings::Form>& forms = wording.entry->forms;
  const auto isGeneral = [](const strings::Form& form) { return !form.count && !form.index; };
  if (std::ranges::all_of(forms, isGeneral)) return;
  const std::vector<std::string>& names = wording.language->plural.forms;
  // The general form stands for the last: "other", or in Russian "many".
  const std::size_t needed = names.size() - (std::ranges::any_of(forms, isGeneral) ? 1 : 0);
  std::vector<std::string_view> missing;
  for (std::size_t i = 0; i < needed; ++i) {
    if (std::ranges::count(forms, std::optional(i), &strings::Form::index) == 0) missing.emplace_back(names[i]);
  }
  if (missing.empty()) return;
  checker.warning({.file = wording.table->file,
                   .place = wording.entry->place,
                   .cause = fmt::format("\"{}\" in {} lacks the plural form {}", key, wording.language->tag,
                                        fmt::join(missing, " and "))},
                  "plural-forms");
}

void checkTranslated(Checker& checker, const Catalogue& catalogue, std::string_view key, const KeyRecord& record) {
  for (const auto& [tag, tables] : catalogue.tablesByLanguage) {
    // "en-GB" needs only what differs from "en".
    const auto serves = [wanted = std::string(tag) + '-'](const Wording& wording) {
      return wanted.starts_with(wording.language->tag + '-');
    };
    if (std::ranges::any_of(record.wordings, serves)) continue;
    const auto listing = std::ranges::find_if(tables, [key](const auto* table) { return table->keys.contains(key); });
    const strings::TableData& table = listing != tables.end() ? **listing : *record.firstTable;
    checker.warning({.file = table.file,
                     .place = table.keys.find(key)->second,
                     .cause = fmt::format("\"{}\" has no text in {}", key, tag)},
                    "missing-key");
  }
}

}  // namespace

void checkStringTable(Checker& checker, const std::string& path) {
  Result<StringTable> table = StringTable::load(path);
  checker.hasAllStringTables &= checker.passes(table);
  if (!table) return;
  for (const Error& warning : table->warnings()) checker.warning(warning);
  checker.stringTables.push_back(std::move(*table));
}

void noteStringKeys(Checker& checker, const tiled::Properties& properties, const std::string& user,
                    const std::string& place) {
  for (const char* name : kKeyProperties) {
    const std::string_view key = properties[name].text();
    if (!key.empty()) checker.usedKeys.push_back({std::string(key), user, place});
  }
}

void checkStringsTogether(Checker& checker) {
  const Catalogue catalogue(checker.stringTables);
  std::vector<std::string_view> known;
  for (const auto& [key, record] : catalogue.keys) {
    known.push_back(key);
    checkTranslated(checker, catalogue, key, record);
    for (const Wording& wording : record.wordings) {
      checkPlaceholders(checker, key, record.wordings.front(), wording);
      checkPluralForms(checker, key, wording);
    }
  }
  if (!checker.hasAllStringTables) return;
  for (const auto& [key, user, place] : checker.usedKeys) {
    if (catalogue.keys.contains(key)) continue;
    Error unknown = unknownName("string", key, known);
    unknown.file = user;
    unknown.place = place;
    if (known.empty()) unknown.remedy = "there is no string table in this folder";
    // With no table in sight, they may be in another folder.
    known.empty() ? checker.warning(unknown, "unknown-key") : checker.error(unknown, "unknown-key");
  }
}

}  // namespace butai::tool
