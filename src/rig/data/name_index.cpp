#include "rig/data/name_index.hpp"

#include <algorithm>
#include <functional>

#include "butai/core/internal/scramble.hpp"

namespace butai::rig {
namespace {

std::uint64_t hashOf(std::string_view name, std::uint64_t scope) {
  const std::uint64_t mixed = (std::hash<std::string_view>()(name) + scope) * kGoldenRatio;
  return mixed ^ (mixed >> 32);
}

}  // namespace

std::size_t NameIndex::placeOf(std::uint64_t hash, std::string_view name, std::uint64_t scope) const {
  const std::size_t mask = table_.size() - 1;
  for (auto place = static_cast<std::size_t>(hash & mask);; place = (place + 1) & mask) {
    const Entry& entry = table_[place];
    if (entry.index == kNone) return place;
    if (entry.hash == hash && entry.scope == scope &&
        std::string_view(names_).substr(entry.start, entry.length) == name) {
      return place;
    }
  }
}

void NameIndex::grow() {
  std::vector<Entry> old(std::max<std::size_t>(table_.size() * 4, 16));
  old.swap(table_);
  for (const Entry& entry : old) {
    if (entry.index == kNone) continue;
    table_[placeOf(entry.hash, std::string_view(names_).substr(entry.start, entry.length), entry.scope)] = entry;
  }
}

std::int32_t NameIndex::add(std::string_view name, std::int32_t index, std::uint64_t scope) {
  if (count_ * 3 >= table_.size() * 2) grow();
  const std::uint64_t hash = hashOf(name, scope);
  Entry& entry = table_[placeOf(hash, name, scope)];
  if (entry.index == kNone) {
    entry = {hash, scope, names_.size(), static_cast<std::uint32_t>(name.size()), index};
    names_ += name;
    ++count_;
  }
  return entry.index;
}

std::int32_t NameIndex::find(std::string_view name, std::uint64_t scope) const {
  return table_.empty() ? kNone : table_[placeOf(hashOf(name, scope), name, scope)].index;
}

}  // namespace butai::rig
