#include "ui/layout_file.hpp"

#include "butai/core/path.hpp"
#include "butai/tilemap/textured_map.hpp"

namespace butai::ui {

LayoutFile::LayoutFile(Assets& assets, std::string_view name, tiled::LayoutOptions options)
    : assets_(&assets), options_(std::move(options)), map_(assets.get<tiled::Map>(name)) {}

std::optional<std::string> LayoutFile::locate(const Assets& assets, std::string_view header, std::string_view path,
                                              std::string_view asset) {
  // The source comes first: it is what Tiled saves, and the asset may be a copy that the build made.
  std::string source = path::absolute(path::join(path::folder(header), path));
  const std::string copy = assets.resolve(asset);
  if (source != path::absolute(copy) && assets.files().exists(source)) return source;
  if (assets.files().exists(copy)) return std::string(asset);
  return std::nullopt;
}

std::optional<tiled::Layout> LayoutFile::takeNews() {
  if (std::exchange(version_, map_.version()) == map_.version()) return std::nullopt;
  Result<tiled::Layout> layout = tiled::Layout::fromMap(*map_, options_);
  if (!layout) {
    error_ = layout.error();
    assets_->warn(layout.error());
    return std::nullopt;
  }
  error_.reset();
  return std::move(*layout);
}

const Error* LayoutFile::error() const { return map_.error() == nullptr && error_ ? &*error_ : map_.error(); }

}  // namespace butai::ui
