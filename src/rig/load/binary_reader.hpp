#pragma once

#include "rig/load/builder.hpp"
#include "rig/load/byte_stream.hpp"

namespace butai::rig {

/// What the sections of a binary skeleton are read from and into.
struct BinaryFile {
  ByteStream& in;
  Builder& builder;
  RigData& rig;
  Version version;
  /// Up to 3.1.04: texts count UTF-16 units, every bone names a parent, and vertices come after a count of floats.
  bool firstLayout = false;
  bool nonessential = false;
  std::vector<bool> eventHasAudio;

  std::uint32_t bone() { return in.index(rig.bones.size(), "bone"); }
  std::uint32_t slot() { return in.index(rig.slots.size(), "slot"); }
  /// Passes over data that only the editor uses.
  void skipNonessential(std::size_t bytes) { in.take(nonessential ? bytes : 0); }

  std::vector<std::uint32_t> boneList() {
    std::vector<std::uint32_t> bones(in.count());
    for (std::uint32_t& index : bones) index = bone();
    return bones;
  }

  /// A mix that two bits give as 0, 1 or a stored number.
  float packedMix(bool nonzero, bool stored) { return nonzero ? in.numberIf(stored, 1) : 0; }

  /// One of the `count` values of an enumeration.
  template <class Enum>
  static Enum choice(std::int64_t value, std::size_t count, std::string_view what) {
    return static_cast<Enum>(checkedIndex(value, count, what));
  }

  /// The six mixes of a transform constraint or the three of a path constraint. Before 4.0, x and y share one.
  void readMixes(std::span<float> mixes) {
    for (std::size_t i = 0; i < mixes.size(); ++i) {
      const bool isY = i == static_cast<std::size_t>(Property::Y) || i == static_cast<std::size_t>(Property::ScaleY);
      mixes[i] = isY && version < k40 ? mixes[i - 1] : in.number();
    }
  }
};

/// The bones of versions before 3.5, and the attachments of those before 3.3.
[[nodiscard]] BoneDraft readEarlyBone(BinaryFile& file);
[[nodiscard]] AttachmentDraft readEarlyAttachment(BinaryFile& file, std::uint32_t slot);

/// The constraints of one kind, in versions that list each kind apart.
void readBinaryConstraints(BinaryFile& file, ConstraintKind kind);
/// The one list of 4.3.
void readBinaryConstraints(BinaryFile& file);
void readBinarySkins(BinaryFile& file);
void readBinaryAnimations(BinaryFile& file);

}  // namespace butai::rig
