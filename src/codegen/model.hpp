#pragma once

#include <optional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "butai/tiled/layout.hpp"
#include "codegen/spelling.hpp"

namespace butai::codegen {

/// What the model says besides the layout's content.
struct ModelFacts {
  std::string className;
  std::string asset;  ///< The layout's name among the game's assets.
  std::string path;   ///< The layout's path from the output's folder.
  std::optional<std::string> prototypes;
  bool hasTileTables = false;  ///< Whether a long run of tiles is a table, rather than as many widgets.
  Words reservedMembers;       ///< What no widget's member may be called.
  Words reservedFields;        ///< What no property's field may be called.
};

/// The data that snippets see: `layout`, `types`, `widgets`, `rows` and `tileTables`, as docs/templates.md lists them.
/// Every text in it is escaped already, so that no snippet can forget to.
[[nodiscard]] nlohmann::json modelOf(const tiled::Layout& layout, const ModelFacts& facts);

}  // namespace butai::codegen
