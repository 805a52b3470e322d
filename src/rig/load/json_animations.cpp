#include <algorithm>

#include <fmt/format.h>

#include "rig/load/animation_builder.hpp"
#include "rig/load/json_reader.hpp"

namespace butai::rig {
namespace {

struct TimelineWord {
  std::string_view word;
  Keyed type;
};

constexpr auto kSlotTimelines = std::to_array<TimelineWord>({{"attachment", Keyed::Attachment},
                                                             {"rgba", Keyed::Rgba},
                                                             {"rgb", Keyed::Rgb},
                                                             {"alpha", Keyed::Alpha},
                                                             {"rgba2", Keyed::Rgba2},
                                                             {"rgb2", Keyed::Rgb2},
                                                             {"color", Keyed::Rgba},
                                                             {"twoColor", Keyed::Rgba2}});
constexpr auto kBoneTimelines = std::to_array<TimelineWord>({{"rotate", Keyed::Rotate},
                                                             {"translate", Keyed::Translate},
                                                             {"scale", Keyed::Scale},
                                                             {"shear", Keyed::Shear},
                                                             {"translatex", Keyed::TranslateX},
                                                             {"translatey", Keyed::TranslateY},
                                                             {"scalex", Keyed::ScaleX},
                                                             {"scaley", Keyed::ScaleY},
                                                             {"shearx", Keyed::ShearX},
                                                             {"sheary", Keyed::ShearY},
                                                             {"inherit", Keyed::Inherit}});
/// Before 3.5, inheritance is never keyed. Only Spine 1 and 2 have the last two.
constexpr auto kEarlyBoneTimelines = std::to_array<TimelineWord>({{"rotate", Keyed::Rotate},
                                                                  {"translate", Keyed::Translate},
                                                                  {"scale", Keyed::Scale},
                                                                  {"shear", Keyed::Shear},
                                                                  {"flipX", Keyed::FlipX},
                                                                  {"flipY", Keyed::FlipY}});

std::span<const TimelineWord> boneTimelinesOf(Version version) {
  if (version >= k35) return kBoneTimelines;
  return std::span(kEarlyBoneTimelines).first(kEarlyBoneTimelines.size() - (version >= k30 ? 2 : 0));
}

constexpr auto kPathTimelines = std::to_array<TimelineWord>(
    {{"position", Keyed::PathPosition}, {"spacing", Keyed::PathSpacing}, {"mix", Keyed::PathMix}});
constexpr auto kPhysicsTimelines = std::to_array<TimelineWord>({{"inertia", Keyed::Inertia},
                                                                {"strength", Keyed::Strength},
                                                                {"damping", Keyed::Damping},
                                                                {"mass", Keyed::Mass},
                                                                {"wind", Keyed::Wind},
                                                                {"gravity", Keyed::Gravity},
                                                                {"mix", Keyed::PhysicsMix},
                                                                {"reset", Keyed::PhysicsReset}});
constexpr auto kSliderTimelines = std::to_array<TimelineWord>({{"time", Keyed::SliderTime}, {"mix", Keyed::SliderMix}});
constexpr auto kAttachmentTimelines =
    std::to_array<TimelineWord>({{"deform", Keyed::Deform}, {"sequence", Keyed::Sequence}});

class JsonAnimationReader {
 public:
  explicit JsonAnimationReader(JsonFile& file) : file_(file), out_(file.builder) {}

  void read(std::string_view name, const json::Value& source) {
    using enum ConstraintKind;
    for (const auto [slot, set] : source["slots"].members()) timelines(set, kSlotTimelines, file_.slot(slot, set));
    for (const auto [bone, set] : source["bones"].members()) {
      timelines(set, boneTimelinesOf(file_.version), file_.bone(bone, set));
    }
    for (const auto [ik, keys] : source["ik"].members()) timeline(keys, Keyed::Ik, file_.constraint(Ik, ik, keys));
    for (const auto [transform, keys] : source["transform"].members()) {
      timeline(keys, Keyed::Transform, file_.constraint(Transform, transform, keys));
    }
    for (const auto [path, set] : eitherMember(source, "path", "paths").members()) {
      timelines(set, kPathTimelines, file_.constraint(Path, path, set));
    }
    for (const auto [physics, set] : source["physics"].members()) {
      timelines(set, kPhysicsTimelines,
                physics.empty() ? std::int64_t{kNone} : file_.constraint(Physics, physics, set));
    }
    for (const auto [slider, set] : source["slider"].members()) {
      timelines(set, kSliderTimelines, file_.constraint(Slider, slider, set));
    }
    const json::Value attachments = eitherMember(source, "attachments", "deform");
    attachmentTimelines(attachments.members().empty() ? source["ffd"] : attachments);
    timeline(eitherMember(source, "drawOrder", "draworder"), Keyed::DrawOrder, kNone);
    for (const json::Value folder : source["drawOrderFolder"].elements()) folderTimeline(folder);
    timeline(source["events"], Keyed::Event, kNone);
    out_.finishAnimation(name);
  }

 private:
  void timelines(const json::Value& set, std::span<const TimelineWord> words, std::int64_t target,
                 std::int32_t subject = kNone) {
    for (const auto [word, keys] : set.members()) {
      const auto known = std::ranges::find(words, word, &TimelineWord::word);
      if (known != words.end()) {
        timeline(keys, known->type, target, subject);
      } else if (constexpr int kMostReported = 8; unknownTimelines_++ < kMostReported) {
        file_.rig.warnings.push_back({.place = keys.keyPath(), .cause = "an unknown kind of timeline is left out"});
      }
    }
  }

  void attachmentTimelines(const json::Value& skins) {
    for (const auto [skinName, slots] : skins.members()) {
      const std::uint32_t skin = file_.skin(skinName, slots);
      for (const auto [slotName, entries] : slots.members()) {
        const std::uint32_t slot = file_.slot(slotName, entries);
        for (const auto [key, set] : entries.members()) {
          file_.at = set;
          const std::int32_t attachment = file_.builder.attachmentIn(skin, slot, key);
          set.isArray() ? timeline(set, Keyed::Deform, slot, attachment)
                        : timelines(set, kAttachmentTimelines, slot, attachment);
        }
      }
    }
  }

  void folderTimeline(const json::Value& folder) {
    file_.at = folder;
    std::vector<std::uint16_t> slots;
    NameIndex places;
    for (const json::Value name : folder["slots"].elements()) {
      places.add(name.text(), static_cast<std::int32_t>(slots.size()));
      slots.push_back(static_cast<std::uint16_t>(file_.slot(name)));
    }
    out_.beginFolder(std::move(slots));
    for (const json::Value key : folder["keys"].elements()) {
      orderKey(file_.at = key, [&](const json::Value& name) {
        const std::int32_t place = places.find(name.text());
        if (place == kNone) name.fail(fmt::format("slot \"{}\" is not in this folder", name.text()));
        return place;
      });
    }
  }

  void timeline(const json::Value& source, Keyed type, std::int64_t target, std::int32_t subject = kNone) {
    file_.at = source;
    out_.beginTimeline(type, static_cast<std::int32_t>(target), subject);
    frameTime_ = 0;
    const json::Value::Elements keys = source.elements();
    for (std::size_t i = 0; i < keys.size(); ++i) {
      file_.at = keys[i];
      addKey(keys[i], type, static_cast<std::uint32_t>(target));
      if (curvesPerKey(type) > 0 && i + 1 < keys.size()) curve(keys[i], i);
    }
  }

  void addKey(const json::Value& key, Keyed type, std::uint32_t target) {
    const float time = key["time"].number(0);
    switch (type) {
      case Keyed::Attachment:
        out_.addKey(time, {}, key["name"] ? file_.builder.placeholder(target, key["name"].text()) : kNone);
        break;
      case Keyed::Inherit:
        out_.addKey(time, {}, static_cast<std::int32_t>(readInherit(key["inherit"])));
        break;
      case Keyed::FlipX:
      case Keyed::FlipY:
        out_.addKey(time, {}, key[type == Keyed::FlipX ? "x" : "y"].flag(false) ? 1 : 0);
        break;
      case Keyed::Ik:
        out_.addKey(time, {key["mix"].number(1), key["softness"].number(0)}, readIkFlags(key));
        break;
      case Keyed::Deform:
        readNumbers(key["vertices"], numbers_);
        out_.addDeformKey(time, key["offset"].integer(0), numbers_);
        break;
      case Keyed::Sequence:
        frameTime_ = key["delay"].number(frameTime_);
        out_.addSequenceKey(time,
                            readChoice<int>(key["mode"], {"hold", "once", "loop", "pingpong", "onceReverse",
                                                          "loopReverse", "pingpongReverse"}),
                            key["index"].integer(0), frameTime_);
        break;
      case Keyed::DrawOrder:
        orderKey(key, [&](const json::Value& name) { return file_.slot(name); });
        break;
      case Keyed::Event:
        out_.addEventKey(time, eventOf(key));
        break;
      default:
        out_.addKey(time, keyValues(key, type));
    }
  }

  [[nodiscard]] KeyValues keyValues(const json::Value& key, Keyed type) const {
    using enum Keyed;
    switch (type) {
      case Rotate:
        return {eitherMember(key, "value", "angle").number(0)};
      case Translate:
      case Shear:
        return {key["x"].number(0), key["y"].number(0)};
      case Scale: {
        const float fallback = file_.version <= k37 ? 0 : 1;
        return {key["x"].number(fallback), key["y"].number(fallback)};
      }
      case ScaleX:
      case ScaleY:
      case SliderTime:
      case SliderMix:
        return {key["value"].number(1)};
      case PhysicsMix:
        return {key["value"].number(file_.version >= k43 ? 1 : 0)};
      case PathPosition:
      case PathSpacing:
        return {eitherMember(key, "value", type == PathPosition ? "position" : "spacing").number(0)};
      case Rgba:
      case Rgb: {
        const Color color = readColor(key["color"].required());
        return {color.r, color.g, color.b, color.a};
      }
      case Rgba2:
      case Rgb2: {
        const Color light = readColor(key["light"].required());
        const Color dark = readColor(key["dark"].required());
        if (type == Rgb2) return {light.r, light.g, light.b, dark.r, dark.g, dark.b};
        return {light.r, light.g, light.b, light.a, dark.r, dark.g, dark.b};
      }
      case Transform:
      case PathMix: {
        KeyValues mixes = {};
        file_.readMixes(key, std::span(mixes).first(valuesPerKey(type)));
        return mixes;
      }
      default:
        return {key["value"].number(0)};
    }
  }

  void curve(const json::Value& key, std::size_t index) {
    const json::Value source = key["curve"];
    if (!source) return;
    if (source.isText()) {
      if (readChoice<bool>(source, {"linear", "stepped"})) out_.setStepped(index);
      return;
    }
    if (source.isNumber() && file_.rig.rules.curveHandlesAreRelative) {
      numbers_ = {source.number(), key["c2"].number(0), key["c3"].number(1), key["c4"].number(1)};
    } else {
      readNumbers(source, numbers_);
    }
    const std::size_t needed = out_.handleCount();
    if (numbers_.size() < needed) source.fail(fmt::format("{} numbers, where {} are needed", numbers_.size(), needed));
    out_.setBezier(index, std::span(numbers_).first(needed));
  }

  template <class FindPlace>
  void orderKey(const json::Value& key, const FindPlace& placeOf) {
    moves_.clear();
    for (const json::Value move : key["offsets"].elements()) {
      const std::int64_t from = placeOf(move["slot"]);
      moves_.emplace_back(from, move["offset"].integer());
    }
    out_.addOrderKey(key["time"].number(0), moves_);
  }

  [[nodiscard]] EventInfo eventOf(const json::Value& key) const {
    EventInfo event = file_.rig.eventInfos[file_.event(key["name"])];
    event.intValue = key["int"].integer(event.intValue);
    event.floatValue = key["float"].number(event.floatValue);
    if (key["string"]) event.stringValue = key["string"].text();
    event.volume = key["volume"].number(event.volume);
    event.balance = key["balance"].number(event.balance);
    return event;
  }

  JsonFile& file_;
  AnimationBuilder out_;
  float frameTime_ = 0;  ///< A sequence key with no delay has the previous key's.
  int unknownTimelines_ = 0;
  std::vector<float> numbers_;
  std::vector<std::pair<std::int64_t, std::int64_t>> moves_;
};

}  // namespace

void readJsonAnimations(JsonFile& file, const json::Value& animations) {
  JsonAnimationReader reader(file);
  for (const auto [name, source] : animations.members()) reader.read(name, source);
}

}  // namespace butai::rig
