#include "ui/text_field_editor.hpp"

#include <cstdint>
#include <optional>
#include <utility>

#include "butai/core/internal/text.hpp"
#include "butai/text/letters.hpp"

namespace butai::ui {
namespace {

/// Whatever is pasted, a line stays quick to lay out. One letter can have any number of accents, so it is in bytes.
constexpr std::size_t kMostBytesInLine = 16'384;
constexpr std::size_t kMostUndoSteps = 100;

/// Japanese has no spaces, so a word is a run of one script.
enum class WordClass : std::uint8_t { Space, Punctuation, Hiragana, Katakana, Kanji, Other };

WordClass wordClassOf(std::string_view text) {
  const char32_t c = takeCharacter(text).value_or(0);
  const auto isIn = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (c == ' ' || c == U'\u3000') return WordClass::Space;
  if (isIn(U'\u3041', U'\u309F')) return WordClass::Hiragana;
  if ((isIn(U'\u30A1', U'\u30FF') && c != U'\u30FB') || isIn(U'\uFF66', U'\uFF9F')) return WordClass::Katakana;
  if (isIn(U'\u3400', U'\u9FFF') || isIn(U'\U00020000', U'\U0003FFFF') || c == U'\u3005') return WordClass::Kanji;
  const bool isAsciiWord = isIn('0', '9') || isIn('A', 'Z') || isIn('a', 'z') || c == '_' || c == '\'';
  const bool isMark = isIn(U'\u3001', U'\u303F') || c == U'\u30FB' || isIn(U'\uFF01', U'\uFF0F') || c == U'\uFF1F';
  return (c < 0x80 && !isAsciiWord) || isMark ? WordClass::Punctuation : WordClass::Other;
}

/// Line ends and tabs become a space, but for those at the end, which come with a copied line or cell. Controls go,
/// also those that would turn the text around, as do bytes that are not UTF-8.
std::string asOneLine(std::string_view text) {
  std::string line;
  bool owesSpace = false;
  while (!text.empty() && line.size() < kMostBytesInLine) {
    const char32_t c = takeCharacter(text).value_or(0);
    const bool isBreak = (c >= '\t' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
    const bool isControl = c < ' ' || (c >= 0x7F && c <= 0x9F) || (c >= 0x202A && c <= 0x202E) ||
                           (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF;
    owesSpace = owesSpace || (isBreak && !line.empty());
    if (isBreak || isControl) continue;
    if (std::exchange(owesSpace, false)) line += ' ';
    line += utf8Of(c);
  }
  return line;
}

}  // namespace

std::vector<std::size_t> caretStops(std::string_view text) {
  // `nextLetter` reads all that it is given, and no real letter is longer than this.
  constexpr std::size_t kLongestLetter = 128;
  std::vector<std::size_t> stops = {0};
  while (stops.back() < text.size()) {
    std::size_t end = std::min(stops.back() + kLongestLetter, text.size());
    while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) ++end;
    stops.push_back(stops.back() +
                    std::max<std::size_t>(nextLetter(text.substr(stops.back(), end - stops.back()), 0), 1));
  }
  return stops;
}

std::string_view LineEditor::selection() const {
  return std::string_view(now_.text).substr(selectionStart(), selectionEnd() - selectionStart());
}

/// Of the first at or after an offset.
std::size_t LineEditor::indexOfStop(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(stops_, std::min(offset, now_.text.size())) -
                                  stops_.begin());
}

void LineEditor::select(std::size_t anchor, std::size_t caret) {
  now_.anchor = stops_[indexOfStop(anchor)];
  now_.caret = stops_[indexOfStop(caret)];
  isTyping_ = false;
}

/// The stop at the far end of the letters of one class that lie after or before a stop.
std::size_t LineEditor::endOfRun(std::size_t stop, bool forward) const {
  std::optional<WordClass> run;
  for (; forward ? stop + 1 < stops_.size() : stop > 0; stop = forward ? stop + 1 : stop - 1) {
    const std::string_view letter = std::string_view(now_.text).substr(stops_[forward ? stop : stop - 1]);
    if (run.value_or(wordClassOf(letter)) != wordClassOf(letter)) break;
    run = wordClassOf(letter);
  }
  return stop;
}

std::size_t LineEditor::step(std::size_t from, bool forward, bool byWord) const {
  std::size_t stop = indexOfStop(from);
  if (!byWord) return stops_[forward ? std::min(stop + 1, stops_.size() - 1) : std::max<std::size_t>(stop, 1) - 1];
  stop = endOfRun(stop, forward);
  const std::string_view rest = std::string_view(now_.text).substr(stops_[stop]);
  if (!rest.empty() && wordClassOf(rest) == WordClass::Space) stop = endOfRun(stop, forward);
  return stops_[stop];
}

void LineEditor::selectWordAt(std::size_t offset) {
  const std::size_t end = endOfRun(indexOfStop(offset), true);
  select(stops_[endOfRun(end, false)], stops_[end]);
}

std::string LineEditor::acceptedOf(std::string_view text) const {
  std::string line = asOneLine(text);
  const std::function<bool(std::string_view)> accepts = filter;  // A copy, since it may replace itself.
  if (!accepts) return line;
  std::string accepted;
  const std::vector<std::size_t> stops = caretStops(line);
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const std::string_view letter = std::string_view(line).substr(stops[i - 1], stops[i] - stops[i - 1]);
    if (accepts(letter)) accepted += letter;
  }
  return accepted;
}

bool LineEditor::insert(std::string_view text) {
  std::string added = acceptedOf(text);
  const std::string before = now_.text.substr(0, selectionStart());
  const std::string after = now_.text.substr(selectionEnd());
  // The whole is counted, since an accent joins the letter before it and so fits a line that is full.
  const auto fits = [&](std::size_t bytes) {
    const std::string whole = before + added.substr(0, bytes) + after;
    return whole.size() <= kMostBytesInLine && (maxLength <= 0 || countLetters(whole) <= maxLength);
  };
  const std::vector<std::size_t> stops = caretStops(added);
  added.resize(*std::prev(std::partition_point(stops.begin() + 1, stops.end(), fits)));
  if (added.empty()) return false;
  replaceSelection(added);
  return true;
}

void LineEditor::erase(bool forward, bool byWord) {
  const std::size_t anchor = selection().empty() ? step(now_.caret, forward, byWord) : now_.anchor;
  if (anchor == now_.caret) return;
  now_.anchor = anchor;
  replaceSelection({});
}

void LineEditor::replaceSelection(std::string_view text) {
  const bool types = countLetters(text) == 1 && text != " ";
  if (!(types && isTyping_)) past_.push_back(now_);
  if (past_.size() > kMostUndoSteps) past_.erase(past_.begin());
  future_.clear();
  const std::size_t start = selectionStart();
  now_.text.replace(start, selectionEnd() - start, text);
  stops_ = caretStops(now_.text);
  select(start + text.size(), start + text.size());
  isTyping_ = types;
}

void LineEditor::reset(std::string_view text) {
  const std::string copy(text);  // It may be the line itself.
  now_ = {};
  stops_ = {0};
  insert(copy);
  past_.clear();
  future_.clear();
  isTyping_ = false;
}

void LineEditor::travel(std::vector<State>& from, std::vector<State>& to) {
  if (from.empty()) return;
  to.push_back(std::exchange(now_, std::move(from.back())));
  from.pop_back();
  stops_ = caretStops(now_.text);
  isTyping_ = false;
}

}  // namespace butai::ui
