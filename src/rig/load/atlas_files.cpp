#include "rig/load/atlas_files.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"
#include "core/failure.hpp"
#include "core/letter_case.hpp"
#include "core/text.hpp"

namespace butai::rig {
namespace {

/// A file's name without its extension, and without the second one that Unity projects add.
std::string_view baseName(std::string_view file) {
  const std::string extension = path::extension(file);
  return path::stem(extension == ".bytes" || extension == ".txt" ? path::stem(file) : file);
}

bool isAtlasName(std::string_view name) {
  const std::string lower = lowerAscii(name);
  return lower.ends_with(".atlas") || lower.ends_with(".atlas.txt") || lower.ends_with(".atlas.bytes");
}

/// The size in the header of a PNG, JPEG or WebP file. The rig module has no decoder, and needs no more than this.
std::optional<IVec2> imageSize(ByteView bytes) {
  const std::string_view text = asText(bytes);
  const auto big = [&](std::size_t at) { return bytes[at] << 8 | bytes[at + 1]; };
  const auto little = [&](std::size_t at) { return bytes[at] | bytes[at + 1] << 8 | bytes[at + 2] << 16; };
  if (bytes.size() < 30) return std::nullopt;
  if (text.starts_with("\x89PNG")) return IVec2(big(16) == 0 ? big(18) : 0, big(20) == 0 ? big(22) : 0);
  if (text.starts_with("RIFF") && text.substr(8, 7) == "WEBPVP8") {
    constexpr int kSide = 0x3FFF;
    if (text[15] == 'X') return IVec2(little(24) + 1, little(27) + 1);
    if (text[15] == 'L') return IVec2((little(21) & kSide) + 1, (little(22) >> 6 & kSide) + 1);
    return IVec2(little(26) & kSide, little(27) >> 8 & kSide);
  }
  if (!text.starts_with("\xFF\xD8")) return std::nullopt;
  for (std::size_t at = 2; at + 9 <= bytes.size() && bytes[at] == 0xFF;) {
    const int marker = bytes[at + 1];
    const bool startsFrame = (marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (startsFrame) return IVec2(big(at + 7), big(at + 5));
    at += marker == 0xFF ? 1 : 2 + static_cast<std::size_t>(big(at + 2));
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> atlasCandidates(std::string_view skeletonPath, const FileSource& files) {
  const std::string folder = path::folder(skeletonPath);
  const std::string_view base = baseName(skeletonPath);
  std::vector<std::string> names = files.list(folder);
  if (names.empty()) {
    // Not every source can list its files. The editor's examples name a skeleton "hero-pro" and its atlas "hero".
    for (const std::string_view stem : {base, base.substr(0, base.rfind('-'))}) {
      for (const std::string_view ending : {".atlas", ".atlas.txt", "-pma.atlas"}) {
        std::string name = fmt::format("{}{}", stem, ending);
        if (files.exists(path::join(folder, name))) names.push_back(std::move(name));
      }
    }
  }
  std::erase_if(names, [](const std::string& name) { return !isAtlasName(name); });

  const std::string wanted = lowerAscii(base);
  std::ranges::stable_sort(names, {}, [&](const std::string& name) {
    const std::string stem = lowerAscii(baseName(name));
    const auto shared = std::ranges::mismatch(stem, wanted).in1 - stem.begin();
    return std::tuple(!wanted.starts_with(stem), -shared, stem.size());
  });
  // An atlas of the skeleton's own name is the one, even if it turns out to lack regions.
  if (!names.empty() && lowerAscii(baseName(names[0])) == wanted) names.resize(1);
  for (std::string& name : names) name = path::join(folder, name);
  return names;
}

void measurePages(Atlas& atlas, const FileSource& files) {
  for (AtlasPage& page : atlas.pages) {
    if (page.size.x != 0) continue;
    const Result<Bytes> image = files.read(page.path);
    const std::optional<IVec2> size = image ? imageSize(*image) : std::nullopt;
    if (size && std::min(size->x, size->y) > 0 && std::max(size->x, size->y) <= static_cast<int>(limits::kImageSide)) {
      page.size = *size;
      continue;
    }
    const std::string why = image ? fmt::format("{} is no PNG, JPEG or WebP within the limit of {} pixels a side",
                                                page.path, limits::kImageSide)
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
