#include "rig/load/binary_reader.hpp"

namespace butai::rig {
namespace {

enum class StoredType : std::uint8_t { Region, BoundingBox, Mesh, LinkedMesh, Path, Point, Clipping };

/// Reads one attachment. From 4.2 on, a byte of flags stands for many fields that were stored before.
class AttachmentReader {
 public:
  AttachmentReader(BinaryFile& file, std::uint32_t slot)
      : file_(file), in_(file.in), slot_(slot), flagged_(file.version >= k42) {}

  AttachmentDraft read() && {
    draft_.key = in_.sharedText();
    if (flagged_) flags_ = in_.flags();
    draft_.name = optionalName(3, draft_.key);
    switch (BinaryFile::choice<StoredType>(flagged_ ? flags_.field(0, 3) : in_.byte(), 7, "attachment type")) {
      case StoredType::Region:
        region();
        break;
      case StoredType::BoundingBox:
        polygon(AttachmentKind::BoundingBox, 4);
        break;
      case StoredType::Mesh:
        mesh();
        break;
      case StoredType::LinkedMesh:
        linkedMesh();
        break;
      case StoredType::Path:
        path();
        break;
      case StoredType::Point:
        point();
        break;
      case StoredType::Clipping:
        clipping();
        break;
    }
    return std::move(draft_);
  }

 private:
  bool flag(int bit) { return flagged_ ? flags_[bit] : in_.boolean(); }

  std::string_view optionalName(int bit, std::string_view otherwise) {
    return !flagged_ || flags_[bit] ? in_.optionalSharedText().value_or(otherwise) : otherwise;
  }

  void imagePath() { draft_.image.path = optionalName(4, draft_.name); }

  void color() {
    if (!flagged_ || flags_[5]) draft_.attachment.color = in_.rgba();
  }

  void sequence() {
    if (file_.version < k41 || !flag(6)) return;
    draft_.image.sequence = {in_.varint(), in_.varint(), in_.varint(), in_.varint()};
  }

  void vertices(std::uint32_t count, int weightedBit) {
    Shape& shape = draft_.shape;
    shape.vertexCount = count;
    if (!flag(weightedBit)) {
      shape.points.reserve((2 * std::size_t{in_.fitting(count, sizeof(Vec2))}) + kBlockFloats);
      for (std::uint32_t i = 0; i < 2 * count; ++i) shape.points.push_back(in_.number());
      return;
    }
    const std::optional<std::uint32_t> total = file_.version >= k43 ? std::optional(in_.count()) : std::nullopt;
    shape.influenceEnds.resize(count);
    shape.influences.reserve(total.value_or(2 * count));
    for (std::uint32_t& end : shape.influenceEnds) {
      for (std::uint32_t n = in_.count(); n > 0; --n) {
        shape.influences.push_back({file_.bone(), in_.number(), in_.number(), in_.number()});
      }
      end = static_cast<std::uint32_t>(shape.influences.size());
    }
    if (total && *total != count + shape.influences.size()) refuse("a weighted attachment's total is wrong");
  }

  void uvs(std::uint32_t count) {
    draft_.shape.uvs.resize(in_.fitting(count, sizeof(Vec2)));
    for (Vec2& uv : draft_.shape.uvs) uv = in_.pair();
  }

  void triangles(std::uint32_t indexCount, std::uint32_t vertexCount) {
    draft_.shape.triangles.resize(indexCount);
    for (std::uint16_t& index : draft_.shape.triangles) {
      index = static_cast<std::uint16_t>(checkedIndex(flagged_ ? in_.varint() : in_.u16(), vertexCount, "vertex"));
    }
  }

  void region() {
    ImageRequest& image = draft_.image;
    imagePath();
    if (flagged_) color(), sequence();
    image.rotation = in_.numberIf(!flagged_ || flags_[7]);
    image.position = in_.pair();
    image.scale = in_.pair();
    image.size = in_.pair();
    if (!flagged_) color(), sequence();
  }

  void mesh() {
    draft_.attachment.kind = AttachmentKind::Mesh;
    imagePath();
    color();
    if (flagged_) {
      sequence();
      const std::int64_t hull = in_.varint();
      const std::uint32_t count = in_.count();
      const std::int64_t triangleCount = (2 * std::int64_t{count}) - hull - 2;
      if (hull < 0 || hull > count || triangleCount < 0) refuse("a mesh's hull does not fit its vertices");
      vertices(count, 7);
      uvs(count);
      triangles(in_.fitting(3 * triangleCount, 1), count);
    } else {
      const std::uint32_t count = in_.count();
      uvs(count);
      triangles(in_.count(2), count);
      vertices(count, 7);
      in_.varint();  // The hull.
      sequence();
    }
    // The slots of its linked meshes, which the builder finds from the links.
    for (std::uint32_t n = file_.version >= k43 ? in_.count() : 0; n > 0; --n) file_.slot();
    for (std::uint32_t edges = file_.nonessential ? in_.count() : 0; edges > 0; --edges) {
      flagged_ ? in_.varint() : in_.u16();
    }
    file_.skipNonessential(sizeof(Vec2));
  }

  void linkedMesh() {
    draft_.attachment.kind = AttachmentKind::Mesh;
    AttachmentDraft::Link link{.slot = slot_};
    imagePath();
    color();
    if (flagged_) {
      sequence();
      if (file_.version >= k43) link.slot = file_.slot();
      link.skin = static_cast<std::int32_t>(in_.index(std::numeric_limits<std::int32_t>::max(), "skin"));
    } else if (const std::optional<std::string_view> skin = in_.optionalSharedText()) {
      link.skinName = *skin;
    }
    link.key = in_.sharedText();
    link.inheritsTimelines = flag(7);
    if (!flagged_) sequence();
    file_.skipNonessential(sizeof(Vec2));
    draft_.link = std::move(link);
  }

  void polygon(AttachmentKind kind, int weightedBit) {
    draft_.attachment.kind = kind;
    vertices(in_.count(), weightedBit);
    if (kind == AttachmentKind::Path) {
      draft_.shape.curveLengths.resize(draft_.shape.vertexCount / 3);
      for (float& length : draft_.shape.curveLengths) length = in_.number();
    }
    file_.skipNonessential(sizeof(Rgba8));
  }

  void path() {
    draft_.attachment.closed = flag(4);
    draft_.attachment.constantSpeed = flag(5);
    polygon(AttachmentKind::Path, 6);
  }

  void point() {
    draft_.attachment.kind = AttachmentKind::Point;
    draft_.attachment.point.rotation = in_.number();
    draft_.attachment.point.position = in_.pair();
    file_.skipNonessential(sizeof(Rgba8));
  }

  void clipping() {
    draft_.attachment.endSlot = static_cast<std::int32_t>(file_.slot());
    draft_.attachment.convex = file_.version >= k43 && flags_[5];
    draft_.attachment.inverse = file_.version >= k43 && flags_[6];
    polygon(AttachmentKind::Clipping, 4);
  }

  BinaryFile& file_;
  ByteStream& in_;
  std::uint32_t slot_;
  bool flagged_;
  Flags flags_;
  AttachmentDraft draft_;
};

void readEntries(BinaryFile& file, std::uint32_t slotCount) {
  for (; slotCount > 0; --slotCount) {
    const std::uint32_t slot = file.slot();
    for (std::uint32_t n = file.in.count(); n > 0; --n) {
      file.builder.addAttachment(
          slot, file.version <= k32 ? readEarlyAttachment(file, slot) : AttachmentReader(file, slot).read());
    }
  }
}

void readNamedSkin(BinaryFile& file) {
  using enum ConstraintKind;
  ByteStream& in = file.in;
  Skin& skin = file.builder.addSkin(file.version <= k41 ? in.sharedText() : in.text());
  if (file.version >= k42) file.skipNonessential(sizeof(Rgba8));
  if (file.version >= k38) skin.bones = file.boneList();
  if (file.version >= k43) {
    skin.constraints.resize(in.count());
    for (std::uint32_t& constraint : skin.constraints) constraint = in.index(file.rig.constraints.size(), "constraint");
  } else if (file.version >= k38) {
    for (const ConstraintKind kind : {Ik, Transform, Path, Physics}) {
      for (std::uint32_t n = kind != Physics || file.version >= k42 ? in.count() : 0; n > 0; --n) {
        skin.constraints.push_back(file.builder.constraintAt(kind, in.varint()));
      }
    }
  }
  readEntries(file, in.count());
}

}  // namespace

void readBinarySkins(BinaryFile& file) {
  if (const std::uint32_t slotCount = file.in.count(); slotCount > 0) {
    file.builder.addSkin("default");
    readEntries(file, slotCount);
  }
  for (std::uint32_t n = file.in.count(); n > 0; --n) readNamedSkin(file);
  file.builder.finishSkins();
}

}  // namespace butai::rig
