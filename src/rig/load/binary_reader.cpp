#include "rig/load/binary_reader.hpp"

#include <fmt/format.h>

#include "core/failure.hpp"
#include "rig/load/readers.hpp"

namespace butai::rig {
namespace {

void readHeader(BinaryFile& file) {
  ByteStream& in = file.in;
  in.take((file.version >= k38 ? 4 : 2) * sizeof(float));  // The setup pose's bounds.
  if (file.version >= k42) file.rig.referenceScale = file.builder.scaled(in.number());
  file.nonessential = in.boolean();
  if (file.nonessential) {
    in.take(sizeof(float));              // The editor's frame rate.
    in.text();                           // Its image folder.
    if (file.version >= k37) in.text();  // Its audio folder.
  }
  if (file.version >= k38) in.readTextTable();
}

void readBone(BinaryFile& file) {
  ByteStream& in = file.in;
  const std::string_view name = in.text();
  BoneData bone;
  if (!file.rig.bones.empty()) bone.parent = static_cast<std::int32_t>(in.index(file.rig.bones.size(), "parent bone"));
  BonePose pose;
  pose.rotation = in.number();
  pose.position = in.pair();
  pose.scale = in.pair();
  pose.shear = in.pair();
  if (file.version < k43) bone.length = in.number();
  const auto inherit = BinaryFile::choice<Inherit>(in.byte(), 5, "inherit mode");
  if (file.version >= k43) bone.length = in.number();
  bone.needsSkin = file.version >= k38 && in.boolean();
  file.skipNonessential(sizeof(Rgba8));
  if (file.nonessential && file.version >= k42) {
    in.text();                                                   // The icon,
    in.take(file.version >= k43 ? (2 * sizeof(float)) + 1 : 1);  // its size and angle, and whether the bone shows.
  }
  file.builder.addBone(name, bone, pose, inherit);
}

void readSlot(BinaryFile& file) {
  ByteStream& in = file.in;
  const std::string_view name = in.text();
  const std::uint32_t bone = file.bone();
  const Color color = in.rgba();
  constexpr std::uint32_t kNoDark = 0xFFFFFFFF;
  const std::uint32_t dark = file.version >= k36 ? in.u32() : kNoDark;
  const std::optional<std::string_view> setupKey = in.optionalSharedText();
  const auto blend = BinaryFile::choice<Blend>(in.varint(), 4, "blend mode");
  if (file.version >= k42) file.skipNonessential(1);
  file.builder.addSlot(name, bone, color, dark == kNoDark ? std::nullopt : std::optional(Color::rgb(dark)), setupKey,
                       blend);
}

void readEvent(BinaryFile& file) {
  ByteStream& in = file.in;
  EventInfo event;
  event.name = file.version <= k41 ? in.sharedText() : in.text();
  event.intValue = in.zigzag();
  event.floatValue = in.number();
  event.stringValue = in.text();
  const std::optional<std::string_view> audio = file.version >= k37 ? in.optionalText() : std::nullopt;
  if (audio) {
    event.audio = *audio;
    event.volume = in.number();
    event.balance = in.number();
  }
  file.eventHasAudio.push_back(audio.has_value());
  file.rig.eventInfos.push_back(std::move(event));
}

void readSections(BinaryFile& file) {
  ByteStream& in = file.in;
  readHeader(file);
  for (std::uint32_t n = in.count(); n > 0; --n) readBone(file);
  for (std::uint32_t n = in.count(); n > 0; --n) readSlot(file);
  readBinaryConstraints(file);
  readBinarySkins(file);
  for (std::uint32_t n = in.count(); n > 0; --n) readEvent(file);
  readBinaryAnimations(file);
  for (Constraint& constraint : file.rig.constraints) {
    if (auto* slider = std::get_if<SliderSpec>(&constraint.spec)) {
      slider->animation = static_cast<std::int32_t>(in.index(file.rig.animations.size(), "animation"));
    }
  }
  if (in.remaining() != 0) refuse(fmt::format("{} bytes follow the end of the skeleton", in.remaining()));
}

}  // namespace

UnboundRig readBinary(ByteView content, const BinaryHeader& header, float scale) {
  const Version version = supportedVersion(header.versionText);
  Builder builder(version, scale);
  builder.data().versionText = header.versionText;
  builder.data().binary = true;
  ByteStream in(content);
  in.take(header.size);
  try {
    BinaryFile file{in, builder, builder.data(), version};
    readSections(file);
    return builder.finish();
  } catch (Failure& thrown) {
    thrown.error.place = fmt::format("byte {}", in.offset());
    thrown.error.remedy =
        header.versionText.ends_with("beta")
            ? fmt::format("the layout changed during the betas; export it with a release, not {}", header.versionText)
            : fmt::format("it is damaged, or not what Spine {} exported", header.versionText);
    throw;
  }
}

}  // namespace butai::rig
