#include "rig/load/binary_reader.hpp"

#include <charconv>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "rig/load/readers.hpp"

namespace butai::rig {
namespace {

void readHeader(BinaryFile& file) {
  ByteStream& in = file.in;
  in.take((file.version >= k38 ? 4 : 2) * sizeof(float));  // The setup pose's bounds.
  if (file.version >= k42) file.rig.referenceScale = file.builder.scaled(in.number());
  file.nonessential = in.boolean();
  if (file.nonessential) {
    if (file.version >= k35) in.take(sizeof(float));  // The editor's frame rate.
    in.text();                                        // Its image folder.
    if (file.version >= k37) in.text();               // Its audio folder.
  }
  if (file.version >= k38) in.readTextTable();
}

BoneDraft readBone(BinaryFile& file) {
  ByteStream& in = file.in;
  BoneDraft draft{.name = in.text()};
  BoneData& bone = draft.bone;
  if (!file.rig.bones.empty()) bone.parent = static_cast<std::int32_t>(in.index(file.rig.bones.size(), "parent bone"));
  BonePose& pose = draft.pose;
  pose.rotation = in.number();
  pose.position = in.pair();
  pose.scale = in.pair();
  pose.shear = in.pair();
  if (file.version < k43) bone.length = in.number();
  draft.inherit = BinaryFile::choice<Inherit>(in.byte(), 5, "inherit mode");
  if (file.version >= k43) bone.length = in.number();
  bone.needsSkin = file.version >= k38 && in.boolean();
  file.skipNonessential(sizeof(Rgba8));
  if (file.nonessential && file.version >= k42) {
    in.text();                                                   // The icon,
    in.take(file.version >= k43 ? (2 * sizeof(float)) + 1 : 1);  // its size and angle, and whether the bone shows.
  }
  return draft;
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

void readSlotsAndConstraints(BinaryFile& file) {
  using enum ConstraintKind;
  const auto readSlots = [&] {
    for (std::uint32_t n = file.in.count(); n > 0; --n) readSlot(file);
  };
  // The slots came forward when path constraints began to name them.
  if (file.version >= k33) readSlots();
  if (file.version >= k43) {
    readBinaryConstraints(file);
  } else {
    for (const auto& [kind, first] : {std::pair(Ik, k21), {Transform, k30}, {Path, k33}, {Physics, k42}}) {
      if (file.version >= first) readBinaryConstraints(file, kind);
    }
  }
  if (file.version < k33) readSlots();
  file.builder.finishConstraints(file.version >= k35);
}

void readSections(BinaryFile& file) {
  ByteStream& in = file.in;
  readHeader(file);
  for (std::uint32_t n = in.count(); n > 0; --n) {
    file.builder.addBone(file.version >= k35 ? readBone(file) : readEarlyBone(file));
  }
  readSlotsAndConstraints(file);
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

bool hasFirstLayout(Version version, std::string_view versionText) {
  if (version != k31) return version < k31;
  constexpr int kFirstChangedPatch = 5;
  int patch = kFirstChangedPatch;
  const std::string_view digits = versionText.substr(versionText.rfind('.') + 1);
  if (versionText.starts_with("3.1.")) std::from_chars(digits.data(), digits.data() + digits.size(), patch);
  return patch < kFirstChangedPatch;
}

UnboundRig readStatedVersion(ByteView content, const BinaryHeader& header, float scale) {
  const Version version = supportedVersion(header.versionText);
  if (version < k21) {
    throw Failure(
        {.code = ErrorCode::Unsupported,
         .cause = fmt::format("a binary export of Spine {}, and Butai reads those from 2.1 on", header.versionText),
         .remedy = "export it as JSON, which Butai reads from every version"});
  }
  Builder builder(version, scale);
  builder.data().versionText = header.versionText;
  builder.data().binary = true;
  ByteStream in(content);
  in.take(header.size);
  try {
    BinaryFile file{in, builder, builder.data(), version, hasFirstLayout(version, header.versionText)};
    if (file.firstLayout) in.countUtf16Units();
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

}  // namespace

UnboundRig readBinary(ByteView content, const BinaryHeader& header, float scale) {
  if (header.versionText != kEditorBuild) return readStatedVersion(content, header, scale);
  // Only the right layout ends at the last byte.
  for (const std::string_view layout : {"2.1", "3.0", "3.1.00", "3.1", "3.2", "3.4", "3.5", "3.6", "3.7", "3.8"}) {
    Result<UnboundRig> rig = guarded("", [&] { return readStatedVersion(content, {layout, header.size}, scale); });
    if (!rig) continue;
    rig->data->warnings.push_back({.cause = fmt::format("it states no version, and looks like {}", layout)});
    return std::move(*rig);
  }
  throw Failure({.code = ErrorCode::Unsupported,
                 .cause = "its version is \"Dev\", and it has the binary layout of no release",
                 .remedy = "export it again with a release of Spine"});
}

}  // namespace butai::rig
