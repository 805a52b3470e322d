#include "tiled/name_pattern.hpp"

#include <array>
#include <cmath>
#include <memory>
#include <new>

#include <fmt/format.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "butai/core/internal/number.hpp"

namespace butai::tiled {
namespace {

/// A pattern can take for ever to fail on a short name. A sensible one takes tens of steps.
constexpr std::uint32_t kMostMatchSteps = 100'000;
constexpr std::size_t kLongestPattern = 1024;

PCRE2_SPTR unitsOf(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.data()); }

std::string patternProblem(int code) {
  std::array<PCRE2_UCHAR, 256> text{};
  pcre2_get_error_message(code, text.data(), text.size());
  return reinterpret_cast<const char*>(text.data());
}

template <class T>
using PcreOwner = std::unique_ptr<T, void (*)(T*)>;

PcreOwner<pcre2_code> compiledPattern(const Element& element) {
  if (!element.has("regexp")) element.fail("\"regexp\" is missing");
  const std::string_view text = element.text("regexp");
  if (text.size() > kLongestPattern) {
    element.fail(fmt::format("the pattern is past the limit of {} bytes", kLongestPattern), ErrorCode::LimitExceeded);
  }
  int problem = 0;
  PCRE2_SIZE offset = 0;
  PcreOwner<pcre2_code> code(
      pcre2_compile(unitsOf(text), text.size(), PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C, &problem,
                    &offset, nullptr),
      pcre2_code_free);
  if (!code) element.fail(fmt::format("the pattern \"{}\" is not valid: {}", text, patternProblem(problem)));
  std::uint32_t groups = 0;
  pcre2_pattern_info(code.get(), PCRE2_INFO_CAPTURECOUNT, &groups);
  if (groups != 2) {
    element.fail(fmt::format("the pattern \"{}\" must capture two numbers, and captures {}", text, groups),
                 ErrorCode::Malformed, "put x and y each in parentheses, and begin any other group with (?:");
  }
  return code;
}

}  // namespace

std::vector<std::optional<Vec2>> numbersInNames(const Element& element, std::span<const std::string> names) {
  const PcreOwner<pcre2_code> code = compiledPattern(element);
  const PcreOwner<pcre2_match_context> limits(pcre2_match_context_create(nullptr), pcre2_match_context_free);
  const PcreOwner<pcre2_match_data> groups(pcre2_match_data_create(3, nullptr), pcre2_match_data_free);
  if (!limits || !groups) throw std::bad_alloc();
  pcre2_set_match_limit(limits.get(), kMostMatchSteps);

  std::vector<std::optional<Vec2>> found(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string_view name = names[i];
    const int outcome = pcre2_match(code.get(), unitsOf(name), name.size(), 0, 0, groups.get(), limits.get());
    if (outcome == PCRE2_ERROR_NOMATCH) continue;
    if (outcome < 0) {
      element.fail(fmt::format("the pattern cannot be tried on \"{}\": {}", name, patternProblem(outcome)),
                   ErrorCode::LimitExceeded);
    }
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(groups.get());
    const auto numberIn = [&](int group) {
      const PCRE2_SIZE from = ends[2 * group];
      const PCRE2_SIZE to = ends[(2 * group) + 1];
      // As in Tiled, a group that holds no number counts as 0.
      if (group >= outcome || from > to || to > name.size()) return 0.0F;
      const double number = parseFinite(name.substr(from, to - from)).value_or(0);
      if (std::abs(number) > Element::kLargest) {
        element.fail(fmt::format("a number in \"{}\" is past the limit of {}", name, Element::kLargest),
                     ErrorCode::LimitExceeded);
      }
      return static_cast<float>(number);
    };
    found[i] = Vec2(numberIn(1), numberIn(2));
  }
  return found;
}

}  // namespace butai::tiled
