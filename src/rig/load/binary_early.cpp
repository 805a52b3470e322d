// The parts of early binary files that share no layout with those of 3.5.

#include <algorithm>

#include "rig/load/binary_reader.hpp"

namespace butai::rig {
namespace {

enum class EarlyType : std::uint8_t { Region, BoundingBox, Mesh, WeightedMesh, LinkedMesh, WeightedLinkedMesh };

class EarlyAttachmentReader {
 public:
  explicit EarlyAttachmentReader(BinaryFile& file) : file_(file), in_(file.in) {}

  AttachmentDraft read(std::uint32_t slot) && {
    draft_.key = in_.text();
    draft_.name = in_.optionalText().value_or(draft_.key);
    const auto type = BinaryFile::choice<EarlyType>(in_.byte(), file_.version >= k31 ? 6 : 4, "attachment type");
    if (type == EarlyType::BoundingBox) {
      draft_.attachment.kind = AttachmentKind::BoundingBox;
      draft_.shape.vertexCount = pairCount();
      points();
      return std::move(draft_);
    }
    draft_.image.path = in_.optionalText().value_or(draft_.name);
    if (type == EarlyType::Region) {
      region();
    } else {
      draft_.attachment.kind = AttachmentKind::Mesh;
      type >= EarlyType::LinkedMesh ? linkedMesh(slot) : mesh(type == EarlyType::WeightedMesh);
      file_.skipNonessential(sizeof(Vec2));
    }
    return std::move(draft_);
  }

 private:
  std::uint32_t pairCount() {
    if (!file_.firstLayout) return in_.count(sizeof(Vec2));
    const std::uint32_t floats = in_.count(sizeof(float));
    if (floats % 2 != 0) refuse("an attachment's coordinates do not come in pairs");
    return floats / 2;
  }

  void points() {
    draft_.shape.points.resize(2 * std::size_t{draft_.shape.vertexCount});
    for (float& coordinate : draft_.shape.points) coordinate = in_.number();
  }

  /// Counts and bones are stored as floats too.
  std::uint32_t wholeNumberBelow(std::size_t end, std::string_view what) {
    constexpr float kBeyondAnyIndex = 1e18F;
    return checkedIndex(static_cast<std::int64_t>(std::clamp(in_.number(), -kBeyondAnyIndex, kBeyondAnyIndex)), end,
                        what);
  }

  void influences() {
    Shape& shape = draft_.shape;
    shape.influenceEnds.resize(shape.vertexCount);
    for (std::uint32_t& end : shape.influenceEnds) {
      for (std::uint32_t n = wholeNumberBelow(in_.remaining(), "the count of weights"); n > 0; --n) {
        shape.influences.push_back(
            {wholeNumberBelow(file_.rig.bones.size(), "bone"), in_.number(), in_.number(), in_.number()});
      }
      end = static_cast<std::uint32_t>(shape.influences.size());
    }
  }

  void region() {
    ImageRequest& image = draft_.image;
    if (file_.version >= k32) image.rotation = in_.number();
    image.position = in_.pair();
    image.scale = in_.pair();
    if (file_.version < k32) image.rotation = in_.number();
    image.size = in_.pair();
    draft_.attachment.color = in_.rgba();
  }

  void mesh(bool weighted) {
    Shape& shape = draft_.shape;
    if (file_.version >= k31) draft_.attachment.color = in_.rgba();
    shape.vertexCount = pairCount();
    shape.uvs.resize(shape.vertexCount);
    for (Vec2& uv : shape.uvs) uv = in_.pair();
    shape.triangles.resize(in_.count(2));
    for (std::uint16_t& index : shape.triangles) {
      index = static_cast<std::uint16_t>(checkedIndex(in_.u16(), shape.vertexCount, "vertex"));
    }
    const std::size_t floats = file_.firstLayout ? in_.count(sizeof(float)) : 0, start = in_.offset();
    weighted ? influences() : points();
    if (file_.firstLayout && in_.offset() - start != floats * sizeof(float))
      refuse("a mesh's vertices do not match its UVs");
    if (file_.version < k31) draft_.attachment.color = in_.rgba();
    in_.varint();  // The hull.
    for (std::uint32_t edges = file_.nonessential ? in_.count() : 0; edges > 0; --edges) {
      file_.firstLayout ? in_.varint() : in_.u16();
    }
  }

  void linkedMesh(std::uint32_t slot) {
    draft_.attachment.color = in_.rgba();
    AttachmentDraft::Link link{.slot = slot};
    if (const std::optional<std::string_view> skin = in_.optionalText()) link.skinName = *skin;
    link.key = in_.text();
    link.inheritsTimelines = in_.boolean();
    draft_.link = std::move(link);
  }

  BinaryFile& file_;
  ByteStream& in_;
  AttachmentDraft draft_;
};

}  // namespace

BoneDraft readEarlyBone(BinaryFile& file) {
  ByteStream& in = file.in;
  BoneDraft draft{.name = in.text()};
  const std::size_t earlier = file.rig.bones.size();
  if (file.firstLayout) {
    draft.bone.parent = static_cast<std::int32_t>(in.index(earlier + 1, "parent bone")) - 1;
  } else if (earlier > 0) {
    draft.bone.parent = static_cast<std::int32_t>(in.index(earlier, "parent bone"));
  }
  const bool hasShear = file.version >= k32;
  if (hasShear) draft.pose.rotation = in.number();
  draft.pose.position = in.pair();
  draft.pose.scale = in.pair();
  if (hasShear) {
    draft.pose.shear = in.pair();
  } else {
    draft.pose.rotation = in.number();
  }
  draft.bone.length = in.number();
  draft.flipX = file.version < k30 && in.boolean();
  draft.flipY = file.version < k30 && in.boolean();
  const bool first = in.boolean(), second = in.boolean();
  draft.inherit = hasShear ? inheritFromFlags(first, second) : inheritFromFlags(second, first);
  file.skipNonessential(sizeof(Rgba8));
  return draft;
}

AttachmentDraft readEarlyAttachment(BinaryFile& file, std::uint32_t slot) {
  return EarlyAttachmentReader(file).read(slot);
}

}  // namespace butai::rig
