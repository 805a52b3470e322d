#include "codegen/markers.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"

namespace butai::codegen {
namespace {

constexpr std::string_view kBlanks = " \t";

void readMarker(Line& line) {
  std::string_view rest = line.text;
  const auto skipBlanks = [&rest] { rest.remove_prefix(std::min(rest.find_first_not_of(kBlanks), rest.size())); };
  if (line.number == 1 && rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
  line.indent = rest.substr(0, rest.find_first_not_of(kBlanks));
  skipBlanks();
  if (!rest.starts_with("//")) return;
  rest.remove_prefix(2);
  skipBlanks();  // Formatters put a space here.
  if (!rest.starts_with('@')) return;
  rest.remove_prefix(1);
  const auto endsWord = [](char c) {
    return !(c >= 'A' && c <= 'Z') && !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9');
  };
  line.word = rest.substr(0, static_cast<std::size_t>(std::ranges::find_if(rest, endsWord) - rest.begin()));
  line.argument = trimmed(rest.substr(line.word.size()));
}

bool isDirective(const Line& line) { return line.word == "Snippets" || line.word == "Class"; }

bool startsRegion(const Line& line) {
  return !line.word.empty() && line.word != "End" && !isDirective(line) &&
         line.argument.substr(0, line.argument.find_first_of(kBlanks)) == "@Start";
}

}  // namespace

void Line::fail(std::string_view file, std::string cause, std::string remedy) const {
  throw Failure(
      {ErrorCode::Malformed, std::string(file), fmt::format("line {}", number), std::move(cause), std::move(remedy)});
}

std::vector<Line> linesOf(std::string_view text) {
  std::vector<Line> lines;
  while (!text.empty()) {
    const std::string_view whole = text;
    Line line{.number = static_cast<int>(lines.size()) + 1, .text = takeLine(text)};
    line.ending = whole.substr(line.text.size(), whole.size() - text.size() - line.text.size());
    readMarker(line);
    lines.push_back(line);
  }
  return lines;
}

std::string Region::laidOut(std::string_view code, std::string_view file) const {
  std::string text;
  for (const Line& made : linesOf(code)) {
    if (!made.word.empty()) {
      start.fail(file, fmt::format("a snippet writes the marker //@{} into this region", made.word));
    }
    const std::string_view kept = made.text.substr(0, made.text.find_last_not_of(kBlanks) + 1);
    if (!kept.empty()) text.append(kept.starts_with('#') ? "" : start.indent).append(kept).append(start.ending);
  }
  return text;
}

MarkedText::MarkedText(std::string_view text, std::string_view file) {
  const auto offsetOf = [text](std::string_view part) { return static_cast<std::size_t>(part.data() - text.data()); };
  std::optional<Line> open;
  bool frozen = false;  // A region that has lost its @Start may keep its end.
  bool anyRegion = false;
  for (const Line& line : linesOf(text)) {
    if (line.word == "End") {
      if (!open && !frozen) {
        line.fail(file, "//@End closes no region", "to freeze a region, remove only the @Start of its first line");
      }
      if (open) {
        const std::size_t from = offsetOf(open->ending) + open->ending.size();
        regions_.push_back({*open, text.substr(from, offsetOf(line.text) - from), line.number});
      }
      open.reset();
      frozen = false;
      anyRegion = true;
    } else if (open && line.word.empty()) {
      continue;
    } else if (open) {
      // Reading on to a later end would take the user's code for the region's.
      open->fail(file,
                 fmt::format("//@{} has no //@End before the //@{} of line {}", open->word, line.word, line.number));
    } else if (startsRegion(line)) {
      open = line;
    } else if (!line.word.empty() && !isDirective(line)) {
      frozen = true;
    }
    kept_.push_back(line);
  }
  if (open) open->fail(file, fmt::format("//@{} has no //@End", open->word));
  if (!anyRegion) {
    throw Failure({.file = std::string(file),
                   .cause = "the file has no region from //@Define @Start to //@End, or the like, to fill",
                   .remedy = "add the markers, or name another file"});
  }
}

std::vector<Line> MarkedText::directives(std::string_view word) const {
  std::vector<Line> found;
  std::ranges::copy_if(kept_, std::back_inserter(found), [word](const Line& line) { return line.word == word; });
  return found;
}

std::string MarkedText::filled(const std::function<std::string(const Region&)>& fill,
                               const std::function<std::string(const Line&)>& respell) const {
  std::string text;
  auto region = regions_.begin();
  for (const Line& line : kept_) {
    const std::string argument = isDirective(line) ? respell(line) : std::string(line.argument);
    if (argument == line.argument) {
      text += line.text;
    } else {
      text += line.text.substr(0, static_cast<std::size_t>(line.argument.data() - line.text.data()));
      text += argument;
    }
    text += line.ending;
    if (startsRegion(line)) text += fill(*region++);
  }
  return text;
}

}  // namespace butai::codegen
