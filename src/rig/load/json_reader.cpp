#include "rig/load/json_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "rig/data/lookup.hpp"
#include "rig/load/readers.hpp"

namespace butai::rig {
namespace {

template <class Info>
std::uint32_t foundOrFail(std::int32_t index, std::string_view kind, std::string_view name,
                          const std::vector<Info>& known, const json::Value& where) {
  if (index != kNone) return static_cast<std::uint32_t>(index);
  const Error error = unknownNameAmong(kind, name, known);
  where.fail(error.cause, ErrorCode::Malformed, error.remedy);
}

void readBone(JsonFile& file, const json::Value& source) {
  BoneDraft draft{.name = source["name"].text(),
                  .bone = {.length = source["length"].number(0)},
                  .pose = {.position = {source["x"].number(0), source["y"].number(0)},
                           .rotation = source["rotation"].number(0),
                           .scale = {source["scaleX"].number(1), source["scaleY"].number(1)},
                           .shear = {source["shearX"].number(0), source["shearY"].number(0)}}};
  if (const json::Value parent = source["parent"]) {
    draft.bone.parent = file.rig.boneNames.find(parent.text());
    if (draft.bone.parent == kNone) {
      parent.fail(fmt::format("no earlier bone is named \"{}\"", parent.text()), ErrorCode::Malformed,
                  "a parent comes before its children, so there can be no cycle");
    }
  }
  if (file.version >= k35) {
    draft.bone.needsSkin = source["skin"].flag(false);
    draft.inherit = readInherit(eitherMember(source, "inherit", "transform"));
  } else {
    draft.inherit = inheritFromFlags(source["inheritRotation"].flag(true), source["inheritScale"].flag(true));
    draft.flipX = source["flipX"].flag(false);
    draft.flipY = source["flipY"].flag(false);
  }
  file.builder.addBone(draft);
}

void readSlot(JsonFile& file, const json::Value& source) {
  const json::Value dark = source["dark"];
  const json::Value key = source["attachment"];
  const std::string_view name = source["name"].text();
  const bool additive = file.version < k35 && source["additive"].flag(false);
  file.builder.addSlot(name, file.bone(source["bone"]), readColor(source["color"]),
                       dark ? std::optional(readColor(dark)) : std::nullopt,
                       key ? std::optional(key.text()) : std::nullopt,
                       readChoice<Blend>(source["blend"], {"normal", "additive", "multiply", "screen"},
                                         additive ? Blend::Additive : Blend::Normal));
}

void readEvent(JsonFile& file, std::string_view name, const json::Value& source) {
  file.eventNames.add(name, static_cast<std::int32_t>(file.rig.eventInfos.size()));
  file.rig.eventInfos.push_back({.name = std::string(name),
                                 .intValue = source["int"].integer(0),
                                 .floatValue = source["float"].number(0),
                                 .stringValue = std::string(source["string"].text("")),
                                 .audio = std::string(source["audio"].text("")),
                                 .volume = source["volume"].number(1),
                                 .balance = source["balance"].number(0)});
}

void readSections(JsonFile& file, const json::Value& root) {
  if (const json::Value reference = root["skeleton"]["referenceScale"]) {
    file.rig.referenceScale = file.builder.scaled(reference.number());
  }
  for (const json::Value bone : root["bones"].elements()) readBone(file, file.at = bone);
  for (const json::Value slot : root["slots"].elements()) readSlot(file, file.at = slot);
  readJsonConstraints(file, root);
  readJsonSkins(file, root["skins"]);
  for (const auto [name, event] : root["events"].members()) readEvent(file, name, event);
  readJsonAnimations(file, root["animations"]);
  readJsonSliderAnimations(file, root);
  file.at = root["bones"];
}

}  // namespace

std::uint32_t JsonFile::bone(std::string_view name, const json::Value& where) const {
  return foundOrFail(rig.boneNames.find(name), "bone", name, rig.boneInfos, where);
}

std::uint32_t JsonFile::slot(std::string_view name, const json::Value& where) const {
  return foundOrFail(rig.slotNames.find(name), "slot", name, rig.slotInfos, where);
}

std::uint32_t JsonFile::skin(std::string_view name, const json::Value& where) const {
  return foundOrFail(builder.findSkin(name), "skin", name, rig.skinInfos, where);
}

std::uint32_t JsonFile::constraint(ConstraintKind kind, std::string_view name, const json::Value& where) const {
  return foundOrFail(rig.constraintNames.find(name, static_cast<std::uint64_t>(kind)), "constraint of this kind", name,
                     rig.constraintInfos, where);
}

std::uint32_t JsonFile::animation(const json::Value& name) const {
  return foundOrFail(rig.animationNames.find(name.text()), "animation", name.text(), rig.animationInfos, name);
}

std::uint32_t JsonFile::event(const json::Value& name) const {
  return foundOrFail(eventNames.find(name.text()), "event", name.text(), rig.eventInfos, name);
}

std::vector<std::uint32_t> JsonFile::boneList(const json::Value& names) const {
  std::vector<std::uint32_t> bones;
  for (const json::Value name : names.elements()) bones.push_back(bone(name));
  return bones;
}

void JsonFile::readMixes(const json::Value& object, std::span<float> mixes) const {
  mixes[0] = eitherMember(object, "mixRotate", "rotateMix").number(1);
  mixes[1] = eitherMember(object, "mixX", "translateMix").number(1);
  mixes[2] = object["mixY"].number(mixes[1]);
  if (mixes.size() < kPropertyCount) return;
  mixes[3] = eitherMember(object, "mixScaleX", "scaleMix").number(1);
  mixes[4] = object["mixScaleY"].number(version >= k43 ? 1 : mixes[3]);
  mixes[5] = eitherMember(object, "mixShearY", "shearMix").number(1);
}

std::size_t wordIndex(std::string_view word, std::span<const std::string_view> words, const json::Value& where) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == word || (words[i].size() == word.size() && lowerAscii(words[i]) == lowerAscii(word))) return i;
  }
  where.fail(fmt::format("\"{}\" is not one of {}", word, fmt::join(words, ", ")));
}

Color readColor(const json::Value& value) {
  if (!value) return {};
  const std::optional<Color> color = Color::parse(value.text());
  if (!color) value.fail(fmt::format("\"{}\" is not a colour of the form RRGGBB or RRGGBBAA", value.text()));
  return *color;
}

Inherit readInherit(const json::Value& value) {
  if (value.text("") == "noRotation") return Inherit::NoRotationOrReflection;  // As the first 3.5 beta wrote it.
  return readChoice<Inherit>(value,
                             {"normal", "onlyTranslation", "noRotationOrReflection", "noScale", "noScaleOrReflection"});
}

std::int32_t readIkFlags(const json::Value& object) {
  return (object["bendPositive"].flag(true) ? 0 : kIkBendNegative) |
         (object["compress"].flag(false) ? kIkCompress : 0) | (object["stretch"].flag(false) ? kIkStretch : 0);
}

void readNumbers(const json::Value& array, std::vector<float>& numbers) {
  const json::Value::Elements elements = array.elements();
  numbers.resize(elements.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = elements[i].number();
}

UnboundRig readJson(std::string_view text, float scale) {
  const json::Document document(text, "");
  const json::Value root = document.root();
  if (!root["skeleton"] && !root["bones"]) refuse("not a Spine skeleton: it has neither \"skeleton\" nor \"bones\"");
  if (!root["skeleton"] && root["bones"].isObject()) {
    refuse(
        "not a skeleton but a lone animation, as the first Spine 1 exported them: put it into its skeleton's "
        "\"animations\"");
  }
  const std::string_view stated = trimmed(root["skeleton"]["spine"].text(""));
  // The editor's own builds write "Dev".
  const bool statesVersion = parseVersion(stated).has_value();
  const Version version = statesVersion ? supportedVersion(stated) : inferVersion(root);
  Builder builder(version, scale);
  builder.data().versionText =
      statesVersion ? std::string(stated) : fmt::format("{}.{}", version.majorNumber, version.minorNumber);
  if (!statesVersion) {
    builder.data().warnings.push_back({.cause = "it states no version, and looks like " + builder.data().versionText});
  }
  JsonFile file{builder, builder.data(), version, statesVersion, root["skeleton"]};
  try {
    readSections(file, root);
    return builder.finish();
  } catch (Failure& thrown) {
    if (thrown.error.place.empty()) thrown.error.place = file.at.keyPath();
    throw;
  }
}

}  // namespace butai::rig
