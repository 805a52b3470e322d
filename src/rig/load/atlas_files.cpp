#include "rig/load/atlas_files.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/image_header.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"

namespace butai::rig {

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
    Atlas atlas = valueOrThrow(parse(asText(valueOrThrow(readInAnyCase(files, path))), path));
    for (AtlasPage& page : atlas.pages) page.path = files.spelling(page.path);
    rig::measurePages(atlas, files);
    return atlas;
  });
}

}  // namespace butai
