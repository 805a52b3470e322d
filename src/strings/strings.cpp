// The tables, and the choice of language.

#include "butai/strings/strings.hpp"

#include <algorithm>
#include <utility>

#include "butai/core/internal/text.hpp"
#include "strings/language_tags.hpp"
#include "strings/strings_state.hpp"

namespace butai {

Placeholder::Placeholder(std::string_view placeholder, std::string_view value) : name(placeholder), text(value) {}
Placeholder::Placeholder(std::string_view placeholder, Phrase value)
    : name(placeholder), phrase(std::make_shared<const Phrase>(std::move(value))) {}
Placeholder::Placeholder() = default;
Placeholder::Placeholder(const Placeholder& other) = default;
Placeholder& Placeholder::operator=(const Placeholder& other) = default;
Placeholder::~Placeholder() = default;

Strings::Strings(Assets& assets) : impl_(std::make_unique<Impl>(Impl{&assets})) {}
Strings::~Strings() = default;

std::vector<std::string> Strings::Impl::languages() const {
  std::vector<std::string> tags;
  for (const Table& table : tables) {
    if (!table.taken) continue;
    for (const strings::Language& each : table.taken->data().languages) {
      if (std::ranges::find(tags, each.tag) == tags.end()) tags.push_back(each.tag);
    }
  }
  return tags;
}

void Strings::Impl::refresh() {
  std::vector<const strings::Language*> latestFirst;
  for (Table& table : tables) {
    table.taken = table.asset.share();
    if (!table.taken) continue;
    for (const strings::Language& each : table.taken->data().languages) latestFirst.push_back(&each);
  }
  std::ranges::reverse(latestFirst);
  std::vector<std::string> left = languages();
  const std::string first = left.empty() ? std::string() : left.front();
  language.clear();
  searched.clear();
  // Appends the variants of one language, the nearest first.
  const auto search = [&](std::string_view tag) {
    const auto nearness = [tag](const std::string& has) { return strings::likeness(tag, has); };
    while (!left.empty()) {
      const auto best = std::ranges::max_element(left, {}, nearness);
      if (nearness(*best) == 0) return;
      if (language.empty()) language = *best;
      for (const strings::Language* each : latestFirst) {
        if (each->tag == *best) searched.push_back(each);
      }
      left.erase(best);
    }
  };
  search(wanted);
  for (const std::string& tag : system) {
    if (language.empty()) search(tag);
  }
  for (const std::string& tag : fallbacks) search(tag);
  search(first);

  // A copy, since a follower may add and drop others.
  for (const auto& follower : std::vector(followers)) {
    if (const std::shared_ptr<std::function<void()>> show = follower.lock()) (*show)();
  }
}

void Strings::add(const AssetArg<StringTable>& table) {
  Asset<StringTable> asset = table.get(*impl_->assets);
  // A stage may add its table each time that it begins.
  const auto isSame = [&asset](const Impl::Table& each) { return each.asset.path() == asset.path(); };
  if (!asset.path().empty() && std::ranges::any_of(impl_->tables, isSame)) return;
  impl_->tables.push_back({std::move(asset), nullptr});
  impl_->refresh();
}

std::vector<std::string> Strings::languages() const { return impl_->languages(); }
std::string Strings::language() const { return impl_->language; }
const std::string& Strings::chosenLanguage() const { return impl_->wanted; }

void Strings::setLanguage(std::string_view tag) {
  impl_->wanted = strings::tidyTag(tag);
  impl_->wantedIsChecked = false;
  impl_->refresh();
}

void Strings::setFallbacks(std::vector<std::string> tags) {
  for (std::string& tag : tags) tag = strings::tidyTag(tag);
  impl_->fallbacks = std::move(tags);
  impl_->refresh();
}

void Strings::setSystemLanguages(std::vector<std::string> tags) {
  for (std::string& tag : tags) tag = strings::tidyTag(tag);
  impl_->system = std::move(tags);
  impl_->refresh();
}

void Strings::Impl::checkWanted() {
  const std::vector<std::string> known = languages();
  const auto serves = [this](const std::string& tag) { return strings::likeness(wanted, tag) > 0; };
  if (wanted.empty() || known.empty() || std::ranges::any_of(known, serves)) return;
  assets->warn(unknownName("language", wanted, std::vector<std::string_view>(known.begin(), known.end())));
}

void Strings::update() {
  // Not at once, since a game may add the language's table after choosing it.
  if (!std::exchange(impl_->wantedIsChecked, true)) impl_->checkWanted();
  const auto isStale = [](const Impl::Table& table) { return table.asset.get() != table.taken.get(); };
  if (std::ranges::none_of(impl_->tables, isStale)) return;
  impl_->warned.clear();
  impl_->refresh();
}

}  // namespace butai
