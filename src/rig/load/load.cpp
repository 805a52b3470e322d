// From files to a Rig: choosing the reader, finding the atlas and joining the two.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"
#include "butai/json/internal/reader.hpp"
#include "rig/compile/compiled.hpp"
#include "rig/load/atlas_choice.hpp"
#include "rig/load/atlas_files.hpp"
#include "rig/load/readers.hpp"
#include "rig/load/regions.hpp"

namespace butai::rig {
namespace {

const FileSource& sourceOf(const RigOptions& options) {
  return options.files != nullptr ? *options.files : diskFiles();
}

UnboundRig readSkeleton(ByteView content, std::string_view name, const RigOptions& options) {
  if (!(options.scale > 0) || !std::isnormal(options.scale)) {
    refuse(fmt::format("the load scale is {}, and must be above 0", fmt::to_string(options.scale)),
           ErrorCode::InvalidArgument);
  }
  if (content.size() > limits::kFileBytes) {
    refuse(fmt::format("larger than the limit of {} MiB", limits::kFileBytes >> 20), ErrorCode::LimitExceeded);
  }
  // A binary file's hash may begin with a brace, so it is tested for first.
  const std::optional<BinaryHeader> header = findBinaryHeader(content);
  if (!header && !json::looksLikeObject(asText(content))) {
    refuse(content.empty() ? "the file is empty" : "not a Spine skeleton: it is neither JSON nor a binary export");
  }
  UnboundRig rig = header ? readBinary(content, *header, options.scale) : readJson(asText(content), options.scale);
  rig.data->path = name;
  return rig;
}

void measureRegions(RigData& rig) {
  for (std::size_t i = 0; i < rig.attachments.size(); ++i) {
    const Attachment& attachment = rig.attachments[i];
    if (attachment.kind != AttachmentKind::Region) continue;
    float& reach = rig.bones[rig.slots[rig.attachmentInfos[i].slot].bone].reach;
    for (const Frame& frame : std::span(rig.frames).subspan(attachment.firstFrame, attachment.storedFrames)) {
      for (std::size_t at = 0; at < kBlockFloats; at += 2) {
        const Vec2 corner = {frame.corners[at], frame.corners[at + 1]};
        reach = std::max(reach, std::sqrt((corner.x * corner.x) + (corner.y * corner.y)));
      }
    }
  }
}

void warnOfUnknownSetupAttachments(RigData& rig) {
  std::vector<bool> filled(rig.placeholders.size());
  for (const Skin& skin : rig.skins) {
    for (const Skin::Entry& entry : skin.entries) filled[entry.placeholder] = true;
  }
  for (std::size_t slot = 0; slot < rig.slots.size(); ++slot) {
    const std::int32_t placeholder = rig.slots[slot].setupPlaceholder;
    if (placeholder == kNone || filled[placeholder]) continue;
    rig.warnings.push_back(
        {.code = ErrorCode::UnknownName,
         .place = fmt::format("slot \"{}\"", rig.slotInfos[slot].name),
         .cause = fmt::format("no skin has its setup attachment \"{}\"", rig.placeholders[placeholder].key)});
  }
}

/// Binds a rig to its atlas for good.
std::shared_ptr<const RigData> complete(UnboundRig unbound, const Atlas& atlas, std::string_view atlasPath,
                                        const RigOptions& options) {
  RigData& rig = *unbound.data;
  if (const std::vector<std::string> missing = bindRegions(unbound, atlas); !missing.empty()) {
    Error error{
        .code = ErrorCode::NotFound,
        .file = std::string(atlasPath),
        .cause = fmt::format("lacks {} region{} that {} uses: \"{}\"", missing.size(), missing.size() == 1 ? "" : "s",
                             path::fileName(rig.path), fmt::join(missing, "\", \""))};
    if (!options.allowMissingRegions) {
      error.remedy = "export the skeleton and the atlas together, or allow missing regions to get placeholders";
      throw Failure(std::move(error));
    }
    rig.warnings.push_back(std::move(error));
  }
  for (AtlasPage& page : std::span(rig.pages).first(atlas.pages.size())) {
    if (page.size.x <= 0 || page.size.y <= 0) refuse(fmt::format("atlas page \"{}\" has no size", page.name));
    if (options.premultiplied) page.premultiplied = options.premultiplied;
  }
  warnOfUnknownSetupAttachments(rig);
  for (Error& warning : rig.warnings) {
    if (warning.file.empty()) warning.file = rig.path;
  }
  measureRegions(rig);
  rig.atlasPath = atlasPath;
  rig.onMisuse = options.onMisuse;
  rig.portable = options.portable;
  rig.compiled = std::make_unique<Compiled>(rig);
  return std::move(unbound.data);
}

std::shared_ptr<const RigData> completeFromNeighbours(UnboundRig rig, const RigOptions& options) {
  const FileSource& files = sourceOf(options);
  if (!options.atlas.empty())
    return complete(std::move(rig), valueOrThrow(Atlas::load(options.atlas, files)), options.atlas, options);
  const ChosenAtlas chosen = chooseAtlas(rig, files, [&](const std::string& other) -> std::optional<UnboundRig> {
    Result<UnboundRig> read = guarded(other, [&] { return readSkeleton(valueOrThrow(files.read(other)), other, {}); });
    return read ? std::optional(std::move(*read)) : std::nullopt;
  });
  return complete(std::move(rig), chosen.atlas, chosen.path, options);
}

}  // namespace
}  // namespace butai::rig

namespace butai {

Result<Rig> Rig::load(std::string_view path, const RigOptions& options) {
  return guarded(path, [&] {
    const Bytes content = valueOrThrow(readInAnyCase(rig::sourceOf(options), path));
    return Rig(rig::completeFromNeighbours(rig::readSkeleton(content, path, options), options));
  });
}

Result<Rig> Rig::fromMemory(ByteView skeleton, std::string_view atlasText, const RigOptions& options,
                            std::string_view name) {
  const std::string atlasName = options.atlas.empty() ? "atlas" : options.atlas;
  return guarded(atlasName, [&] {
    Atlas atlas = valueOrThrow(Atlas::parse(atlasText, atlasName));
    rig::measurePages(atlas, rig::sourceOf(options));
    return valueOrThrow(fromMemory(skeleton, atlas, options, name));
  });
}

Result<Rig> Rig::fromMemory(ByteView skeleton, const Atlas& atlas, const RigOptions& options, std::string_view name) {
  return guarded(name, [&] {
    const std::string_view atlasName = options.atlas.empty() ? std::string_view("atlas") : options.atlas;
    return Rig(rig::complete(rig::readSkeleton(skeleton, name, options), atlas, atlasName, options));
  });
}

bool Rig::recognizes(ByteView content) {
  if (rig::findBinaryHeader(content)) return true;
  if (!json::looksLikeObject(asText(content))) return false;
  const std::string text = uncheckedText(asText(content));
  const auto has = [&](std::string_view key, std::string_view start) { return json::mentionsKey(text, key, start); };
  if (has("skeleton", "{") && (has("spine", "\"") || has("hash", "\""))) return true;
  return has("bones", "[") && !has("meshes", "[") && !has("mesh", "[") && !has("nodes", "[");
}

}  // namespace butai
