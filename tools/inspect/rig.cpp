#include <array>

#include <fmt/format.h>

#include "butai/json/internal/writer.hpp"
#include "butai/rig/puppet.hpp"
#include "inspect/inspect.hpp"

namespace butai::tool {
namespace {

const char* nameOf(ConstraintKind kind) {
  return std::array{"ik", "transform", "path", "physics", "slider"}[static_cast<std::size_t>(kind)];
}

const char* nameOf(AttachmentKind kind) {
  return std::array{"region", "mesh", "boundingbox", "path", "point", "clipping"}[static_cast<std::size_t>(kind)];
}

std::string rigAsJson(const Rig& rig, const Rect& bounds) {
  json::Writer out;
  out.beginObject().member("kind", "rig").member("version", rig.version());
  out.member("format", rig.binary() ? "binary" : "json").member("atlas", rig.atlasPath());
  out.array("setupBounds", std::array{bounds.x, bounds.y, bounds.width, bounds.height});
  writeInfos(out, "pages", rig.pages(), [&](const AtlasPage& page) {
    out.member("width", page.size.x).member("height", page.size.y).key("premultiplied");
    page.premultiplied ? out.value(*page.premultiplied) : out.null();
  });
  writeInfos(out, "animations", rig.animations(),
             [&](const AnimationInfo& info) { out.member("duration", static_cast<float>(info.duration)); });
  writeInfos(out, "skins", rig.skins(), [](const SkinInfo&) {});
  writeInfos(out, "bones", rig.bones(), [&](const BoneInfo& bone) {
    if (bone.parent) out.member("parent", rig.bones()[*bone.parent].name);
  });
  writeInfos(out, "slots", rig.slots(), [&](const SlotInfo& slot) { out.member("bone", rig.bones()[slot.bone].name); });
  writeInfos(out, "constraints", rig.constraints(),
             [&](const ConstraintInfo& info) { out.member("kind", nameOf(info.kind)); });
  writeInfos(out, "attachments", rig.attachments(), [&](const AttachmentInfo& info) {
    out.member("key", info.key).member("kind", nameOf(info.kind)).member("skin", rig.skins()[info.skin].name);
    out.member("slot", rig.slots()[info.slot].name).member("vertices", info.vertexCount);
  });
  writeInfos(out, "events", rig.events(), [&](const EventInfo& event) {
    if (!event.audio.empty()) out.member("audio", event.audio);
  });
  writeWarnings(out, rig.warnings());
  return out.endObject().text() + '\n';
}

std::string rigAsText(const Rig& rig, const Rect& bounds) {
  std::string text =
      fmt::format("{}: a Spine {} rig, {}\n", rig.path(), rig.version(), rig.binary() ? "binary" : "JSON");
  if (!rig.atlasPath().empty()) text += fmt::format("atlas: {}\n", rig.atlasPath());
  text += fmt::format("{} bones, {} slots, {} attachments; {:.0f} x {:.0f} in the setup pose\n", rig.bones().size(),
                      rig.slots().size(), rig.attachments().size(), bounds.width, bounds.height);
  text += listInfos("pages", rig.pages(), [](const AtlasPage& page) {
    const char* alpha = !page.premultiplied   ? "alpha not stated"
                        : *page.premultiplied ? "premultiplied"
                                              : "straight alpha";
    return fmt::format("{} x {}, {}", page.size.x, page.size.y, alpha);
  });
  text += listInfos("animations", rig.animations(),
                    [](const AnimationInfo& info) { return fmt::format("{:.2f} s", double{info.duration}); });
  text += listInfos("skins", rig.skins(), [](const SkinInfo&) { return ""; });
  text += listInfos("constraints", rig.constraints(), [](const ConstraintInfo& info) { return nameOf(info.kind); });
  text += listInfos("events", rig.events(), [](const EventInfo& event) { return event.audio; });
  return text + warningLines(rig.warnings());
}

Result<std::string> describeRig(const InspectOptions& options) {
  return Rig::load(options.file, {.atlas = options.atlas}).map([&](const Rig& rig) {
    const Rect bounds = Puppet(rig).bounds();
    return options.json ? rigAsJson(rig, bounds) : rigAsText(rig, bounds);
  });
}

}  // namespace

InspectKind inspectRigKind() { return {"a Spine rig", byContent<Rig::recognizes>, describeRig}; }

}  // namespace butai::tool
