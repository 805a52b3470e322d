#include "butai/text/letters.hpp"

#include "text/styled_text.hpp"
#include "text/unicode.hpp"

namespace butai {
namespace {

/// Calls `visit(begin, end, isLineEnd)` with the bytes of each letter.
void forEachLetter(std::string_view utf8, auto visit) {
  text::StyledText plain;
  text::LetterBreaks breaks;
  plain.read(utf8, false);
  breaks.find(plain.characters);
  for (std::size_t at = 0; at < plain.characters.size(); at = breaks.endOf(at)) {
    visit(plain.sources[at].begin, plain.sources[breaks.endOf(at) - 1].end, plain.characters[at] == '\n');
  }
}

}  // namespace

int countLetters(std::string_view text) {
  int count = 0;
  forEachLetter(text, [&](std::size_t /*begin*/, std::size_t /*end*/, bool isLineEnd) { count += isLineEnd ? 0 : 1; });
  return count;
}

std::size_t nextLetter(std::string_view text, std::size_t offset) {
  std::size_t next = text.size();
  forEachLetter(text, [&](std::size_t begin, std::size_t end, bool /*isLineEnd*/) {
    if (begin <= offset) next = end;
  });
  return next;
}

std::size_t previousLetter(std::string_view text, std::size_t offset) {
  std::size_t previous = 0;
  forEachLetter(text, [&](std::size_t begin, std::size_t /*end*/, bool /*isLineEnd*/) {
    if (begin < offset) previous = begin;
  });
  return previous;
}

}  // namespace butai
