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

void LayoutFile::standFor(std::string_view asset) {
  const std::string tail = '/' + path::normalized(asset);
  if (path().ends_with(tail)) sourceRoot_ = path().substr(0, path().size() - tail.size() + 1);
}

std::optional<tiled::Layout> LayoutFile::takeNews() {
  if (std::exchange(version_, map_.version()) == map_.version()) return std::nullopt;
  Result<tiled::Layout> layout = tiled::Layout::fromMap(*map_, options_);
  if (!layout) {
    error_ = layout.error();
    assets_->warn(layout.error());
    return std::nullopt;
  }
  if (sourceRoot_) {
    layout->renameFileProperties([this](std::string_view file) {
      if (!path::isAbsolute(file)) return std::string(file);
      std::string name = path::relative(*sourceRoot_, file);
      // A file that is new since the last build is only among the sources.
      const bool isNew = assets_->files().exists(file) && !assets_->files().exists(assets_->resolve(name));
      return isNew ? std::string(file) : name;
    });
  }
  error_.reset();
  return std::move(*layout);
}

const Error* LayoutFile::error() const { return map_.error() == nullptr && error_ ? &*error_ : map_.error(); }

}  // namespace butai::ui
