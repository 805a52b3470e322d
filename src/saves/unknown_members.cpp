// A save may hold members that this game's structs do not name. They follow their struct when it is set again.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "saves/value.hpp"

namespace butai::saves {
namespace {

using MemberNames = std::set<std::string_view>;

void gatherNames(const Value& value, MemberNames& names) {
  for (const Value& item : value.items) gatherNames(item, names);
  for (const auto& [name, member] : value.members) {
    names.insert(name);
    gatherNames(member, names);
  }
}

/// Appends a text that is equal for values that differ only in members with other names than these.
void appendSignature(const Value& value, const MemberNames& names, std::string& signature) {
  if (value.kind != Value::Kind::Object) signature += value.text;
  for (const Value& item : value.items) appendSignature(item, names, signature);
  for (const auto& [name, member] : value.members) {
    if (names.contains(name)) appendSignature(member, names, signature.append(name).append(1, '\0'));
  }
  signature += '\0';
}

/// Pairs the items that are alike in these members, in their order, and takes them off both lists.
void pairItems(std::vector<const Value*>& old, std::vector<Value*>& fresh, const MemberNames& names) {
  const auto signatureOf = [&](const Value* item) {
    std::string signature;
    appendSignature(*item, names, signature);
    return signature;
  };
  std::multimap<std::string, const Value**> unpaired;
  for (const Value*& item : old) unpaired.emplace(signatureOf(item), &item);
  for (Value*& item : fresh) {
    const std::string signature = signatureOf(item);
    const auto found = unpaired.lower_bound(signature);
    if (found == unpaired.end() || found->first != signature) continue;
    keepUnknownMembers(**found->second, *item);
    item = nullptr;
    *found->second = nullptr;
    unpaired.erase(found);
  }
  std::erase(old, nullptr);
  std::erase(fresh, nullptr);
}

/// Items move, so an index would give a sword's members to a shield. An item's counterpart is the one that is equal in
/// all that both know, or else in the struct's first member.
void keepInItems(const Value& old, Value& fresh) {
  MemberNames oldNames;
  MemberNames shared;
  gatherNames(old, oldNames);
  gatherNames(fresh, shared);
  std::erase_if(shared, [&](std::string_view name) { return !oldNames.contains(name); });
  if (shared.empty() || shared.size() == oldNames.size()) return;

  std::vector<const Value*> oldItems;
  std::vector<Value*> freshItems;
  oldItems.reserve(old.items.size());
  freshItems.reserve(fresh.items.size());
  for (const Value& item : old.items) oldItems.push_back(&item);
  for (Value& item : fresh.items) freshItems.push_back(&item);
  pairItems(oldItems, freshItems, shared);
  std::erase_if(freshItems, [](const Value* item) { return !item->isStruct; });
  if (freshItems.empty()) return;
  const Value& model = *freshItems.front();
  MemberNames identity = {model.text};
  if (const Value* first = model.find(model.text)) gatherNames(*first, identity);
  pairItems(oldItems, freshItems, identity);
}

}  // namespace

void keepUnknownMembers(const Value& old, Value& fresh) {
  if (!old.items.empty() && !fresh.items.empty()) keepInItems(old, fresh);
  for (const auto& [name, member] : old.members) {
    if (const auto known = fresh.members.find(name); known != fresh.members.end()) {
      keepUnknownMembers(member, known->second);
    } else if (fresh.isStruct) {
      fresh.members.emplace(name, member);
    }
  }
}

}  // namespace butai::saves
