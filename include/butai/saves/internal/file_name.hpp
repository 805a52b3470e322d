#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace butai::saves {

/// A store's name as the start of a file's: with no dot or separator, and naming a file of its own on every system.
/// Players' saves are found by it, so it must never change.
[[nodiscard]] std::string fileStemOf(std::string_view name);

/// The name of the store whose current save this file is, if it is one.
[[nodiscard]] std::optional<std::string> storeNameOf(std::string_view file);

/// Whether it can be a folder's name as it stands, on every system.
[[nodiscard]] bool isGameId(std::string_view id);

}  // namespace butai::saves
