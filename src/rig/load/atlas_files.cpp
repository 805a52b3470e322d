#include "rig/load/atlas_files.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"
#include "core/failure.hpp"
#include "core/image_header.hpp"
#include "core/text.hpp"

namespace butai::rig {
namespace {

/// Files that were made on Windows often differ from their references in letter case alone.
void matchLetterCase(std::string& file, const FileSource& files) {
  if (files.exists(file)) return;
  const std::string folder = path::folder(file);
  const std::vector<std::string> names = files.list(folder);
  if (std::ranges::find(names, path::fileName(file)) != names.end()) return;
  const auto found = std::ranges::find(names, lowerAscii(path::fileName(file)), lowerAscii);
  if (found != names.end()) file = path::join(folder, *found);
}

}  // namespace

void measurePages(Atlas& atlas, const FileSource& files) {
  for (AtlasPage& page : atlas.pages) {
    if (page.size.x != 0) continue;
    const Result<Bytes> image = files.read(page.path);
    const std::optional<IVec2> size = image ? imageSizeOf(*image) : std::nullopt;
    if (size && std::min(size->x, size->y) > 0 && std::max(size->x, size->y) <= static_cast<int>(limits::kImageSide)) {
      page.size = *size;
      continue;
    }
    const std::string why =
        image ? fmt::format("{} is no PNG, JPEG, WebP, GIF, BMP or TGA within the limit of {} pixels a side", page.path,
                            limits::kImageSide)
              : image.error().message();
    throw Failure({.code = image ? ErrorCode::Malformed : image.error().code,
                   .cause = fmt::format("page \"{}\" states no size, and {}", page.name, why),
                   .remedy = "add a size line to the page, or put its image beside the atlas"});
  }
}

}  // namespace butai::rig

namespace butai {

Result<Atlas> Atlas::load(std::string_view path, const FileSource& files) {
  return guarded(path, [&] {
    Atlas atlas = valueOrThrow(parse(asText(valueOrThrow(files.read(path))), path));
    for (AtlasPage& page : atlas.pages) rig::matchLetterCase(page.path, files);
    rig::measurePages(atlas, files);
    return atlas;
  });
}

}  // namespace butai
