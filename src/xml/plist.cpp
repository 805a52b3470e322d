#include "butai/xml/internal/plist.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/number.hpp"
#include "butai/core/internal/signature.hpp"
#include "butai/core/internal/text.hpp"

namespace butai::xml {

std::vector<PlistValue::Member> PlistValue::members() const {
  if (element_ == nullptr) return {};
  if (element_->name != "dict") fail("expected a dictionary");
  const std::vector<Element>& items = element_->children;
  std::vector<Member> found;
  found.reserve(items.size() / 2);
  for (std::size_t i = 0; i < items.size(); i += 2) {
    if (items[i].name != "key") items[i].fail("a value has no key");
    if (i + 1 == items.size() || items[i + 1].name == "key") items[i].fail("a key has no value");
    found.push_back({items[i].text, {&items[i + 1], &items[i + 1], items[i].text}});
  }
  return found;
}

PlistValue PlistValue::operator[](std::string_view key) const {
  const std::vector<Member> all = members();
  const auto found = std::ranges::find(all, key, &Member::key);
  return found != all.end() ? found->value : PlistValue(nullptr, place_, key);
}

std::vector<PlistValue> PlistValue::elements() const {
  if (element_ == nullptr) return {};
  if (element_->name != "array") fail("expected an array");
  std::vector<PlistValue> found;
  found.reserve(element_->children.size());
  for (const Element& item : element_->children) found.push_back({&item, &item, key_});
  return found;
}

PlistValue PlistValue::required() const {
  if (element_ == nullptr) fail("missing; a value is required");
  return *this;
}

std::string_view PlistValue::text() const {
  if (element_ == nullptr) return {};
  if (element_->name == "dict" || element_->name == "array") fail("expected text or a number");
  return trimmed(element_->text);
}

double PlistValue::numberIn(std::string_view word) const {
  const std::optional<double> value = parseFinite(word);
  if (!value) fail(fmt::format("\"{}\" is not a number", word.substr(0, 40)));
  if (std::abs(*value) > 1e9) fail("the number is too large");
  return *value;
}

double PlistValue::number(double fallback) const {
  if (element_ == nullptr) return fallback;
  const std::string word = lowerAscii(text().empty() ? element_->name : text());
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  return text().empty() ? fallback : numberIn(text());
}

std::vector<double> PlistValue::numbers() const {
  constexpr std::string_view kSeparators = "{}, \t\r\n";
  const std::string_view all = text();
  std::vector<double> found;
  for (std::size_t at = all.find_first_not_of(kSeparators); at != std::string_view::npos;) {
    const std::size_t end = all.find_first_of(kSeparators, at);
    found.push_back(numberIn(all.substr(at, end - at)));
    at = all.find_first_not_of(kSeparators, end);
  }
  return found;
}

void PlistValue::fail(std::string_view cause, ErrorCode code, std::string remedy) const {
  place_->fail(key_.empty() ? std::string(cause) : fmt::format("{}: {}", key_, cause), code, std::move(remedy));
}

Element parsePlist(std::string_view content) {
  if (content.starts_with("bplist")) {
    throw Failure({.code = ErrorCode::Unsupported,
                   .cause = "a binary property list",
                   .remedy = "use the file that the editor wrote, or convert it with plutil -convert xml1"});
  }
  Element root = parse(decodedText(content));
  if (root.name != "plist" || root.children.empty() || root.children[0].name != "dict") {
    root.fail("not a property list with a dictionary at its top");
  }
  return std::move(root.children[0]);
}

bool isPlistWithKey(std::string_view content, std::string_view key) {
  if (content.starts_with("bplist")) return content.find(key) != std::string_view::npos;
  // Most files that are asked about are something else, and may be large.
  if (asciiStart(content.substr(0, 4096)).find("<plist") == std::string::npos) return false;
  return asciiStart(content).find(fmt::format("<key>{}</key>", key)) != std::string::npos;
}

}  // namespace butai::xml
