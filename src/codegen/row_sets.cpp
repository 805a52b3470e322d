#include "codegen/row_sets.hpp"

#include <algorithm>
#include <map>
#include <string>

#include <nlohmann/json.hpp>

namespace butai::codegen {
namespace {

/// "item", "itemRow" and "item_prototype" all give "ItemRow".
std::string rowTypeFrom(std::string_view name) {
  for (const std::string_view suffix : {"_prototype", "_template"}) {
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  const std::string type = name.empty() ? std::string() : classNameFrom(name);
  return type.ends_with("Row") ? type : type + "Row";
}

}  // namespace

RowSets::RowSets(const tiled::Layout& layout) : layout_(&layout), rows_(layout.groups()) {
  std::erase_if(rows_, [](const tiled::WidgetGroup& group) { return !group.isRow; });
  // By id, so that a new object never renames an older one.
  const auto idAt = [&](std::size_t index) { return layout.widgets[index].id; };
  std::ranges::sort(rows_, {}, [&](const tiled::WidgetGroup& row) { return idAt(row.root); });
  for (tiled::WidgetGroup& row : rows_) {
    row.parts.push_back(row.root);
    std::ranges::sort(row.parts, {}, idAt);
    for (const std::size_t index : row.parts) ids_.insert(idAt(index));
  }
}

nlohmann::json RowSets::describe(nlohmann::json& widgets, Scope& members) const {
  const std::vector<tiled::WidgetData>& all = layout_->widgets;
  std::map<int, nlohmann::json*> models;
  for (nlohmann::json& model : widgets) models[model["id"].get<int>()] = &model;

  std::vector<std::string> types;
  for (const tiled::WidgetGroup& row : rows_) {
    const tiled::WidgetData& root = all[row.root];
    types.push_back(members.claim(rowTypeFrom(root.name.empty() ? all[row.owner].name : root.name), root.id));
    for (const tiled::WidgetData& each : all) {
      if (each.groupId() == root.id && each.kind != tiled::WidgetKind::ScrollArea) {
        (*models.at(each.id))["rowType"] = types.back();
      }
    }
    for (const std::size_t index : row.parts) (*models.at(all[index].id))["inRow"] = true;
  }

  nlohmann::json described = nlohmann::json::array();
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    Scope names(Words(types.begin(), types.end()));
    nlohmann::json parts = nlohmann::json::array();
    for (const std::size_t index : rows_[i].parts) {
      if (all[index].name.empty()) continue;
      parts.push_back(*models.at(all[index].id));
      parts.back()["member"] = names.claim(all[index].name, all[index].id);
    }
    described.push_back({{"type", types[i]}, {"parts", std::move(parts)}});
  }
  return described;
}

}  // namespace butai::codegen
