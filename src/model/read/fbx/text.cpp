// ASCII FBX. A record is `Name: value, value { children }`, and an array `Name: *3 { a: 1,2,3 }`.

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "butai/core/internal/number.hpp"
#include "model/read/fbx/records.hpp"

namespace butai::model::fbx {
namespace {

bool endsBareWord(char c) {
  return static_cast<std::uint8_t>(c) <= ' ' || c == ',' || c == ':' || c == ';' || c == '{' || c == '}' || c == '"';
}

class TextParser {
 public:
  TextParser(std::string_view content, NumberBudget& budget) : rest_(content), budget_(budget) {}

  RecordTree parse() {
    RecordTree tree{.isText = true};
    readChildren(tree.root, 0);
    tree.version = static_cast<int>(std::clamp<std::int64_t>(tree.root["FBXHeaderExtension"]["FBXVersion"].ids[0], 0,
                                                             std::numeric_limits<int>::max()));
    return tree;
  }

 private:
  [[noreturn]] void fail(std::string cause) const { refuse(fmt::format("line {}", line_), std::move(cause)); }

  /// Passes over white space, commas and comments. False at the end of the text.
  bool skipToToken() {
    constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
    while (!rest_.empty()) {
      const char c = rest_[0];
      if (c == ';') {
        rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
      } else if (c == ' ' || c == '\t' || c == ',' || c == '\r' || c == '\n' || c == '\x1A') {
        if (c == '\n' || (c == '\r' && !rest_.starts_with("\r\n"))) ++line_;
        rest_.remove_prefix(1);
      } else if (rest_.starts_with(kNoBreakSpace)) {
        rest_.remove_prefix(kNoBreakSpace.size());
      } else {
        return true;
      }
    }
    return false;
  }

  void readChildren(Record& parent, std::size_t depth) {
    Record* record = nullptr;
    while (skipToToken()) {
      if (rest_[0] == '}') {
        if (depth == 0) fail("this } closes nothing");
        return rest_.remove_prefix(1);
      }
      const auto length = static_cast<std::size_t>(std::ranges::find_if(rest_, endsBareWord) - rest_.begin());
      const std::string_view word = rest_.substr(0, length);
      rest_.remove_prefix(length);
      if (!word.empty() && rest_.starts_with(':')) {
        rest_.remove_prefix(1);
        record = word == "a" ? &parent : &addRecord(parent, word, line_, depth, budget_);
      } else if (record == nullptr) {
        fail("expected the name of an FBX record, with a colon");
      } else if (!word.empty()) {
        addBareValue(*record, word);
      } else if (rest_[0] == '"') {
        addQuoted(*record);
      } else if (rest_[0] == '{' && record != &parent) {
        rest_.remove_prefix(1);
        readChildren(*std::exchange(record, nullptr), depth + 1);
      } else {
        fail("this is not FBX text");
      }
    }
    if (depth == 0 && record != nullptr && record->numbers.empty() && record->texts.empty()) {
      fail("the FBX file ends too early: its last record is empty");
    }
    if (depth > 0) fail(fmt::format("the FBX file ends too early: the {{ of line {} is not closed", parent.position));
  }

  void addQuoted(Record& record) {
    budget_.spend(4);
    const std::size_t end = rest_.find('"', 1);
    if (end == std::string_view::npos) fail("the FBX file ends too early: a quotation mark is not closed");
    record.texts.push_back(rest_.substr(1, end - 1));
    line_ += static_cast<std::size_t>(std::ranges::count(record.texts.back(), '\n'));
    rest_.remove_prefix(end + 1);
  }

  void addBareValue(Record& record, std::string_view word) {
    budget_.spend(2);
    if (word[0] == '*') return;  // An array's length, which its values tell again.
    if (word.size() > 1 && word[0] == '+') word.remove_prefix(1);
    if (const std::optional<std::int64_t> integer = parseNumber<std::int64_t>(word)) {
      record.addInteger(*integer);
    } else if (const std::optional<double> real = parseNumber<double>(word)) {
      // Ids may be written without a sign.
      const auto id = record.numbers.size() < record.ids.size() ? parseNumber<std::uint64_t>(word) : std::nullopt;
      if (id) record.ids[record.numbers.size()] = static_cast<std::int64_t>(*id);
      record.numbers.push_back(*real);
    } else if (word.find(".#") != std::string_view::npos) {
      record.numbers.push_back(std::numeric_limits<double>::quiet_NaN());  // As in "-1.#IND".
    } else if ((word[0] | 0x20) < 'a' || (word[0] | 0x20) > 'z') {
      fail("a value is not a number");
    } else if (word.size() == 1) {
      record.addInteger(word[0]);
    } else {
      record.texts.push_back(word);
    }
  }

  std::string_view rest_;
  NumberBudget& budget_;
  std::size_t line_ = 1;
};

}  // namespace

RecordTree parseText(std::string_view content, NumberBudget& budget) { return TextParser(content, budget).parse(); }

}  // namespace butai::model::fbx
