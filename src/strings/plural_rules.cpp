#include "strings/plural_rules.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "butai/core/internal/number.hpp"
#include "strings/language_tags.hpp"

namespace butai::strings {
namespace {

struct KnownRule {
  std::string_view languages;
  std::string_view forms;
  std::string_view expression;
};

constexpr std::string_view kEastSlavic = "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && n%100/10!=1 ? 1 : 2";

// The form for whole millions that the Romance languages have is left to "other".
constexpr std::array kKnownRules = {
    KnownRule{"pt-PT", "one other", "n!=1"},
    KnownRule{"bm bo dz id ig ja jv km ko lo ms my su th to vi wo yo yue zh", "other", "0"},
    KnownRule{"ak am as bn fa ff fr gu hi hy kab kn ln mg pa pt si ti wa zu", "one other", "n>1"},
    KnownRule{"is mk", "one other", "n%10!=1 || n%100==11"},
    KnownRule{"ceb fil tl", "one other", "n%10==4 || n%10==6 || n%10==9"},
    KnownRule{"be ru uk", "one few many", kEastSlavic},
    KnownRule{"bs hr sr", "one few other", kEastSlavic},
    KnownRule{"pl", "one few many", "n==1 ? 0 : n%10>=2 && n%10<=4 && n%100/10!=1 ? 1 : 2"},
    KnownRule{"cs sk", "one few other", "n==1 ? 0 : n>=2 && n<=4 ? 1 : 2"},
    KnownRule{"lt", "one few other", "n%10==0 || n%100/10==1 ? 2 : n%10!=1"},
    KnownRule{"lv", "zero one other", "n%10==0 || n%100/10==1 ? 0 : n%10==1 ? 1 : 2"},
    KnownRule{"ro", "one few other", "n==1 ? 0 : n==0 || n%100>=1 && n%100<=19 ? 1 : 2"},
    KnownRule{"he iu se", "one two other", "n==1 ? 0 : n==2 ? 1 : 2"},
    KnownRule{"sl", "one two few other", "n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3"},
    KnownRule{"gd", "one two few other", "n==0 || n>19 ? 3 : n%10==1 ? 0 : n%10==2 ? 1 : 2"},
    KnownRule{"ga", "one two few many other", "n==0 || n>10 ? 4 : n<=2 ? n-1 : n<=6 ? 2 : 3"},
    KnownRule{"mt", "one two few many other",
              "n==1 || n==2 ? n-1 : n==0 || n%100>=3 && n%100<=10 ? 2 : n%100>=11 && n%100<=19 ? 3 : 4"},
    KnownRule{"ar", "zero one two few many other", "n<=2 ? n : n%100<=2 ? 5 : n%100<=10 ? 3 : 4"},
    KnownRule{"cy", "zero one two few many other", "n<=3 ? n : n==6 ? 4 : 5"},
};

std::vector<std::string> wordsOf(std::string_view text) {
  std::vector<std::string> words;
  while (!text.empty()) {
    words.emplace_back(text.substr(0, text.find(' ')));
    text.remove_prefix(std::min(words.back().size() + 1, text.size()));
  }
  return words;
}

/// Computes while it parses. Both arms of every choice are read, so one run with any `n` checks the whole syntax.
class PluralEvaluator {
 public:
  PluralEvaluator(std::string_view expression, std::uint64_t n) : rest_(expression), n_(n) {}

  std::optional<std::uint64_t> run() {
    const std::uint64_t value = choice(0);
    return failed_ || !trimmed(rest_).empty() ? std::nullopt : std::optional(value);
  }

 private:
  struct Operator {
    std::string_view sign;
    int rank;
    std::uint64_t (*apply)(std::uint64_t a, std::uint64_t b);
  };

  bool take(std::string_view sign) {
    rest_ = trimmed(rest_);
    if (failed_ || !rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  std::uint64_t choice(int depth) {
    const std::uint64_t condition = binary(0, depth);
    if (!take("?")) return condition;
    const std::uint64_t ifSo = choice(depth + 1);
    if (!take(":")) failed_ = true;
    const std::uint64_t ifNot = choice(depth + 1);
    return condition != 0 ? ifSo : ifNot;
  }

  std::uint64_t binary(int lowestRank, int depth) {
    using N = std::uint64_t;
    static constexpr std::array<Operator, 13> kOperators = {{{"||", 0, [](N a, N b) -> N { return a != 0 || b != 0; }},
                                                             {"&&", 1, [](N a, N b) -> N { return a != 0 && b != 0; }},
                                                             {"==", 2, [](N a, N b) -> N { return a == b; }},
                                                             {"!=", 2, [](N a, N b) -> N { return a != b; }},
                                                             {"<=", 3, [](N a, N b) -> N { return a <= b; }},
                                                             {">=", 3, [](N a, N b) -> N { return a >= b; }},
                                                             {"<", 3, [](N a, N b) -> N { return a < b; }},
                                                             {">", 3, [](N a, N b) -> N { return a > b; }},
                                                             {"+", 4, [](N a, N b) { return a + b; }},
                                                             {"-", 4, [](N a, N b) { return a - b; }},
                                                             {"*", 5, [](N a, N b) { return a * b; }},
                                                             {"/", 5, [](N a, N b) { return b != 0 ? a / b : 0; }},
                                                             {"%", 5, [](N a, N b) { return b != 0 ? a % b : 0; }}}};
    for (N value = operand(depth);;) {
      const auto found = std::ranges::find_if(
          kOperators, [&](const Operator& each) { return each.rank >= lowestRank && take(each.sign); });
      if (found == kOperators.end()) return value;
      value = found->apply(value, binary(found->rank + 1, depth));
    }
  }

  std::uint64_t operand(int depth) {
    constexpr int kDeepest = 64;
    if (depth > kDeepest) failed_ = true;
    if (take("n")) return n_;
    if (take("!")) return operand(depth + 1) == 0 ? 1 : 0;
    if (take("(")) {
      const std::uint64_t value = choice(depth + 1);
      if (!take(")")) failed_ = true;
      return value;
    }
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    rest_.remove_prefix(digits.size());
    const std::optional<std::uint64_t> number = parseNumber<std::uint64_t>(digits);
    if (!number) failed_ = true;
    return number.value_or(0);
  }

  std::string_view rest_;
  std::uint64_t n_;
  bool failed_ = false;
};

}  // namespace

PluralRule pluralRuleOf(std::string_view tag) {
  for (const KnownRule& rule : kKnownRules) {
    for (const std::string& language : wordsOf(rule.languages)) {
      if (language == tag || language == primaryOf(tag)) return {std::string(rule.expression), wordsOf(rule.forms)};
    }
  }
  return {"n!=1", wordsOf("one other")};
}

std::optional<std::uint64_t> evaluatePlural(std::string_view expression, std::uint64_t n) {
  return PluralEvaluator(expression, n).run();
}

}  // namespace butai::strings
