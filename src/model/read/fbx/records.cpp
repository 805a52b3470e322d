#include "model/read/fbx/records.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/limits.hpp"

namespace butai::model::fbx {

const Record& Record::operator[](std::string_view child) const {
  static const Record kAbsent;
  const auto found = std::ranges::find(children, child, &Record::name);
  return found == children.end() ? kAbsent : *found;
}

void Record::addInteger(std::int64_t value) {
  if (numbers.size() < ids.size()) ids[numbers.size()] = value;
  numbers.push_back(static_cast<double>(value));
}

Record& addRecord(Record& parent, std::string_view name, std::size_t position, std::size_t depth,
                  NumberBudget& budget) {
  if (depth >= limits::kNesting) {
    refuse({}, fmt::format("records nest deeper than the limit of {}", limits::kNesting), ErrorCode::LimitExceeded);
  }
  budget.spend(sizeof(Record) / sizeof(float));
  return parent.children.emplace_back(Record{.name = name, .position = position});
}

}  // namespace butai::model::fbx
