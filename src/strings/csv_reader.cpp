// A spreadsheet saved as text: a column of keys, and one for each language.

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "strings/language_tags.hpp"
#include "strings/plural_rules.hpp"
#include "strings/readers.hpp"

namespace butai::strings {
namespace {

using Cells = std::vector<std::string>;

/// Reads rows as RFC 4180 has them, with any separator and any line ends.
class RowReader {
 public:
  RowReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// False at the end, and at a row whose quotes are wrong.
  bool next(Cells& cells) {
    cells.clear();
    if (rest_.empty()) return false;
    ++row_;
    do {
      cells.push_back(takeCell());
    } while (!broken_ && take(separator_));
    takeLine(rest_);
    return !broken_;
  }

  [[nodiscard]] bool broken() const { return broken_; }
  /// As a spreadsheet numbers it, whatever line feeds its cells hold.
  [[nodiscard]] std::string place() const { return fmt::format("row {}", row_); }

 private:
  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view takeUntil(std::string_view stops) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string takeCell() {
    const std::array ends = {separator_, '\r', '\n'};
    const std::string_view cellEnds(ends.data(), ends.size());
    // A space after a comma is the typist's, as in `a, "b"`.
    if (separator_ != '\t') rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    if (!take('"')) return std::string(takeUntil(cellEnds));
    std::string cell;
    for (;;) {
      cell += takeUntil("\"\r\n");
      if (rest_.empty()) {
        broken_ = true;
        return cell;
      }
      if (!take('"')) {
        takeLine(rest_);
        cell += '\n';
      } else if (take('"')) {
        cell += '"';
      } else {
        broken_ = !trimmed(takeUntil(cellEnds)).empty();
        return cell;
      }
    }
  }

  std::string_view rest_;
  char separator_;
  int row_ = 0;
  bool broken_ = false;
};

/// "ja", or "Japanese (ja)", which is also the way to name a language whose code is rare.
std::string languageOfHeading(std::string_view heading) {
  heading = trimmed(heading);
  const std::size_t open = heading.rfind('(');
  if (heading.starts_with('#') || open == std::string_view::npos || !heading.ends_with(')'))
    return asLanguageTag(heading);
  const std::string_view code = heading.substr(open + 1, heading.size() - open - 2);
  const bool isRare =
      code.size() == 3 && code.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
  return isRare ? std::string(code) : asLanguageTag(code);
}

struct HeaderRow {
  RowReader rows;  ///< Those after it.
  Cells cells;
  std::size_t keyColumn = 0;

  /// Before the keys, "No" and "ID" head numbers, not Norwegian and Indonesian.
  [[nodiscard]] std::string languageOf(std::size_t column) const {
    return column < keyColumn && isAmong(cells[column], {"no", "id"}) ? std::string()
                                                                      : languageOfHeading(cells[column]);
  }

  [[nodiscard]] bool hasLanguage() const {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (!languageOf(column).empty()) return true;
    }
    return false;
  }
};

/// Excel separates cells by commas, semicolons or tabs, as the country and the menu choose. The header shows which.
std::optional<HeaderRow> findHeader(std::string_view text) {
  constexpr int kMostTitleRows = 20;
  std::optional<HeaderRow> withoutLanguage;
  for (const char separator : {',', ';', '\t'}) {
    HeaderRow header{RowReader(text, separator), {}};
    for (int row = 0; row <= kMostTitleRows && header.rows.next(header.cells); ++row) {
      const auto key = std::ranges::find_if(
          header.cells, [](const std::string& cell) { return isAmong(cell, {"key", "keys", "キー"}); });
      if (key == header.cells.end()) continue;
      header.keyColumn = static_cast<std::size_t>(key - header.cells.begin());
      if (header.hasLanguage()) return header;
      if (!withoutLanguage) withoutLanguage = header;
    }
  }
  return withoutLanguage;
}

/// "apples[one]" is the key "apples" and the form "one". Other brackets are part of a key.
std::pair<std::string_view, std::string_view> splitForm(std::string_view cell) {
  const std::size_t open = cell.rfind('[');
  if (open == std::string_view::npos || !cell.ends_with(']')) return {cell, {}};
  const std::string_view form = trimmed(cell.substr(open + 1, cell.size() - open - 2));
  const bool isForm = isAmong(form, {"zero", "one", "two", "few", "many", "other"}) ||
                      (form.starts_with('=') && parseNumber<std::int64_t>(form.substr(1)));
  return isForm ? std::pair(trimmed(cell.substr(0, open)), form) : std::pair(cell, std::string_view());
}

class SpreadsheetReader {
 public:
  SpreadsheetReader(HeaderRow header, TableData& table) : header_(std::move(header)), table_(&table) {}

  void read() {
    for (std::size_t column = 0; column < header_.cells.size(); ++column) readHeading(column);
    for (Cells cells; header_.rows.next(cells);) readRow(cells);
    if (!header_.rows.broken()) return;
    throw Failure({.place = header_.rows.place(),
                   .cause = "a cell that begins with a quotation mark does not end with one",
                   .remedy = "put the whole cell in quotation marks, and double those inside it"});
  }

 private:
  void warn(std::string cause, std::string remedy) {
    table_->warnings.push_back(
        {ErrorCode::Malformed, table_->file, header_.rows.place(), std::move(cause), std::move(remedy)});
  }

  void readHeading(std::size_t column) {
    const std::string_view heading = trimmed(header_.cells[column]);
    const std::string tag = header_.languageOf(column);
    if (tag.empty()) {
      const bool isNotes = column == header_.keyColumn || heading.empty() || heading.starts_with('#') ||
                           isAmong(heading, {"no", "no.", "id", "comment", "comments", "note", "notes", "remarks",
                                             "context", "description", "備考", "コメント", "メモ"});
      if (isNotes) return;
      return warn(fmt::format("the column \"{}\" is not a language, and is left out", heading),
                  "head it with a code such as ja, en or zh-Hans, or begin its heading with #");
    }
    if (std::ranges::count(table_->languages, tag, &Language::tag) > 0) {
      return warn(fmt::format("a second column for {} is left out", tag), "begin its heading with #");
    }
    table_->languages.push_back({tag, pluralRuleOf(tag)});
    columns_.push_back(column);
  }

  void readRow(Cells& cells) {
    const auto isBlank = [](const std::string& cell) { return trimmed(cell).empty(); };
    while (!cells.empty() && isBlank(cells.back())) cells.pop_back();
    const bool overflows = cells.size() > header_.cells.size();
    cells.resize(header_.cells.size());
    const std::string_view keyCell = trimmed(cells[header_.keyColumn]);
    if (keyCell.starts_with('#') || cells == header_.cells) return;
    if (keyCell.empty()) {
      if (std::ranges::all_of(columns_, [&](std::size_t column) { return isBlank(cells[column]); })) return;
      return warn("text with no key is left out", "give it a key, or # for a comment");
    }
    if (overflows) {
      return warn(fmt::format("\"{}\" has more cells than the header, and is left out", keyCell),
                  "put text that holds a comma or a semicolon in quotation marks");
    }
    const auto [key, spelt] = splitForm(keyCell);
    const std::string form = spelt.empty() ? "other" : lowerAscii(spelt);
    if (!seen_.emplace(key, form).second) {
      return warn(fmt::format("\"{}\" is in the table twice, and the second is left out", keyCell), "rename one");
    }
    table_->keys.try_emplace(std::string(key), header_.rows.place());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (!isBlank(cells[columns_[i]])) add(table_->languages[i], key, form, std::move(cells[columns_[i]]));
    }
  }

  void add(Language& language, std::string_view key, std::string_view formName, std::string text) {
    Form form{std::move(text)};
    if (formName.starts_with('=')) {
      form.count = parseNumber<std::int64_t>(formName.substr(1));
    } else if (formName != "other") {
      // Past the end if the language has no such form, so that no count chooses it.
      const std::vector<std::string>& names = language.plural.forms;
      form.index = static_cast<std::size_t>(std::ranges::find(names, formName) - names.begin());
    }
    Entry& entry = language.entries[std::string(key)];
    if (entry.forms.empty()) entry.place = header_.rows.place();
    entry.forms.push_back(std::move(form));
  }

  HeaderRow header_;
  TableData* table_;
  std::vector<std::size_t> columns_;  ///< Of each of the table's languages.
  std::set<std::pair<std::string, std::string>> seen_;
};

}  // namespace

bool looksLikeSpreadsheet(std::string_view text) {
  const std::optional<HeaderRow> header = findHeader(text);
  return header && header->hasLanguage();
}

void readSpreadsheet(std::string_view text, TableData& table) {
  std::optional<HeaderRow> header = findHeader(text);
  if (!header) {
    throw Failure({.cause = trimmed(text).empty() ? "the file is empty" : "no column is headed \"key\"",
                   .remedy = "begin a CSV file with a row such as key,en,ja"});
  }
  if (!header->hasLanguage()) {
    throw Failure({.place = header->rows.place(),
                   .cause = "no column is headed with a language's code",
                   .remedy = "use codes such as ja, en and zh-Hans, or headings such as \"Japanese (ja)\""});
  }
  SpreadsheetReader(std::move(*header), table).read();
}

}  // namespace butai::strings
