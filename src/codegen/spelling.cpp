#include "codegen/spelling.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include <fmt/format.h>
#include <hb.h>

#include "butai/core/internal/text.hpp"

namespace butai::codegen {
namespace {

struct CodeRange {
  char32_t first, last;
};

/// Letters that every compiler takes and that normalisation leaves alone. A fixed list, rather than Unicode's growing
/// one, keeps identifiers the same in every release.
constexpr auto kLetters = std::to_array<CodeRange>({
    {'A', 'Z'},       {'a', 'z'},       {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x24F},      {0x388, 0x38A},
    {0x386, 0x386},   {0x38C, 0x38C},   {0x38E, 0x3A1},   {0x3A3, 0x3CE},   {0x400, 0x481},     {0x48A, 0x4FF},
    {0x5D0, 0x5EA},   {0x621, 0x63A},   {0x641, 0x64A},   {0x1E00, 0x1E99}, {0x1EA0, 0x1EF9},   {0x2160, 0x217F},
    {0x3005, 0x3007}, {0x3041, 0x3096}, {0x309D, 0x309E}, {0x30A1, 0x30FA}, {0x30FC, 0x30FE},   {0x3400, 0x4DB5},
    {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3}, {0xFA0E, 0xFA0F}, {0xFA11, 0xFA11}, {0xFA13, 0xFA14},   {0xFF21, 0xFF3A},
    {0xFF41, 0xFF5A}, {0xFF66, 0xFF9D}, {0xFA1F, 0xFA1F}, {0xFA21, 0xFA21}, {0x20000, 0x2A6D6},
});
/// What may follow a letter: digits, and the voicing marks of half-width kana.
constexpr auto kFollowers = std::to_array<CodeRange>({{'0', '9'}, {0xFF10, 0xFF19}, {0xFF9E, 0xFF9F}});
/// Spaces and punctuation, unless they are among the above.
constexpr auto kSeparators = std::to_array<CodeRange>(
    {{0, 0xBF}, {0x2000, 0x206F}, {0x3000, 0x3020}, {0x30FB, 0x30FB}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFF65}});
/// Controls, and invisible characters that end a line or turn the text around.
constexpr auto kInvisible = std::to_array<CodeRange>(
    {{0, 0x1F}, {0x7F, 0x9F}, {0x61C, 0x61C}, {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {0xFEFF, 0xFEFF}});

constexpr std::string_view kKeywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false float for"
    " friend goto if import inline int long module mutable namespace new noexcept not not_eq nullptr operator or or_eq"
    " private protected public register reinterpret_cast requires return short signed sizeof static static_assert"
    " static_cast struct switch template this thread_local throw true try typedef typeid typename typeof union"
    " unsigned using virtual void volatile wchar_t while xor xor_eq std butai ";
/// Macros of compilers, the C library, windows.h and Xlib that the rules in `mayBeMacro` miss.
constexpr std::string_view kMacros =
    " assert errno stdin stdout stderr linux unix i386 offsetof setjmp math_errhandling sched_priority environ"
    " s_addr h_addr h_errno near far pascal cdecl small hyper interface IN B0 None True False Bool Status Always "
    "Success ";
constexpr auto kMacroPrefixes = std::to_array<std::string_view>(
    {"M_", "L_", "P_", "SYS_", "PRI", "SCN", "FP_", "HUGE_", "sa_", "si_", "sigev_", "st_"});

bool isAmong(std::span<const CodeRange> ranges, char32_t code) {
  return std::ranges::any_of(ranges, [code](CodeRange range) { return code >= range.first && code <= range.last; });
}

bool isListed(std::string_view list, std::string_view word) {
  return list.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

bool isLowerCase(char c) { return c >= 'a' && c <= 'z'; }
bool isUpperCase(char c) { return c >= 'A' && c <= 'Z'; }
bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// Any header may define a word of three or more capitals.
bool mayBeMacro(std::string_view word) {
  const bool capitals = word.size() > 2 && isUpperCase(word.front()) &&
                        std::ranges::all_of(word, [](char c) { return isUpperCase(c) || isDigit(c) || c == '_'; });
  return capitals || isListed(kMacros, word) ||
         std::ranges::any_of(kMacroPrefixes, [word](std::string_view prefix) { return word.starts_with(prefix); });
}

/// Joins letters with their accents and voicing marks, which macOS keeps apart and compilers want whole.
std::u32string composed(std::string_view text) {
  hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
  std::u32string codes;
  while (!text.empty()) {
    hb_codepoint_t code = takeCharacter(text).value_or(0);
    hb_codepoint_t first = 0;
    hb_codepoint_t second = 0;
    if (hb_unicode_decompose(unicode, code, &first, &second) != 0 && second == 0) code = first;
    if (!codes.empty() && hb_unicode_compose(unicode, codes.back(), code, &first) != 0) {
      codes.back() = first;
    } else {
      codes += static_cast<char32_t>(code);
    }
  }
  return codes;
}

/// The runs of letters and digits, joined by single underscores. Other symbols are spelled out, as in "u1F642".
std::string cleaned(std::string_view name) {
  std::string word;
  bool gap = false;
  for (const char32_t code : composed(name)) {
    const bool follower = isAmong(kFollowers, code);
    const bool kept = follower || isAmong(kLetters, code);
    if (!kept && isAmong(kSeparators, code)) {
      gap = true;
      continue;
    }
    if (word.empty() ? follower : gap || !kept) word += '_';
    gap = !kept;
    word += kept ? utf8Of(code) : fmt::format("u{:04X}", static_cast<std::uint32_t>(code));
  }
  return word;
}

}  // namespace

std::string escaped(std::string_view text) {
  constexpr std::size_t kLongestPiece = 8000;  // MSVC refuses a literal of 16 KB, and joins shorter ones.
  std::string spelled;
  std::size_t pieceStart = 0;
  for (char32_t before = 0; !text.empty();) {
    const std::string_view rest = text;
    const char32_t code = takeCharacter(text).value_or(0);  // A stray byte is escaped as a control is.
    const std::string_view bytes = rest.substr(0, rest.size() - text.size());
    const bool joinsLines = code == '\\' && text.find_first_not_of(' ') == std::string_view::npos;
    const bool marksComment = code == '*' && (before == 0 || before == '/' || text.empty() || text.front() == '/');
    if (code == '\n') {
      spelled += "\\n";
    } else if (code == '@' || joinsLines || marksComment || isAmong(kInvisible, code)) {
      for (const char byte : bytes) spelled += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    } else {
      if (code == '"' || code == '\\' || (code == '?' && before == '?')) spelled += '\\';
      spelled += bytes;
    }
    before = code;
    if (spelled.size() - pieceStart > kLongestPiece && !text.empty()) pieceStart = spelled.append("\"\"").size();
  }
  return spelled;
}

std::string classNameFrom(std::string_view fileStem) {
  std::string name;
  bool starts = true;
  for (const char c : cleaned(fileStem)) {
    if (c != '_') {
      if (starts && isDigit(c) && !name.empty() && isDigit(name.back())) name += '_';
      name += starts && isLowerCase(c) ? static_cast<char>(c - 'a' + 'A') : c;
    } else if (name.empty()) {
      name = "Layout";
    }
    starts = c == '_';
  }
  return name.empty() || mayBeMacro(name) ? name + "Layout" : name;
}

bool isClassName(std::string_view name) {
  if (isListed(kKeywords, name)) return false;
  if (name.ends_with('_')) name.remove_suffix(1);
  return Scope::isClean(name);
}

bool Scope::isClean(std::string_view name) { return !name.empty() && cleaned(name) == name; }

std::string Scope::claim(std::string_view name, int number) {
  std::string base = cleaned(name);
  if (base.empty()) base = "unnamed";
  const auto safe = [this](const std::string& word) {
    return isListed(kKeywords, word) || mayBeMacro(word) || reserved_.contains(word) ? word + '_' : word;
  };
  std::string identifier = safe(base);
  for (std::int64_t suffix = number; !taken_.insert(identifier).second; ++suffix) {
    identifier = safe(fmt::format("{}_{}", base, suffix));
  }
  return identifier;
}

}  // namespace butai::codegen
