#include <algorithm>

#include <fmt/format.h>

#include "butai/core/limits.hpp"
#include "rig/load/json_reader.hpp"

namespace butai::rig {
namespace {

void readVertices(const JsonFile& file, const json::Value& source, std::int64_t count, Shape& shape) {
  if (count < 0) source.fail("the vertex count is negative");
  if (static_cast<std::size_t>(count) > limits::kAttachmentVertices) {
    source.fail(fmt::format("more vertices than the limit of {}", limits::kAttachmentVertices),
                ErrorCode::LimitExceeded);
  }
  shape.vertexCount = static_cast<std::uint32_t>(count);
  const json::Value::Elements numbers = source.required().elements();
  if (numbers.size() == 2 * std::size_t{shape.vertexCount}) {
    readNumbers(source, shape.points);
    return;
  }
  constexpr std::size_t kInfluenceNumbers = 4;
  const auto mismatch = [&] { source.fail(fmt::format("these numbers do not describe {} vertices", count)); };
  if (numbers.size() < shape.vertexCount) mismatch();
  shape.influences.reserve((numbers.size() - shape.vertexCount) / kInfluenceNumbers);
  shape.influenceEnds.resize(shape.vertexCount);
  std::size_t at = 0;
  for (std::uint32_t& end : shape.influenceEnds) {
    if (at == numbers.size()) mismatch();
    const std::int32_t pulls = numbers[at++].integer();
    if (pulls < 0 || pulls * kInfluenceNumbers > numbers.size() - at) mismatch();
    for (std::int32_t i = 0; i < pulls; ++i, at += kInfluenceNumbers) {
      shape.influences.push_back({checkedIndex(numbers[at].integer(), file.rig.bones.size(), "bone"),
                                  numbers[at + 1].number(), numbers[at + 2].number(), numbers[at + 3].number()});
    }
    end = static_cast<std::uint32_t>(shape.influences.size());
  }
  if (at != numbers.size()) mismatch();
}

void readImage(const json::Value& source, AttachmentDraft& draft) {
  draft.attachment.color = readColor(source["color"]);
  draft.image.path = source["path"].text(draft.name);
  if (const json::Value sequence = source["sequence"]) {
    draft.image.sequence = {sequence["count"].integer(), sequence["start"].integer(1), sequence["digits"].integer(0),
                            sequence["setup"].integer(0)};
  }
}

void readRegion(const json::Value& source, ImageRequest& image) {
  image.position = {source["x"].number(0), source["y"].number(0)};
  image.scale = {source["scaleX"].number(1), source["scaleY"].number(1)};
  image.size = {source["width"].number(), source["height"].number()};
  image.rotation = source["rotation"].number(0);
}

void readMesh(const JsonFile& file, const json::Value& source, std::uint32_t slot, AttachmentDraft& draft) {
  if (const json::Value parent = eitherMember(source, "source", "parent")) {
    draft.link = {.key = std::string(parent.text()),
                  .slot = file.version >= k43 && source["slot"] ? file.slot(source["slot"]) : slot,
                  .inheritsTimelines = eitherMember(source, "timelines", source["ffd"] ? "ffd" : "deform").flag(true)};
    if (const json::Value skin = source["skin"]) draft.link->skinName = skin.text();
    return;
  }
  Shape& shape = draft.shape;
  const json::Value::Elements uvs = source["uvs"].required().elements();
  if (uvs.size() % 2 != 0) source["uvs"].fail("these numbers do not come in pairs");
  readVertices(file, source["vertices"], static_cast<std::int64_t>(uvs.size() / 2), shape);
  shape.uvs.resize(shape.vertexCount);
  for (std::size_t i = 0; i < shape.uvs.size(); ++i) shape.uvs[i] = {uvs[2 * i].number(), uvs[(2 * i) + 1].number()};
  const json::Value::Elements triangles = source["triangles"].required().elements();
  shape.triangles.reserve(triangles.size());
  for (const json::Value index : triangles) {
    shape.triangles.push_back(static_cast<std::uint16_t>(checkedIndex(index.integer(), shape.vertexCount, "vertex")));
  }
}

AttachmentKind readKind(const json::Value& type) {
  constexpr auto kOtherMeshes =
      std::to_array<std::string_view>({"linkedmesh", "skinnedmesh", "weightedmesh", "weightedlinkedmesh"});
  if (type && std::ranges::find(kOtherMeshes, type.text()) != kOtherMeshes.end()) return AttachmentKind::Mesh;
  return readChoice<AttachmentKind>(type, {"region", "mesh", "boundingbox", "path", "point", "clipping"});
}

AttachmentDraft readAttachment(const JsonFile& file, std::uint32_t slot, std::string_view key,
                               const json::Value& source) {
  AttachmentDraft draft{.key = key, .name = source["name"].text(key)};
  Attachment& attachment = draft.attachment;
  attachment.kind = readKind(source["type"]);
  if (attachment.drawable()) {
    readImage(source, draft);
  } else if (attachment.kind != AttachmentKind::Point) {
    // Up to 3.2 a bounding box has no weights, and so needs no count.
    const json::Value vertices = source["vertices"], count = source["vertexCount"];
    const bool counted = count || attachment.kind != AttachmentKind::BoundingBox;
    readVertices(file, vertices, counted ? count.integer() : std::ssize(vertices.elements()) / 2, draft.shape);
  }
  switch (attachment.kind) {
    case AttachmentKind::Region:
      readRegion(source, draft.image);
      break;
    case AttachmentKind::Mesh:
      readMesh(file, source, slot, draft);
      break;
    case AttachmentKind::Path:
      attachment.closed = source["closed"].flag(false);
      attachment.constantSpeed = source["constantSpeed"].flag(true);
      readNumbers(source["lengths"].required(), draft.shape.curveLengths);
      break;
    case AttachmentKind::Point:
      attachment.point = {{source["x"].number(0), source["y"].number(0)}, source["rotation"].number(0)};
      break;
    case AttachmentKind::Clipping:
      if (source["end"]) attachment.endSlot = static_cast<std::int32_t>(file.slot(source["end"]));
      attachment.convex = source["convex"].flag(false);
      attachment.inverse = source["inverse"].flag(false);
      break;
    case AttachmentKind::BoundingBox:
      break;
  }
  return draft;
}

void readJsonEntries(JsonFile& file, const json::Value& slots) {
  for (const auto [slotName, entries] : slots.members()) {
    const std::uint32_t slot = file.slot(slotName, entries);
    for (const auto [key, source] : entries.members()) {
      file.at = source;
      file.builder.addAttachment(slot, readAttachment(file, slot, key, source));
    }
  }
}

void readListedSkin(JsonFile& file, const json::Value& source) {
  Skin& skin = file.builder.addSkin(source["name"].text());
  skin.bones = file.boneList(source["bones"]);
  for (std::size_t kind = 0; kind < kConstraintWords.size(); ++kind) {
    for (const json::Value name : source[kConstraintWords[kind]].elements()) {
      skin.constraints.push_back(file.constraint(static_cast<ConstraintKind>(kind), name.text(), name));
    }
  }
  readJsonEntries(file, source["attachments"]);
}

}  // namespace

void readJsonSkins(JsonFile& file, const json::Value& skins) {
  if (skins.isObject()) {
    for (const auto [name, slots] : skins.members()) {
      file.builder.addSkin(name);
      readJsonEntries(file, slots);
    }
  } else {
    for (const json::Value skin : skins.elements()) readListedSkin(file, skin);
  }
  file.at = skins;
  file.builder.finishSkins();
}

}  // namespace butai::rig
