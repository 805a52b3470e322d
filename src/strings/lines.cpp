// From a phrase to its line: the entry, the plural form, the placeholders.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "butai/core/internal/text.hpp"
#include "butai/text/markup.hpp"
#include "strings/plural_rules.hpp"
#include "strings/strings_state.hpp"

namespace butai {
namespace {

/// A name may be in any script. Ruby, which has braces too, is told by its bar, of either width.
bool isPlaceholderName(std::string_view name) {
  const auto isLetter = [](char c) {
    return static_cast<unsigned char>(c) >= 0x80 || c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') ||
           (c >= 'A' && c <= 'Z');
  };
  return !name.empty() && std::ranges::all_of(name, isLetter) && name.find("｜") == std::string_view::npos;
}

bool isEscape(std::string_view text) {
  return text.size() >= 2 && text[0] == '\\' && std::string_view("\\[]{}|").find(text[1]) != std::string_view::npos;
}

std::optional<std::int64_t> countOf(const Phrase& phrase) {
  std::optional<std::int64_t> count;
  for (const Placeholder& value : phrase.values) {
    if (value.number && (!count || value.name == "count")) count = value.number;
  }
  return count;
}

const std::string& formFor(const strings::Entry& entry, const strings::PluralRule& rule, const Phrase& phrase) {
  const std::vector<strings::Form>& forms = entry.forms;
  const std::optional<std::int64_t> count = countOf(phrase);
  if (count && forms.size() > 1) {
    const auto size = static_cast<std::uint64_t>(*count);
    const std::optional<std::uint64_t> index = strings::evaluatePlural(rule.expression, *count < 0 ? 0 - size : size);
    auto form = std::ranges::find(forms, count, &strings::Form::count);
    if (form == forms.end()) form = std::ranges::find(forms, index, &strings::Form::index);
    if (form != forms.end()) return form->text;
  }
  const auto general =
      std::ranges::find_if(forms, [](const strings::Form& form) { return !form.count && !form.index; });
  return (general != forms.end() ? *general : forms.back()).text;
}

}  // namespace

strings::LinePart strings::takePart(std::string_view& line) {
  const std::size_t stop = line.find_first_of("\\{}", 1);
  const bool isPlaceholder = line.starts_with('{') && stop != std::string_view::npos && line[stop] == '}' &&
                             isPlaceholderName(line.substr(1, stop - 1));
  const std::string_view part = line.substr(0, isEscape(line) ? 2 : isPlaceholder ? stop + 1 : stop);
  line.remove_prefix(part.size());
  return {isPlaceholder ? part.substr(1, part.size() - 2) : part, isPlaceholder};
}

Strings::Impl::Found Strings::Impl::find(std::string_view key) const {
  for (const strings::Language* each : searched) {
    if (const auto found = each->entries.find(key); found != each->entries.end()) return {each, &found->second};
  }
  return {};
}

void Strings::Impl::warnOfKey(const std::string& key) {
  // With no tables, a layout shows its own captions. A key that is known and untranslated is `butai check`'s to list.
  const auto knows = [&key](const Table& table) { return table.taken && table.taken->data().keys.contains(key); };
  if (searched.empty() || std::ranges::any_of(tables, knows) || !warned.insert(key).second) return;
  std::vector<std::string_view> keys;
  for (const strings::Language* each : searched) {
    for (const auto& [known, entry] : each->entries) keys.emplace_back(known);
  }
  assets->warn(unknownName("string", key, keys));
}

std::string Strings::Impl::line(const Phrase& phrase, bool asMarkup) {
  if (phrase.key.empty()) return phrase.fallback;
  const Found found = find(phrase.key);
  // A copy, since a warning's handler may change the tables.
  std::string pattern = found.entry != nullptr    ? formFor(*found.entry, found.language->plural, phrase)
                        : phrase.fallback.empty() ? phrase.key
                                                  : phrase.fallback;
  if (found.entry == nullptr) {
    warnOfKey(phrase.key);
    if (phrase.values.empty()) return pattern;
  }
  std::string filled;
  const auto appendText = [&](const std::string& text) { filled += asMarkup ? escapeMarkup(text) : text; };
  for (std::string_view rest = pattern; !rest.empty();) {
    const auto [part, isPlaceholder] = strings::takePart(rest);
    if (!isPlaceholder) {
      filled += part.substr(!asMarkup && isEscape(part) ? 1 : 0);
      continue;
    }
    const auto value = std::ranges::find(phrase.values, part, &Placeholder::name);
    if (value == phrase.values.end()) {
      appendText(fmt::format("{{{}}}", part));
      // A layout's phrase has no values until the game gives it some.
      if (phrase.values.empty() && !phrase.fallback.empty()) continue;
      const Error warning{
          .code = ErrorCode::UnknownName,
          .cause = fmt::format("the string \"{}\" was given no value for {{{}}}", std::string_view(phrase.key), part)};
      if (warned.insert(warning.cause).second) assets->warn(warning);
    } else if (value->phrase) {
      filled += line(*value->phrase, asMarkup);
    } else {
      appendText(value->number ? std::to_string(*value->number) : value->text);
    }
  }
  return filled;
}

bool Strings::has(std::string_view key) const { return impl_->find(key).entry != nullptr; }
std::string Strings::plain(const Phrase& phrase) const { return impl_->line(phrase, false); }
std::string Strings::markup(const Phrase& phrase) const { return impl_->line(phrase, true); }

PhraseSubscription Strings::follow(Phrase phrase, bool asMarkup, std::function<void(const std::string&)> show) {
  if (!show) return nullptr;
  if (phrase.key.empty()) {
    show(phrase.fallback);
    return nullptr;
  }
  const auto follower =
      std::make_shared<std::function<void()>>([self = impl_.get(), followed = std::move(phrase), asMarkup,
                                               tell = std::move(show), shown = std::optional<std::string>()]() mutable {
        const std::string line = self->line(followed, asMarkup);
        if (std::exchange(shown, line) != line) tell(line);
      });
  auto& followers = impl_->followers;
  if (followers.size() == followers.capacity()) {
    std::erase_if(followers, [](const auto& each) { return each.expired(); });
    followers.reserve(2 * followers.size());
  }
  followers.push_back(follower);
  (*follower)();
  return follower;
}

}  // namespace butai
