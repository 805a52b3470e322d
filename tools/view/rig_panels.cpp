// The panels for a rig: its tracks, slots and cost.

#include <fmt/format.h>

#include "common/translation.hpp"
#include "view/panels.hpp"
#include "view/widgets.hpp"

namespace butai::tool {
namespace {

void drawTrackSettings(const ViewerState& state, const RigPreview& rig) {
  TrackSetup& track = rig.setup().tracks[rig.track];
  TrackEntry entry = rig.character().current(static_cast<int>(rig.track));
  widgets::caption(tr("Alpha {:.2f}", track.alpha).c_str());
  if (ImGui::SliderFloat("##alpha", &track.alpha, 0, 1, "", ImGuiSliderFlags_NoInput)) {
    entry.setAlpha(track.alpha);
    rig.character().puppet().resetPose();
  }
  widgets::caption(tr("Mix {:.2f} s", track.mix).c_str());
  ImGui::SliderFloat("##mix", &track.mix, 0, 2, "", ImGuiSliderFlags_NoInput);
  ImGui::SetItemTooltip("%s", tr("How long the fade to another animation takes"));

  const float width = widgets::shareOf(2);
  const bool loopChanged = widgets::toggle(tr("Loop"), track.loop, width);
  ImGui::SameLine();
  const bool additiveChanged = widgets::toggle(tr("Additive"), track.additive, width);
  if (!loopChanged && !additiveChanged) return;
  bool& changed = loopChanged ? track.loop : track.additive;
  changed = !changed;
  const Seconds time = entry.animationTime();
  rig.startTrack(rig.track, false);
  rig.character().current(static_cast<int>(rig.track)).setAnimationTime(time);
  state.selected->needsFit = state.selected->isFitted;
}

/// The menu of what a slot can show.
void drawSwapMenu(const RigPreview& rig, std::size_t slot) {
  const std::string& name = rig.character().rig().slots()[slot].name;
  std::map<std::string, std::string>& swaps = rig.setup().swappedSlots;
  const auto swapped = swaps.find(name);
  const std::optional<std::string> chosen = swapped != swaps.end() ? std::optional(swapped->second) : std::nullopt;
  if (widgets::row(tr("(as animated)"), !chosen)) {
    swaps.erase(name);
    rig.applySkins();
  }
  for (std::size_t i = 0; const std::string& key : attachmentKeys(rig.character().puppet(), slot)) {
    const widgets::Scope scope(i++);
    if (widgets::row(key, key == chosen)) swaps[name] = key;
  }
}

}  // namespace

void drawTracks(ViewerState& state, RigPreview& rig) {
  std::vector<TrackSetup>& tracks = rig.setup().tracks;
  widgets::paragraph(tr("Track {}", rig.track));
  drawTrackSettings(state, rig);
  ImGui::SeparatorText(tr("All tracks"));
  const float width = widgets::shareOf(2);
  if (ImGui::Button(tr("Add a track"), {width, 0})) {
    rig.track = tracks.size();
    tracks.emplace_back();
  }
  ImGui::SameLine();
  ImGui::BeginDisabled(tracks.size() == 1);
  if (ImGui::Button(tr("Remove the last"), {width, 0})) {
    tracks.back().animation.clear();
    rig.startTrack(tracks.size() - 1, false);
    tracks.pop_back();
    rig.track = std::min(rig.track, tracks.size() - 1);
  }
  ImGui::EndDisabled();
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const widgets::Scope scope(i);
    const TrackSetup& track = tracks[i];
    const std::string title =
        fmt::format("{}   {}", i, track.animation.empty() ? tr("(choose at the left)") : track.animation);
    const std::string note = fmt::format("{}{:.0f}%", track.additive ? "+" : "", track.alpha * 100);
    if (widgets::row(title, i == rig.track, note)) rig.track = i;
  }
}

void drawSlots(RigPreview& rig, std::string& search, Overlays& overlays) {
  RigSetup& setup = rig.setup();
  ImGui::SetNextItemWidth(-78);
  widgets::field("##slot", tr("Search; click one to swap"), search);
  ImGui::SameLine();
  if (ImGui::Button(tr("Reset"), {-FLT_MIN, 0})) {
    setup.hiddenSlots.clear();
    setup.swappedSlots.clear();
    rig.applySkins();
  }
  const Rig& data = rig.character().rig();
  ImGui::BeginChild("slots");
  for (std::size_t i = 0; i < data.slots().size(); ++i) {
    const std::string& name = data.slots()[i].name;
    if (!widgets::matches(name, search)) continue;
    const widgets::Scope scope(i);
    if (bool visible = !setup.hiddenSlots.contains(name); widgets::tick(visible)) {
      if (setup.hiddenSlots.erase(name) == 0) setup.hiddenSlots.insert(name);
      rig.applySkins();
    }
    const std::optional<std::size_t> shown = rig.character().slot(i).attachment();
    const std::string key = shown ? data.attachments()[*shown].key : "-";
    if (widgets::row(name, setup.swappedSlots.contains(name), key != name ? key : "")) ImGui::OpenPopup("swap");
    if (ImGui::IsItemHovered()) overlays.pointedSlot = i;
    if (!ImGui::IsPopupOpen("swap")) continue;
    float width = 220;
    for (const std::string& each : attachmentKeys(rig.character().puppet(), i)) {
      width = std::max(width, widgets::widthOf(each) + 40);
    }
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, 400});
    if (!ImGui::BeginPopup("swap")) continue;
    drawSwapMenu(rig, i);
    ImGui::EndPopup();
  }
  ImGui::EndChild();
}

void drawRigCost(const RigPreview& rig) {
  const Character& character = rig.character();
  const DrawList drawn = character.puppet().drawList();
  std::size_t clipped = 0;
  for (const DrawPart& part : drawn.parts) clipped += part.clipped ? part.indexCount / 3 : 0;
  double texels = 0;
  for (const Texture& page : character.asset()->pages) texels += static_cast<double>(page.size().x) * page.size().y;
  const Rig& data = character.rig();
  widgets::figure(tr("Clipped triangles"), std::to_string(clipped));
  widgets::figure(tr("Vertices"), std::to_string(drawn.positions.size()));
  widgets::figure(tr("Bones, constraints"), fmt::format("{}, {}", data.bones().size(), data.constraints().size()));
  widgets::figure(tr("Pages"), fmt::format("{}, {:.1f} MiB", data.pages().size(), texels * 4 / (1 << 20)));
  widgets::figure(tr("Made with"), fmt::format("Spine {}", data.version()));
}

}  // namespace butai::tool
