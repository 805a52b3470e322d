#include "rig/load/json_reader.hpp"

namespace butai::rig {
namespace {

constexpr std::array<std::string_view, kPropertyCount> kPropertyWords = {"rotate", "x",      "y",
                                                                         "scaleX", "scaleY", "shearY"};

Property propertyNamed(std::string_view word, const json::Value& where) {
  return static_cast<Property>(wordIndex(word, kPropertyWords, where));
}

ScaleYMode readScaleYMode(const JsonFile& file, const json::Value& source) {
  if (file.version < k43) return source["uniform"].flag(false) ? ScaleYMode::Uniform : ScaleYMode::None;
  return readChoice<ScaleYMode>(source["scaleY"], {"none", "uniform", "volume"});
}

void readJsonIk(const JsonFile& file, const json::Value& source, ConstraintDraft& draft) {
  draft.constraint.spec = IkSpec{readScaleYMode(file, source)};
  draft.constraint.target = static_cast<std::int32_t>(file.bone(source["target"]));
  const std::int32_t flags = readIkFlags(source);
  draft.values = {source["mix"].number(1), source["softness"].number(0), (flags & kIkBendNegative) != 0 ? -1.0F : 1.0F,
                  static_cast<float>(flags & ~kIkBendNegative)};
}

void readMappedMixes(const json::Value& source, const TransformSpec& transform, std::span<float> mixes) {
  constexpr std::array<std::string_view, kPropertyCount> kKeys = {"mixRotate", "mixX",      "mixY",
                                                                  "mixScaleX", "mixScaleY", "mixShearY"};
  std::array<bool, kPropertyCount> written = {};
  for (const TransformSpec::Mapping& mapping : transform.mappings) written[static_cast<std::size_t>(mapping.to)] = true;
  for (std::size_t i = 0; i < kPropertyCount; ++i) {
    const auto property = static_cast<Property>(i);
    const bool followsX = property == Property::Y || property == Property::ScaleY;
    mixes[i] = written[i] ? source[kKeys[i]].number(followsX ? mixes[i - 1] : 1) : 0;
  }
}

void readJsonTransform(const JsonFile& file, const json::Value& source, ConstraintDraft& draft) {
  TransformSpec& transform = draft.constraint.spec.emplace<TransformSpec>();
  for (std::size_t i = 0; i < kPropertyCount; ++i) {
    transform.offsets[i] = source[i == 0 ? "rotation" : kPropertyWords[i]].number(0);
  }
  const std::span<float> mixes = std::span(draft.values).first(kPropertyCount);
  draft.constraint.target = static_cast<std::int32_t>(file.bone(source[file.version < k43 ? "target" : "source"]));
  if (file.version < k43) {
    transform.localSource = transform.localTarget = file.version >= k36 && source["local"].flag(false);
    transform.additive = file.version >= k36 && source["relative"].flag(false);
    file.readMixes(source, mixes);
    // The first transform constraints could only move a bone.
    if (file.version <= k31) draft.values = {0, mixes[1], mixes[2]};
    return;
  }
  transform.localSource = source["localSource"].flag(false);
  transform.localTarget = source["localTarget"].flag(false);
  transform.additive = source["additive"].flag(false);
  transform.clamp = source["clamp"].flag(false);
  for (const auto [fromWord, input] : source["properties"].members()) {
    bool first = true;
    for (const auto [toWord, output] : input["to"].members()) {
      transform.mappings.push_back({propertyNamed(fromWord, input), propertyNamed(toWord, output),
                                    input["offset"].number(0), output["offset"].number(0), output["max"].number(1),
                                    output["scale"].number(1), std::exchange(first, false)});
    }
  }
  readMappedMixes(source, transform, mixes);
}

void readJsonPath(const JsonFile& file, const json::Value& source, ConstraintDraft& draft) {
  draft.constraint.spec = PathSpec{
      .percentPosition = readChoice<bool>(source["positionMode"], {"fixed", "percent"}, true),
      .spacing = readChoice<PathSpec::Spacing>(source["spacingMode"], {"length", "fixed", "percent", "proportional"}),
      .rotate = readChoice<PathSpec::Rotate>(source["rotateMode"], {"tangent", "chain", "chainScale"}),
      .rotationOffset = source["rotation"].number(0)};
  draft.constraint.target = static_cast<std::int32_t>(file.slot(source[file.version < k43 ? "target" : "slot"]));
  file.readMixes(source, std::span(draft.values).first(3));
  draft.values[kPathPosition] = source["position"].number(0);
  draft.values[kPathSpacing] = source["spacing"].number(0);
}

void readJsonPhysics(const JsonFile& file, const json::Value& source, ConstraintDraft& draft) {
  PhysicsSpec physics{.x = source["x"].number(0),
                      .y = source["y"].number(0),
                      .rotate = source["rotate"].number(0),
                      .scaleX = source["scaleX"].number(0),
                      .shearX = source["shearX"].number(0),
                      .limit = source["limit"].number(5000),
                      .fps = source["fps"].integer(60),
                      .scaleY = readScaleYMode(file, source)};
  int bit = 0;
  for (const std::string_view key :
       {"inertiaGlobal", "strengthGlobal", "dampingGlobal", "massGlobal", "windGlobal", "gravityGlobal", "mixGlobal"}) {
    physics.globals |= static_cast<std::uint8_t>((source[key].flag(false) ? 1 : 0) << bit++);
  }
  draft.constraint.spec = physics;
  draft.constraint.bones = {file.bone(source["bone"])};
  const bool softDefaults = file.version >= k43;
  draft.values = {source["inertia"].number(softDefaults ? 0.5F : 1),
                  source["strength"].number(100),
                  source["damping"].number(softDefaults ? 0.85F : 1),
                  source["mass"].number(1),
                  source["wind"].number(0),
                  source["gravity"].number(0),
                  source["mix"].number(1)};
}

void readJsonSlider(const JsonFile& file, const json::Value& source, ConstraintDraft& draft) {
  SliderSpec slider{.loop = source["loop"].flag(false), .additive = source["additive"].flag(false)};
  draft.values = {source["time"].number(0), source["mix"].number(1)};
  if (const json::Value bone = source["bone"]) {
    draft.constraint.target = static_cast<std::int32_t>(file.bone(bone));
    slider.local = source["local"].flag(false);
    slider.property = propertyNamed(source["property"].text(), source["property"]);
    slider.from = source["from"].number(0);
    slider.to = source["to"].number(0);
    slider.scale = source["scale"].number(1);
  }
  draft.constraint.spec = slider;
}

void readJsonConstraint(JsonFile& file, std::size_t kind, const json::Value& source) {
  constexpr std::array kReaders = {readJsonIk, readJsonTransform, readJsonPath, readJsonPhysics, readJsonSlider};
  file.at = source;
  ConstraintDraft draft{.name = source["name"].text(), .order = source["order"].integer(0)};
  draft.constraint.needsSkin = source["skin"].flag(false);
  if (static_cast<ConstraintKind>(kind) <= ConstraintKind::Path) {
    const json::Value bones = eitherMember(source, "bones", "bone");
    draft.constraint.bones = bones.isText() ? std::vector{file.bone(bones)} : file.boneList(bones);
  }
  kReaders[kind](file, source, draft);
  file.builder.addConstraint(std::move(draft));
}

}  // namespace

void readJsonConstraints(JsonFile& file, const json::Value& root) {
  // A file that states its version leaves out an order of 0. One that does not may have no order at all.
  bool orderIsGiven = file.statesVersion || file.version >= k43;
  if (file.version >= k43) {
    for (const json::Value source : root["constraints"].elements()) {
      readJsonConstraint(file, wordIndex(source["type"].text(), kConstraintWords, source["type"]), source);
    }
  } else {
    for (std::size_t kind = 0; kind < static_cast<std::size_t>(ConstraintKind::Slider); ++kind) {
      for (const json::Value source : root[kConstraintWords[kind]].elements()) {
        readJsonConstraint(file, kind, source);
        orderIsGiven = orderIsGiven || source["order"];
      }
    }
  }
  file.builder.finishConstraints(orderIsGiven && file.version >= k35);
}

void readJsonSliderAnimations(JsonFile& file, const json::Value& root) {
  for (std::size_t i = 0; i < file.rig.constraints.size(); ++i) {
    if (auto* slider = std::get_if<SliderSpec>(&file.rig.constraints[i].spec)) {
      slider->animation = static_cast<std::int32_t>(file.animation(root["constraints"].elements()[i]["animation"]));
    }
  }
}

}  // namespace butai::rig
