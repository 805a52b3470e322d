// Atlases, sets of files, and rigs made from them.

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/limits.hpp"
#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

struct AtlasObject final : ObjectOf<Kind::Atlas> {
  Atlas atlas;
  std::string name;
};

struct FilesObject final : ObjectOf<Kind::Files> {
  MemoryFiles files;
};

ByteView bytesOf(const void* content, std::uint32_t size) {
  return arrayOf(static_cast<const std::uint8_t*>(content), size, "a file's content");
}

AtlasPage& atlasPage(ButaiAtlas atlas, std::int32_t page) {
  std::vector<AtlasPage>& pages = get<AtlasObject>(atlas).atlas.pages;
  return pages[indexIn(pages.size(), page, "page")];
}

RigOptions rigOptions(std::string_view atlas, float scale, std::int32_t flags, const FileSource* files = nullptr) {
  constexpr int kBothAlphas = BUTAI_LOAD_PREMULTIPLIED | BUTAI_LOAD_STRAIGHT;
  constexpr int kAll = kBothAlphas | BUTAI_LOAD_ALLOW_MISSING_REGIONS | BUTAI_LOAD_PORTABLE;
  const int alpha = choiceOf(flags, kAll, "the load flags") & kBothAlphas;
  if (alpha == kBothAlphas) refuse(BUTAI_ERROR_INVALID_ARGUMENT, "pages cannot be both premultiplied and straight");
  return {.atlas = std::string(atlas),
          .scale = scale,
          .premultiplied = alpha != 0 ? std::optional(alpha == BUTAI_LOAD_PREMULTIPLIED) : std::nullopt,
          .allowMissingRegions = (flags & BUTAI_LOAD_ALLOW_MISSING_REGIONS) != 0,
          .files = files,
          // The C++ API tells of a misuse before it changes anything.
          .onMisuse = [](const Error& error) { throw Failure(error); },
          .portable = (flags & BUTAI_LOAD_PORTABLE) != 0};
}

ButaiRig addRig(Result<Rig> loaded) { return add(std::make_unique<RigObject>(valueOrThrow(std::move(loaded)))); }

ButaiRig loadFrom(const FileSource& files, const char* path, const char* atlasPath, float scale, std::int32_t flags) {
  return addRig(Rig::load(requiredText(path, "a path"), rigOptions(textOr(atlasPath), scale, flags, &files)));
}

}  // namespace

RigObject::RigObject(Rig loaded) : rig(std::move(loaded)) {
  for (const Error& warning : rig.warnings()) warnings.push_back(warning.message());
}

extern "C" {

ButaiAtlas butai_atlas_parse(const void* text, uint32_t size, const char* name) {
  return call([&] {
    auto object = std::make_unique<AtlasObject>();
    object->name = textOr(name, "atlas");
    object->atlas = valueOrThrow(Atlas::parse(asText(bytesOf(text, size)), object->name));
    return add(std::move(object));
  });
}

int32_t butai_atlas_page_count(ButaiAtlas atlas) {
  return call([&] { return get<AtlasObject>(atlas).atlas.pages.size(); });
}

const char* butai_atlas_page_path(ButaiAtlas atlas, int32_t page) {
  return call([&] { return atlasPage(atlas, page).path.c_str(); });
}

int32_t butai_atlas_page_size(ButaiAtlas atlas, int32_t page, int32_t size[2]) {
  return call([&] {
    const IVec2 stated = atlasPage(atlas, page).size;
    required(size, "the size") = stated.x;
    size[1] = stated.y;
  });
}

int32_t butai_atlas_set_page_size(ButaiAtlas atlas, int32_t page, int32_t width, int32_t height) {
  return call([&] {
    for (const int32_t side : {width, height}) {
      if (side < 1 || static_cast<std::size_t>(side) > limits::kImageSide) refuseValue("a page's side", side);
    }
    atlasPage(atlas, page).size = {width, height};
  });
}

ButaiRig butai_rig_from_memory(const void* skeleton, uint32_t size, const char* name, ButaiAtlas atlas, float scale,
                               int32_t flags) {
  return call([&] {
    const AtlasObject& parsed = get<AtlasObject>(atlas);
    for (const AtlasPage& page : parsed.atlas.pages) {
      if (page.size.x > 0 && page.size.y > 0) continue;
      throw Failure({.code = ErrorCode::InvalidArgument,
                     .file = parsed.name,
                     .cause = fmt::format("page \"{}\" states no size", page.name),
                     .remedy = "give its image's to butai_atlas_set_page_size"});
    }
    return addRig(Rig::fromMemory(bytesOf(skeleton, size), parsed.atlas, rigOptions(parsed.name, scale, flags),
                                  textOr(name, "skeleton")));
  });
}

ButaiFiles butai_files_create(void) {
  return call([] { return add(std::make_unique<FilesObject>()); });
}

int32_t butai_files_add(ButaiFiles files, const char* path, const void* content, uint32_t size) {
  return call([&] { get<FilesObject>(files).files.add(requiredText(path, "a path"), asText(bytesOf(content, size))); });
}

ButaiRig butai_rig_load(ButaiFiles files, const char* path, const char* atlasPath, float scale, int32_t flags) {
  return call([&] { return loadFrom(get<FilesObject>(files).files, path, atlasPath, scale, flags); });
}

ButaiRig butai_rig_load_from_disk(const char* path, const char* atlasPath, float scale, int32_t flags) {
  return call([&] { return loadFrom(diskFiles(), path, atlasPath, scale, flags); });
}

int32_t butai_is_skeleton(const void* content, uint32_t size) {
  return call([&] { return Rig::recognizes(bytesOf(content, size)); });
}

int32_t butai_rig_prepare(ButaiRig rig) {
  return call([&] { rigOf(rig).prepare(); });
}
}

}  // namespace butai::capi
