#include <utility>

#include "rig/load/binary_reader.hpp"

namespace butai::rig {
namespace {

void setIkFlags(ConstraintDraft& draft, bool bendPositive, bool compress, bool stretch) {
  draft.values[kIkBend] = bendPositive ? 1 : -1;
  draft.values[kIkStretchFlags] = static_cast<float>((compress ? kIkCompress : 0) | (stretch ? kIkStretch : 0));
}

Property readProperty(ByteStream& in) { return BinaryFile::choice<Property>(in.byte(), kPropertyCount, "property"); }

void readIk(BinaryFile& file, ConstraintDraft& draft) {
  ByteStream& in = file.in;
  IkSpec& ik = draft.constraint.spec.emplace<IkSpec>();
  if (file.version <= k41) {
    draft.values[kIkMix] = in.number();
    draft.values[kIkSoftness] = in.numberIf(file.version >= k38);
    const bool bendPositive = in.byte() < 0x80;
    const bool compress = file.version >= k37 && in.boolean();
    const bool stretch = file.version >= k37 && in.boolean();
    if (file.version >= k37 && in.boolean()) ik.scaleY = ScaleYMode::Uniform;
    setIkFlags(draft, bendPositive, compress, stretch);
    return;
  }
  const Flags flags = in.flags();
  draft.constraint.needsSkin = flags[0];
  if (file.version == k42) {
    setIkFlags(draft, flags[1], flags[2], flags[3]);
    if (flags[4]) ik.scaleY = ScaleYMode::Uniform;
  } else {
    setIkFlags(draft, !flags[2], flags[3], flags[4]);
    if (flags[1]) ik.scaleY = BinaryFile::choice<ScaleYMode>(in.byte(), 3, "scale mode");
  }
  draft.values[kIkMix] = file.packedMix(flags[5], flags[6]);
  draft.values[kIkSoftness] = in.numberIf(flags[7]);
}

/// Reads a number for each set bit, from `firstBit` on.
void readFlaggedNumbers(ByteStream& in, Flags flags, int firstBit, std::span<float> numbers) {
  for (float& number : numbers) number = in.numberIf(flags[firstBit++]);
}

void readMappings(ByteStream& in, int inputs, TransformSpec& transform) {
  for (; inputs > 0; --inputs) {
    TransformSpec::Mapping mapping{.from = readProperty(in)};
    mapping.fromOffset = in.number();
    for (int outputs = in.byte(); outputs > 0; --outputs) {
      mapping.to = readProperty(in);
      mapping.toOffset = in.number();
      mapping.toMax = in.number();
      mapping.scale = in.number();
      transform.mappings.push_back(mapping);
      mapping.readsInput = false;
    }
  }
}

void readTransform(BinaryFile& file, ConstraintDraft& draft) {
  ByteStream& in = file.in;
  TransformSpec& transform = draft.constraint.spec.emplace<TransformSpec>();
  const std::span<float> mixes = std::span(draft.values).first(kPropertyCount);
  const std::span<float> offsets = transform.offsets;
  if (file.version <= k31) {
    // The first transform constraints could only move a bone.
    mixes[1] = mixes[2] = in.number();
    for (float& offset : offsets.subspan(1, 2)) offset = in.number();
    return;
  }
  if (file.version <= k41) {
    transform.localSource = transform.localTarget = file.version >= k36 && in.boolean();
    transform.additive = file.version >= k36 && in.boolean();
    for (float& offset : offsets) offset = in.number();
    file.readMixes(mixes);
    return;
  }
  const Flags flags = in.flags();
  draft.constraint.needsSkin = flags[0];
  transform.localSource = flags[1];
  if (file.version == k42) {
    transform.localTarget = flags[1];
    transform.additive = flags[2];
    readFlaggedNumbers(in, flags, 3, offsets.first(kPropertyCount - 1));
    const Flags more = in.flags();
    offsets.back() = in.numberIf(more[0]);
    readFlaggedNumbers(in, more, 1, mixes);
    return;
  }
  transform.localTarget = flags[2];
  transform.additive = flags[3];
  transform.clamp = flags[4];
  readMappings(in, flags.field(5, 3), transform);
  readFlaggedNumbers(in, in.flags(), 0, offsets);
  readFlaggedNumbers(in, in.flags(), 0, mixes);
}

void readPath(BinaryFile& file, ConstraintDraft& draft) {
  ByteStream& in = file.in;
  PathSpec& path = draft.constraint.spec.emplace<PathSpec>();
  std::array<std::int32_t, 3> modes = {};
  bool hasRotation = true;
  if (file.version <= k41) {
    for (std::int32_t& mode : modes) mode = in.varint();
  } else {
    const Flags flags = in.flags();
    const int first = file.version >= k43 ? 1 : 0;
    if (file.version >= k43) draft.constraint.needsSkin = flags[0];
    modes = {flags.field(first, 1), flags.field(first + 1, 2), flags.field(first + 3, 2)};
    hasRotation = flags[7];
  }
  path.percentPosition = BinaryFile::choice<bool>(modes[0], 2, "position mode");
  path.spacing = BinaryFile::choice<PathSpec::Spacing>(modes[1], 4, "spacing mode");
  path.rotate = BinaryFile::choice<PathSpec::Rotate>(modes[2], 3, "rotate mode");
  path.rotationOffset = in.numberIf(hasRotation);
  draft.values[kPathPosition] = in.number();
  draft.values[kPathSpacing] = in.number();
  file.readMixes(std::span(draft.values).first(3));
}

void readPhysics(BinaryFile& file, ConstraintDraft& draft) {
  ByteStream& in = file.in;
  PhysicsSpec& physics = draft.constraint.spec.emplace<PhysicsSpec>();
  draft.constraint.bones = {file.bone()};
  const Flags flags = in.flags();
  draft.constraint.needsSkin = flags[0];
  physics.x = in.numberIf(flags[1]);
  physics.y = in.numberIf(flags[2]);
  physics.rotate = in.numberIf(flags[3]);
  physics.scaleX = in.numberIf(flags[4]);
  if (file.version >= k43 && physics.scaleX < 0) {
    // The scale-y mode is packed into the sign and size of this number.
    physics.scaleY = physics.scaleX < -2 ? ScaleYMode::Volume : ScaleYMode::Uniform;
    physics.scaleX = (physics.scaleX < -2 ? -2.0F : -1.0F) - physics.scaleX;
  }
  physics.shearX = in.numberIf(flags[5]);
  physics.limit = in.numberIf(flags[6], physics.limit);
  physics.fps = in.byte();
  for (const std::uint32_t value : {kInertia, kStrength, kDamping}) draft.values[value] = in.number();
  draft.values[kMass] = 1 / in.numberIf(flags[7], 1);
  for (const std::uint32_t value : {kWind, kGravity}) draft.values[value] = in.number();
  const Flags more = in.flags();
  physics.globals = more.field(0, kPhysicsValueCount);
  draft.values[kPhysicsMix] = in.numberIf(more[7], 1);
}

void readSlider(BinaryFile& file, ConstraintDraft& draft) {
  ByteStream& in = file.in;
  SliderSpec& slider = draft.constraint.spec.emplace<SliderSpec>();
  const Flags flags = in.flags();
  draft.constraint.needsSkin = flags[0];
  slider.loop = flags[1];
  slider.additive = flags[2];
  draft.values[kSliderTime] = in.numberIf(flags[3]);
  draft.values[kSliderMix] = file.packedMix(flags[4], flags[5]);
  if (!flags[6]) return;
  slider.local = flags[7];
  draft.constraint.target = static_cast<std::int32_t>(file.bone());
  slider.from = in.number();
  slider.property = readProperty(in);
  slider.to = in.number();
  slider.scale = in.number();
}

void readConstraintBody(BinaryFile& file, ConstraintKind kind, ConstraintDraft& draft) {
  if (kind <= ConstraintKind::Path) {
    const bool oneBone = kind == ConstraintKind::Transform && file.version <= k32;
    draft.constraint.bones = oneBone ? std::vector{file.bone()} : file.boneList();
    draft.constraint.target = static_cast<std::int32_t>(kind == ConstraintKind::Path ? file.slot() : file.bone());
  }
  constexpr std::array kReaders = {readIk, readTransform, readPath, readPhysics, readSlider};
  kReaders[static_cast<std::size_t>(kind)](file, draft);
  file.builder.addConstraint(std::move(draft));
}

}  // namespace

void readBinaryConstraints(BinaryFile& file, ConstraintKind kind) {
  ByteStream& in = file.in;
  for (std::uint32_t n = in.count(); n > 0; --n) {
    ConstraintDraft draft{.name = in.text()};
    if (file.version >= k35) draft.order = in.varint();
    if (file.version >= k38 && (file.version <= k41 || kind == ConstraintKind::Path)) {
      draft.constraint.needsSkin = in.boolean();
    }
    readConstraintBody(file, kind, draft);
  }
}

void readBinaryConstraints(BinaryFile& file) {
  using enum ConstraintKind;
  constexpr std::array kKinds = {Ik, Path, Transform, Physics, Slider};
  for (std::uint32_t n = file.in.count(); n > 0; --n) {
    ConstraintDraft draft{.name = file.in.text()};
    readConstraintBody(file, kKinds[checkedIndex(file.in.byte(), kKinds.size(), "constraint type")], draft);
  }
}

}  // namespace butai::rig
