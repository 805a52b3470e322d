#include "saves/value.hpp"

#include <algorithm>
#include <cmath>

#include "butai/core/internal/number.hpp"

namespace butai::saves {
namespace {

bool extendPath(const Value& from, const Value& wanted, std::string& path) {
  if (&from == &wanted) return true;
  const std::size_t length = path.size();
  for (std::size_t i = 0; i < from.items.size(); ++i) {
    path.append("[").append(std::to_string(i)).append("]");
    if (extendPath(from.items[i], wanted, path)) return true;
    path.resize(length);
  }
  for (const auto& [name, member] : from.members) {
    path.append(path.empty() ? "" : ".").append(name);
    if (extendPath(member, wanted, path)) return true;
    path.resize(length);
  }
  return false;
}

}  // namespace

const Value* Value::find(std::string_view name) const {
  const auto found = members.find(name);
  return found != members.end() ? &found->second : nullptr;
}

bool Value::sameAs(const Value& other) const {
  const auto sameMember = [](const auto& a, const auto& b) { return a.first == b.first && a.second.sameAs(b.second); };
  return kind == other.kind && (kind == Kind::Object || text == other.text) &&
         std::ranges::equal(items, other.items, &Value::sameAs) &&
         std::ranges::equal(members, other.members, sameMember);
}

std::string Value::pathTo(const Value& inner) const {
  std::string path;
  extendPath(*this, inner, path);
  return path;
}

std::string wholeDigits(const Value& value) {
  if (value.kind != Value::Kind::Number) return {};
  if (value.text.find_first_of(".eE") == std::string::npos) return value.text;
  const std::optional<double> real = parseFinite(value.text);
  if (!real || *real != std::floor(*real) || std::abs(*real) >= 0x1p53) return {};
  return std::to_string(static_cast<std::int64_t>(*real));
}

}  // namespace butai::saves
