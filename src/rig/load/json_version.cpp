// Telling the version of a JSON skeleton that states none.

#include <algorithm>
#include <set>
#include <string>

#include "rig/load/json_reader.hpp"

namespace butai::rig {
namespace {

/// The members that a file uses, each as "kind of object.member". Names that users chose are never taken for one.
class Spellings {
 public:
  explicit Spellings(const json::Value& root) {
    note("root", root);
    note("skeleton", root["skeleton"]);
    for (const json::Value bone : root["bones"].elements()) {
      note("bone", bone);
      if (bone["transform"] && !bone["inheritRotation"] && !bone["inheritScale"]) add("bone", "transform alone");
    }
    for (const json::Value slot : root["slots"].elements()) note("slot", slot);
    for (const std::string_view kind : {"ik", "transform", "path"}) {
      for (const json::Value constraint : root[kind].elements()) note("constraint", constraint);
    }
    if (const json::Value skins = root["skins"]; skins.isObject()) {
      for (const auto [name, slots] : skins.members()) noteSkin(slots);
    } else {
      for (const json::Value skin : skins.elements()) noteSkin(skin["attachments"]);
    }
    for (const auto [name, event] : root["events"].members()) note("event", event);
    for (const auto [name, animation] : root["animations"].members()) noteAnimation(animation);
  }

  [[nodiscard]] bool hasAny(std::initializer_list<std::string_view> wanted) const {
    return std::ranges::any_of(wanted, [this](std::string_view spelling) { return found_.contains(spelling); });
  }

 private:
  void add(std::string_view kind, std::string_view member) {
    found_.insert(spelling_.assign(kind).append(".").append(member));
  }

  void note(std::string_view kind, const json::Value& object) {
    for (const auto [key, value] : object.members()) {
      if (value) add(kind, key);
    }
  }

  void noteSkin(const json::Value& slots) {
    for (const auto [slot, entries] : slots.members()) {
      for (const auto [key, attachment] : entries.members()) {
        note("attachment", attachment);
        add("type", attachment["type"].text("region"));
      }
    }
  }

  void noteKeys(std::string_view timeline, const json::Value& keys) {
    if (!keys.isArray()) return;
    for (const json::Value key : keys.elements()) {
      if (!key.isObject()) continue;
      note("key", key);
      if (timeline == "rotate" && key["value"]) add("rotate", "value");
      if (key["curve"].isNumber()) add("curve", "number");
      if (key["curve"].isArray()) add("curve", "array");
    }
  }

  void noteAnimation(const json::Value& animation) {
    note("animation", animation);
    for (const std::string_view section : {"slots", "bones", "path"}) {
      for (const auto [name, timelines] : animation[section].members()) {
        note("timeline", timelines);
        for (const auto [word, keys] : timelines.members()) noteKeys(word, keys);
      }
    }
    for (const std::string_view section : {"ik", "transform"}) {
      for (const auto [name, keys] : animation[section].members()) noteKeys(section, keys);
    }
  }

  std::set<std::string, std::less<>> found_;
  std::string spelling_;
};

/// Of a file whose skins are not a list, if nothing in it came after 3.4.
Version earlyVersion(const Spellings& uses) {
  if (uses.hasAny({"skeleton.fps", "bone.shearX", "bone.shearY", "timeline.shear", "animation.deform",
                   "attachment.vertexCount", "root.transform", "root.path", "type.weightedmesh", "type.linkedmesh",
                   "type.weightedlinkedmesh"})) {
    return k34;
  }
  const bool flips = uses.hasAny({"bone.flipX", "bone.flipY", "timeline.flipX", "timeline.flipY"});
  if (!uses.hasAny({"root.skeleton"})) {
    return flips || uses.hasAny({"root.ik", "animation.ik", "slot.blend", "animation.drawOrder"}) ? k21 : k19;
  }
  return flips || uses.hasAny({"animation.ffd", "type.skinnedmesh", "slot.additive", "animation.draworder"}) ? k21
                                                                                                             : k34;
}

}  // namespace

Version inferVersion(const json::Value& root) {
  if (root["constraints"]) return k43;
  const Spellings uses(root);
  if (uses.hasAny({"root.physics", "bone.inherit", "timeline.inherit", "skeleton.referenceScale"})) return k42;
  if (uses.hasAny({"animation.attachments", "attachment.sequence"})) return k41;
  if (uses.hasAny({"rotate.value", "timeline.rgba", "constraint.mixRotate", "key.mixRotate"})) return k40;
  if (root["skins"].isArray() && !uses.hasAny({"animation.paths"})) {
    if (uses.hasAny({"curve.array"})) return k40;
    return uses.hasAny({"key.angle", "curve.number", "timeline.color", "timeline.twoColor", "constraint.rotateMix",
                        "constraint.translateMix", "key.rotateMix", "key.translateMix"})
               ? k38
               : k42;
  }
  if (uses.hasAny({"curve.number"})) return k38;
  const bool after34 =
      root["skins"].isArray() ||
      uses.hasAny({"constraint.order", "bone.transform alone", "slot.dark", "timeline.twoColor", "type.point",
                   "type.clipping", "constraint.local", "constraint.relative", "constraint.compress",
                   "constraint.stretch", "constraint.uniform", "key.compress", "key.stretch", "event.audio"});
  return after34 ? k37 : earlyVersion(uses);
}

}  // namespace butai::rig
