// The problems of a Spine skeleton.

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/path.hpp"
#include "check/checker.hpp"
#include "rig_setup.hpp"

namespace butai::tool {
namespace {

/// The work of clipping grows with the outline's vertices times those that it cuts.
constexpr std::size_t kCostlyClipWork = 2000;
constexpr std::size_t kCostlyClipOutline = 20;
constexpr int kClipSamples = 24;

struct ClipLoad {
  std::size_t vertices = 0;
  std::string animation;
};

/// Raises the load of each clipping attachment that shows in the present pose.
void weighClipping(const Puppet& puppet, std::string_view animation, std::map<std::size_t, ClipLoad>& loads) {
  const std::span<const AttachmentInfo> attachments = puppet.rig().attachments();
  std::map<std::size_t, std::size_t> clipsByOrder;
  for (std::size_t i = 0; i < puppet.rig().slots().size(); ++i) {
    const std::optional<std::size_t> shown = puppet.slot(i).attachment();
    if (shown && attachments[*shown].kind == AttachmentKind::Clipping) clipsByOrder[puppet.slot(i).order()] = *shown;
  }
  std::map<std::size_t, std::size_t> cut;
  std::set<std::uint32_t> counted;
  for (const DrawPart& part : puppet.drawList().parts) {
    const auto later = clipsByOrder.lower_bound(part.order);
    const std::optional<std::size_t> shown = puppet.slot(part.slot).attachment();
    if (!part.clipped || later == clipsByOrder.begin() || !shown || !counted.insert(part.slot).second) continue;
    cut[std::prev(later)->second] += std::max<std::size_t>(attachments[*shown].vertexCount, 4);
  }
  for (const auto& [clip, vertices] : cut) {
    if (vertices > loads[clip].vertices) loads[clip] = {vertices, std::string(animation)};
  }
}

void checkClipping(Checker& checker, const Rig& rig) {
  std::map<std::size_t, ClipLoad> loads;
  std::set<std::size_t> skins;
  for (std::size_t i = 0; i < rig.attachments().size(); ++i) {
    if (rig.attachments()[i].kind != AttachmentKind::Clipping) continue;
    loads[i] = {};
    skins.insert(rig.attachments()[i].skin);
  }
  for (const std::size_t skin : skins) {
    Puppet puppet(rig);
    puppet.setSkins({skin, rig.skins()[skin].name == "default" ? fullestSkin(rig).value_or(skin) : skin});
    puppet.resetSlots();
    puppet.pose();
    weighClipping(puppet, {}, loads);
    for (std::size_t i = 0; i < rig.animations().size(); ++i) {
      puppet.clearAll();
      puppet.resetPose();
      puppet.setPhysicsMode(PhysicsMode::Off);
      puppet.play(0, i);
      for (int sample = 0; sample <= kClipSamples; ++sample) {
        puppet.update(sample == 0 ? 0 : rig.animations()[i].duration / kClipSamples);
        weighClipping(puppet, rig.animations()[i].name, loads);
      }
    }
  }
  for (const auto& [index, load] : loads) {
    const AttachmentInfo& clip = rig.attachments()[index];
    if (clip.vertexCount < kCostlyClipOutline && clip.vertexCount * load.vertices < kCostlyClipWork) continue;
    std::string cause = fmt::format("costly clipping: \"{}\" has {} vertices", clip.name, clip.vertexCount);
    if (load.vertices > 0) cause += fmt::format(", and cuts {} vertices in each frame", load.vertices);
    if (!load.animation.empty()) cause += fmt::format(" of \"{}\"", load.animation);
    checker.warning({.file = rig.path(),
                     .place = fmt::format("slot \"{}\"", rig.slots()[clip.slot].name),
                     .cause = std::move(cause),
                     .remedy = "give it a convex outline of few vertices, and end it at an earlier slot"},
                    "costly-clipping");
  }
}

/// Looks where `Character::playEventAudio` does. A game need not play them, so a missing one is no error.
void checkEventSounds(Checker& checker, const Rig& rig) {
  const std::string beside = path::folder(rig.path());
  const std::array folders = {beside, path::join(beside, "audio"), path::join(beside, "../audio"), checker.root};
  for (const EventInfo& event : rig.events()) {
    const auto holds = [&](const std::string& folder) { return checker.files.exists(path::join(folder, event.audio)); };
    if (event.audio.empty() || std::ranges::any_of(folders, holds)) continue;
    checker.warning({.code = ErrorCode::NotFound,
                     .file = rig.path(),
                     .place = fmt::format("event \"{}\"", event.name),
                     .cause = fmt::format("its sound \"{}\" is missing", event.audio),
                     .remedy = "put it beside the skeleton, or in a folder named audio"});
  }
  checker.blameLetterCase(rig.path());
}

}  // namespace

void checkRig(Checker& checker, const std::string& path) {
  const Result<Rig> rig = Rig::load(path, {.allowMissingRegions = true, .files = &checker.files});
  checker.files.misspelt.clear();  // They are the atlas's.
  if (!checker.passes(rig)) return;
  for (const Error& warning : rig->warnings()) {
    if (warning.code == ErrorCode::NotFound && warning.file == rig->atlasPath()) {
      checker.error(warning, "missing-region");
    } else {
      checker.warning(warning);
    }
  }
  checkEventSounds(checker, *rig);
  checkClipping(checker, *rig);
  if (!rig->atlasPath().empty() && checker.firstVisit(rig->atlasPath())) checkAtlas(checker, rig->atlasPath());
}

}  // namespace butai::tool
