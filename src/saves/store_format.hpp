#pragma once

#include <string>
#include <string_view>

#include "butai/core/error.hpp"
#include "saves/value.hpp"

namespace butai::saves {

/// What a store's file holds. docs/save-format.md describes it.
struct StoreContent {
  int version = 1;
  std::string time = {};
  Value values = {.kind = Value::Kind::Object};
  std::string thumbnail = {};
  Value unknown = {.kind = Value::Kind::Object};  ///< The other members at the top of the file.
};

/// A later format, or a version above `latestVersion`, gives ErrorCode::Unsupported. Any other error means damage.
[[nodiscard]] Result<StoreContent> parseStore(std::string_view text, std::string_view file, int latestVersion);

/// Fails for whatever `parseStore` would not read back.
[[nodiscard]] Result<std::string> storeText(const StoreContent& content, std::string_view file);

}  // namespace butai::saves
