#pragma once

#include <optional>
#include <string>

#include "butai/assets/assets.hpp"
#include "butai/tiled/layout.hpp"

namespace butai::ui {

/// A layout's file among the assets, which watch it with its tilesets, templates and project.
class LayoutFile {
 public:
  LayoutFile(Assets& assets, std::string_view name, tiled::LayoutOptions options);

  /// The asset name under which a generated class's layout is found, if it is.
  [[nodiscard]] static std::optional<std::string> locate(const Assets& assets, std::string_view header,
                                                         std::string_view path, std::string_view asset);

  /// For a source outside the asset folders: gives its file properties the names that they have in the asset.
  void standFor(std::string_view asset);

  /// The layout, with asset names for paths, if a good one has been saved since the last call.
  [[nodiscard]] std::optional<tiled::Layout> takeNews();

  [[nodiscard]] std::string_view path() const { return map_.path(); }
  [[nodiscard]] const Error* error() const;

 private:
  Assets* assets_;
  tiled::LayoutOptions options_;
  Asset<tiled::Map> map_;
  std::uint32_t version_ = 0;
  std::optional<Error> error_;
  std::optional<std::string> sourceRoot_;
};

}  // namespace butai::ui
