#include "codegen/fingerprint.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>

#include <fmt/format.h>

namespace butai::codegen {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n";

bool isPartOfWord(char c) {
  return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '_' || (c & 0x80) != 0;
}

/// The length of the string literal that `code` begins with. One that is not closed ends with its line.
std::size_t literalLength(std::string_view code) {
  std::size_t at = 1;
  while (at < code.size() && code[at] != '"' && code[at] != '\r' && code[at] != '\n') at += code[at] == '\\' ? 2 : 1;
  return std::min(at + 1, code.size());
}

}  // namespace

std::string withoutFormatting(std::string_view code) {
  enum class Token : std::uint8_t { Other, Literal, Comment };
  std::string kept;
  Token last = Token::Other;
  for (std::size_t gap = 0; (gap = code.find_first_not_of(kWhiteSpace)) != std::string_view::npos;) {
    code.remove_prefix(gap);
    const Token token = code.starts_with("//") ? Token::Comment : code.front() == '"' ? Token::Literal : Token::Other;
    if (last == Token::Comment && token != Token::Comment) kept += '\n';
    std::size_t length = 1;
    if (token == Token::Comment) {
      length = std::min(code.find_first_of("\r\n"), code.size());
      std::ranges::copy_if(code.substr(0, length).substr(last == Token::Comment ? 2 : 0), std::back_inserter(kept),
                           [](char c) { return c != ' ' && c != '\t'; });
    } else if (token == Token::Literal) {
      length = literalLength(code);
      if (last == Token::Literal) kept.pop_back();
      kept += code.substr(0, length).substr(last == Token::Literal ? 1 : 0);
      if (kept.ends_with('\r')) kept.back() = '\n';
    } else {
      if (gap > 0 && !kept.empty() && isPartOfWord(kept.back()) && isPartOfWord(code.front())) kept += ' ';
      kept += code.front();
    }
    code.remove_prefix(length);
    last = token;
  }
  return kept;
}

std::string fingerprintOf(std::string_view code) {
  // FNV-1a.
  std::uint32_t hash = 0x811C9DC5U;
  for (const char c : withoutFormatting(code)) hash = (hash ^ static_cast<unsigned char>(c)) * 0x01000193U;
  return fmt::format("{:08x}", hash);
}

}  // namespace butai::codegen
