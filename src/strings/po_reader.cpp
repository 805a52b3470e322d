// GNU gettext's PO files, as Poedit, Weblate and msgmerge write them.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "strings/language_tags.hpp"
#include "strings/plural_rules.hpp"
#include "strings/readers.hpp"

namespace butai::strings {
namespace {

constexpr std::size_t kMostPluralForms = 16;

struct PoMessage {
  int line = 0;
  bool fuzzy = false;
  std::optional<std::string> context = {};
  std::optional<std::string> id = {};
  std::optional<std::string> pluralId = {};
  std::vector<std::string> translations = {};
};

std::string lineNamed(int line) { return fmt::format("line {}", line); }

/// Takes what follows a backslash in one of C's strings.
std::optional<char> takeEscaped(std::string_view& text) {
  constexpr std::string_view kLetters = "ntrabfv\\\"'?";
  constexpr std::string_view kMeanings = "\n\t\r\a\b\f\v\\\"'?";
  if (const std::size_t found = kLetters.find(text.front()); found != std::string_view::npos) {
    text.remove_prefix(1);
    return kMeanings[found];
  }
  const bool isHex = text.starts_with('x');
  std::string_view digits = isHex ? text.substr(1, 2) : text.substr(0, 3);
  digits = digits.substr(0, digits.find_first_not_of(isHex ? "0123456789abcdefABCDEF" : "01234567"));
  text.remove_prefix(digits.size() + (isHex ? 1 : 0));
  const std::optional<unsigned char> byte = parseNumber<unsigned char>(digits, isHex ? 16 : 8);
  return byte ? std::optional(static_cast<char>(*byte)) : std::nullopt;
}

class PoParser {
 public:
  std::vector<PoMessage> parse(std::string_view text) && {
    while (!text.empty()) {
      ++line_;
      readLine(trimmed(takeLine(text)));
    }
    endMessage();
    return std::move(messages_);
  }

 private:
  [[noreturn]] void fail(std::string cause, std::string remedy = {}) const {
    throw Failure({.place = lineNamed(line_), .cause = std::move(cause), .remedy = std::move(remedy)});
  }

  void endMessage() {
    if (message_.translations.empty() && (message_.id || message_.context)) {
      line_ = message_.line;
      fail("the entry has no msgstr");
    }
    if (message_.id) messages_.push_back(std::move(message_));
    message_ = {};
    field_ = nullptr;
  }

  void readLine(std::string_view line) {
    if (line.empty()) return;
    if (line.starts_with('#')) {
      // The flags above an obsolete entry are not the next one's.
      if (!message_.translations.empty() || (line.starts_with("#~") && !message_.id)) endMessage();
      if (line.starts_with("#,") && line.find("fuzzy") != std::string_view::npos) message_.fuzzy = true;
      return;
    }
    const std::size_t quote = std::min(line.find('"'), line.size());
    if (quote > 0) beginField(trimmed(line.substr(0, quote)));
    if (field_ == nullptr) fail("text comes before any msgid");
    if (quote == line.size()) fail("the text is not in quotation marks");
    for (line.remove_prefix(quote); !line.empty() && !line.starts_with('#'); line = trimmed(line)) appendQuoted(line);
  }

  void beginField(std::string_view keyword) {
    if ((keyword == "msgctxt" || keyword == "msgid") && message_.id) endMessage();
    const bool awaitsText = message_.id && message_.translations.size() < kMostPluralForms;
    const std::string next = message_.pluralId ? fmt::format("msgstr[{}]", message_.translations.size()) : "msgstr";
    if (keyword == "msgctxt") {
      message_.line = line_;
      field_ = &message_.context.emplace();
    } else if (keyword == "msgid") {
      message_.line = line_;
      field_ = &message_.id.emplace();
    } else if (keyword == "msgid_plural" && message_.id && message_.translations.empty()) {
      field_ = &message_.pluralId.emplace();
    } else if (keyword == next && awaitsText && (message_.pluralId || message_.translations.empty())) {
      field_ = &message_.translations.emplace_back();
    } else {
      fail(fmt::format("\"{}\" cannot come here", keyword),
           "an entry is msgid and msgstr, or msgid, msgid_plural and msgstr[0], msgstr[1] and so on");
    }
  }

  void appendQuoted(std::string_view& line) {
    if (!line.starts_with('"')) fail("there is text outside the quotation marks", "write \\\" for one in the text");
    line.remove_prefix(1);
    while (!line.empty()) {
      const char c = line.front();
      line.remove_prefix(1);
      if (c == '"') return;
      const std::optional<char> meant = c == '\\' && !line.empty() ? takeEscaped(line) : c;
      if (!meant) fail("a backslash begins no escape", "write \\\\ for a backslash");
      *field_ += *meant;
    }
    fail("a quotation mark is not closed");
  }

  std::vector<PoMessage> messages_;
  PoMessage message_;
  std::string* field_ = nullptr;  ///< What a line of only quoted text continues.
  int line_ = 0;
};

std::string_view headerField(std::string_view header, std::string_view loweredName) {
  while (!header.empty()) {
    const std::string_view line = takeLine(header);
    const std::size_t colon = line.find(':');
    if (colon != std::string_view::npos && isAmong(line.substr(0, colon), {loweredName})) {
      return trimmed(line.substr(colon + 1));
    }
  }
  return {};
}

/// From "nplurals=2; plural=n != 1;". A template has no numbers there yet.
PluralRule pluralRuleFrom(std::string_view field, std::string_view tag) {
  std::string packed(field);
  std::erase(packed, ' ');
  const auto valueOf = [&packed](std::string_view name) {
    const std::size_t start = packed.find(name);
    const std::string_view rest =
        start == std::string::npos ? "" : std::string_view(packed).substr(start + name.size());
    return rest.substr(0, rest.find(';'));
  };
  if (field.empty() || valueOf("nplurals=") == "INTEGER") return pluralRuleOf(tag);
  const std::size_t count = parseNumber<std::size_t>(valueOf("nplurals=")).value_or(0);
  PluralRule rule{std::string(valueOf("plural=")), {}};
  if (count == 0 || count > kMostPluralForms || !evaluatePlural(rule.expression, 0)) {
    throw Failure({.place = "Plural-Forms",
                   .cause = fmt::format("\"{}\" is not a rule for plurals", field),
                   .remedy = "English's is \"nplurals=2; plural=n != 1;\""});
  }
  for (std::size_t i = 0; i < count; ++i) rule.forms.push_back(fmt::format("msgstr[{}]", i));
  return rule;
}

/// "ja.po" and "menus.ja.po" name theirs.
std::string languageOfFileName(std::string_view file) {
  const std::string_view stem = path::stem(file);
  return asLanguageTag(stem.substr(stem.rfind('.') + 1));
}

void addPoEntry(Language& language, const std::string& key, int line, const std::vector<std::string>& texts) {
  Entry entry{.forms = {}, .place = lineNamed(line)};
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (firstNonUtf8Line(texts[i]) != 0) throw Failure({.place = entry.place, .cause = "the text is not UTF-8"});
    if (!texts[i].empty()) entry.forms.push_back({texts[i], {}, texts.size() > 1 ? std::optional(i) : std::nullopt});
  }
  if (!entry.forms.empty()) language.entries.insert_or_assign(key, std::move(entry));
}

}  // namespace

bool looksLikePo(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trimmed(takeLine(text));
    if (line.empty() || line.starts_with('#')) continue;
    return isAmong(line.substr(0, line.find('"')), {"msgid", "msgctxt"});
  }
  return false;
}

void readPo(std::string_view text, TableData& table) {
  std::vector<PoMessage> messages = PoParser().parse(text);
  const auto isHeader = [](const PoMessage& message) { return message.id->empty() && !message.context; };
  const auto found = std::ranges::find_if(messages, isHeader);
  const std::string header = found != messages.end() ? found->translations.front() : std::string();
  std::erase_if(messages, isHeader);

  if (const std::string source = tidyTag(headerField(header, "x-source-language")); !source.empty()) {
    table.languages.push_back({source, {"n!=1", {"msgid", "msgid_plural"}}});
  }
  const bool hasSource = !table.languages.empty();
  std::string tag = tidyTag(headerField(header, "language"));
  if (tag.empty()) tag = languageOfFileName(table.file);
  if (!tag.empty()) table.languages.push_back({tag, pluralRuleFrom(headerField(header, "plural-forms"), tag)});

  for (const PoMessage& message : messages) {
    const std::string key = message.context ? *message.context + '|' + *message.id : *message.id;
    if (!table.keys.try_emplace(key, lineNamed(message.line)).second) {
      table.warnings.push_back({ErrorCode::Malformed, table.file, lineNamed(message.line),
                                fmt::format("\"{}\" is in the table twice, and the second is left out", key),
                                "rename one"});
      continue;
    }
    if (hasSource) {
      addPoEntry(table.languages.front(), key, message.line,
                 message.pluralId ? std::vector{*message.id, *message.pluralId} : std::vector{*message.id});
    }
    if (message.fuzzy ||
        std::ranges::all_of(message.translations, [](const std::string& each) { return each.empty(); }))
      continue;
    if (tag.empty()) {
      throw Failure({.cause = "the file does not say which language it is in",
                     .remedy = "set the language in the PO editor, or name the file after it, as in ja.po"});
    }
    addPoEntry(table.languages.back(), key, message.line, message.translations);
  }
}

}  // namespace butai::strings
