#include "rig/load/animation_builder.hpp"
#include "rig/load/binary_reader.hpp"

namespace butai::rig {
namespace {

class BinaryAnimationReader {
 public:
  explicit BinaryAnimationReader(BinaryFile& file)
      : file_(file), in_(file.in), out_(file.builder), modern_(file.version >= k40) {}

  void read() {
    const std::string_view name = in_.text();
    if (modern_) in_.varint();  // A hint of the number of timelines.
    if (file_.version >= k33) {
      repeat([&] { slotTimelines(); });
      repeat([&] { boneTimelines(); });
    } else {
      repeat([&] { earlyTimelines(file_.slot(), false); });
      repeat([&] { earlyTimelines(file_.bone(), true); });
    }
    repeat([&] { timeline(Keyed::Ik, constraint(ConstraintKind::Ik)); });
    if (file_.version >= k32) repeat([&] { timeline(Keyed::Transform, constraint(ConstraintKind::Transform)); });
    if (file_.version >= k33) {
      repeat([&] { typedTimelines(constraint(ConstraintKind::Path), Keyed::PathPosition, 3); });
    }
    if (file_.version >= k42) repeat([&] { physicsTimelines(); });
    if (file_.version >= k43) repeat([&] { typedTimelines(constraint(ConstraintKind::Slider), Keyed::SliderTime, 2); });
    repeat([&] { attachmentTimelines(); });
    out_.beginTimeline(Keyed::DrawOrder);
    repeat([&] { orderKey(); });
    if (file_.version >= k43) repeat([&] { folder(); });
    out_.beginTimeline(Keyed::Event);
    repeat([&] { eventKey(); });
    if (file_.version >= k43) file_.skipNonessential(sizeof(Rgba8));
    out_.finishAnimation(name);
  }

 private:
  template <class Read>
  void repeat(const Read& readOne) {
    for (std::uint32_t n = in_.count(); n > 0; --n) readOne();
  }

  std::int32_t constraint(ConstraintKind kind) {
    return static_cast<std::int32_t>(file_.builder.constraintAt(kind, in_.varint()));
  }

  int typeNumber(std::size_t count) { return static_cast<int>(checkedIndex(in_.byte(), count, "timeline type")); }

  void typedTimelines(std::int32_t target, Keyed first, std::size_t count) {
    repeat([&] { timeline(keyedAfter(first, typeNumber(count)), target); });
  }

  void slotTimelines() {
    const auto slot = static_cast<std::int32_t>(file_.slot());
    constexpr std::array kOldTypes = {Keyed::Attachment, Keyed::Rgba, Keyed::Rgba2};
    modern_ ? typedTimelines(slot, Keyed::Attachment, 6) : repeat([&] { timeline(kOldTypes[typeNumber(3)], slot); });
  }

  void boneTimelines() {
    const auto bone = static_cast<std::int32_t>(file_.bone());
    constexpr std::array kOldTypes = {Keyed::Rotate, Keyed::Translate, Keyed::Scale, Keyed::Shear};
    modern_ ? typedTimelines(bone, Keyed::Rotate, 11) : repeat([&] { timeline(kOldTypes[typeNumber(4)], bone); });
  }

  /// Up to 3.2, the timelines of slots and bones share one range of numbers.
  void earlyTimelines(std::uint32_t target, bool ofBone) {
    using enum Keyed;
    constexpr std::array kWithoutShear = {Scale, Rotate, Translate, Attachment, Rgba, FlipX, FlipY};
    constexpr std::array kWithShear = {Rotate, Translate, Scale, Shear, Attachment, Rgba};
    repeat([&] {
      const Keyed type =
          file_.version >= k32 ? kWithShear[typeNumber(6)] : kWithoutShear[typeNumber(file_.version >= k30 ? 5 : 7)];
      if (keysBone(type) != ofBone) refuse(ofBone ? "a bone has a slot's timeline" : "a slot has a bone's timeline");
      timeline(type, static_cast<std::int32_t>(target));
    });
  }

  void physicsTimelines() {
    const std::int64_t code = in_.varint();
    const std::int32_t target =
        code == 0 ? kNone : static_cast<std::int32_t>(file_.builder.constraintAt(ConstraintKind::Physics, code - 1));
    repeat([&] {
      constexpr int kUnused = 3;
      const int type = typeNumber(9);
      if (type == kUnused) refuse("timeline type 3 does not exist for physics");
      timeline(keyedAfter(Keyed::Inertia, type < kUnused ? type : type - 1), target);
    });
  }

  void attachmentTimelines() {
    const std::uint32_t skin = in_.index(file_.rig.skins.size(), "skin");
    repeat([&] {
      const std::uint32_t slot = file_.slot();
      repeat([&] {
        const std::int32_t attachment = file_.builder.attachmentIn(skin, slot, in_.sharedText());
        const Keyed type = keyedAfter(Keyed::Deform, file_.version >= k41 ? typeNumber(2) : 0);
        timeline(type, static_cast<std::int32_t>(slot), attachment);
      });
    });
  }

  void timeline(Keyed type, std::int32_t target, std::int32_t subject = kNone) {
    out_.beginTimeline(type, target, subject);
    const std::uint32_t keyCount = in_.count();
    const bool curved = curvesPerKey(type) > 0;
    if (modern_ && curved) in_.varint();  // A hint of the number of Bezier curves.
    for (std::uint32_t key = 0; key < keyCount; ++key) {
      if (type == Keyed::Ik) {
        ikKey(key);
      } else if (type == Keyed::Deform) {
        deformKey(key);
      } else if (curved) {
        const float time = in_.number();
        out_.addKey(time, keyValues(type));
        curveBefore(key);
      } else {
        discreteKey(type, target);
      }
      if (!modern_ && curved && key + 1 < keyCount) curve(key);
    }
  }

  /// From 4.0 on, the curve of a span comes with the key that ends it.
  void curveBefore(std::uint32_t key) {
    if (modern_ && key > 0) curve(key - 1);
  }

  void curve(std::uint32_t key) {
    const std::uint32_t type = checkedIndex(in_.byte(), 3, "curve type");
    if (type == 1) out_.setStepped(key);
    if (type == 2) bezier(key);
  }

  void bezier(std::uint32_t key) {
    std::array<float, 4 * kMostChannels> storage;
    const std::span<float> handles = std::span(storage).first(out_.handleCount());
    for (float& handle : handles) handle = in_.number();
    out_.setBezier(key, handles);
  }

  KeyValues keyValues(Keyed type) {
    KeyValues values = {};
    const std::span<float> used = std::span(values).first(valuesPerKey(type));
    if (type == Keyed::Transform || type == Keyed::PathMix) {
      file_.readMixes(used);
    } else if (type >= Keyed::Rgba && type <= Keyed::Alpha) {
      for (std::size_t i = 0; i < used.size(); ++i) {
        if (!modern_ && i == 4) in_.byte();  // The dark colour had an unused first byte.
        used[i] = static_cast<float>(in_.byte()) / 255;
      }
    } else {
      for (float& value : used) value = in_.number();
    }
    return values;
  }

  void discreteKey(Keyed type, std::int32_t target) {
    const float time = in_.number();
    if (type == Keyed::Attachment) {
      const std::optional<std::string_view> key = in_.optionalSharedText();
      out_.addKey(time, {}, key ? file_.builder.placeholder(target, *key) : kNone);
    } else if (type == Keyed::Inherit) {
      out_.addKey(time, {}, BinaryFile::choice<std::int32_t>(in_.byte(), 5, "inherit mode"));
    } else if (keysFlip(type)) {
      out_.addKey(time, {}, in_.boolean() ? 1 : 0);
    } else if (type == Keyed::Sequence) {
      const std::uint32_t packed = in_.u32();
      out_.addSequenceKey(time, packed % (1U << kSequenceModeBits), packed >> kSequenceModeBits, in_.number());
    } else {
      out_.addKey(time);
    }
  }

  static std::int32_t ikFlags(bool bendPositive, bool compress, bool stretch) {
    return (bendPositive ? 0 : kIkBendNegative) | (compress ? kIkCompress : 0) | (stretch ? kIkStretch : 0);
  }

  void ikKey(std::uint32_t key) {
    if (file_.version >= k42) {
      const Flags flags = in_.flags();
      const float time = in_.number();
      out_.addKey(time, {file_.packedMix(flags[0], flags[1]), in_.numberIf(flags[2])},
                  ikFlags(flags[3], flags[4], flags[5]));
      if (key > 0 && flags[6]) out_.setStepped(key - 1);
      if (key > 0 && !flags[6] && flags[7]) bezier(key - 1);
      return;
    }
    const float time = in_.number();
    const KeyValues values = {in_.number(), in_.numberIf(file_.version >= k38)};
    curveBefore(key);
    const bool bendPositive = in_.byte() < 0x80;
    const bool compress = file_.version >= k37 && in_.boolean();
    const bool stretch = file_.version >= k37 && in_.boolean();
    out_.addKey(time, values, ikFlags(bendPositive, compress, stretch));
  }

  void deformKey(std::uint32_t key) {
    const float time = in_.number();
    curveBefore(key);
    offsets_.resize(in_.count(sizeof(float)));
    const std::int32_t at = offsets_.empty() ? 0 : in_.varint();
    for (float& offset : offsets_) offset = in_.number();
    out_.addDeformKey(time, at, offsets_);
  }

  void orderKey() {
    const float time = in_.numberIf(!file_.firstLayout);
    moves_.resize(in_.count(2));
    for (auto& [from, offset] : moves_) {
      from = in_.varint();
      offset = in_.varint();
    }
    out_.addOrderKey(in_.numberIf(file_.firstLayout, time), moves_);
  }

  void folder() {
    std::vector<std::uint16_t> slots(in_.count());
    for (std::uint16_t& slot : slots) slot = static_cast<std::uint16_t>(file_.slot());
    out_.beginFolder(std::move(slots));
    repeat([&] { orderKey(); });
  }

  void eventKey() {
    const float time = in_.number();
    const std::uint32_t index = in_.index(file_.rig.eventInfos.size(), "event");
    EventInfo event = file_.rig.eventInfos[index];
    event.intValue = in_.zigzag();
    event.floatValue = in_.number();
    if (file_.version >= k42 || in_.boolean()) {
      if (const std::optional<std::string_view> own = in_.optionalText()) event.stringValue = *own;
    }
    if (file_.eventHasAudio[index]) {
      event.volume = in_.number();
      event.balance = in_.number();
    }
    out_.addEventKey(time, std::move(event));
  }

  BinaryFile& file_;
  ByteStream& in_;
  AnimationBuilder out_;
  bool modern_;
  std::vector<float> offsets_;
  std::vector<std::pair<std::int64_t, std::int64_t>> moves_;
};

}  // namespace

void readBinaryAnimations(BinaryFile& file) {
  BinaryAnimationReader reader(file);
  for (std::uint32_t n = file.in.count(); n > 0; --n) reader.read();
}

}  // namespace butai::rig
