#include "view/panels.hpp"

#include <fmt/format.h>

#include "common/translation.hpp"
#include "view/widgets.hpp"

namespace butai::tool {
namespace {

/// What the sections below the tabs take of the right panel.
constexpr float kBelowTabsHeight = 376;

/// Scrolls to the last row unless all of it shows.
void scrollIntoView() {
  const float top = ImGui::GetWindowPos().y;
  if (ImGui::GetItemRectMin().y < top || ImGui::GetItemRectMax().y > top + ImGui::GetWindowHeight()) {
    ImGui::SetScrollHereY();
  }
}

}  // namespace

void Panels::update() {
  export_.update(state_->log);
  files_.update();
  if (const Result<> saved = settings_.save(); !saved) state_->log.add(Log::Tone::Warning, saved.error().message());
}

Rect Panels::draw(Vec2 size) {
  const Rect left{0, 0, settings_.left.size(size), size.y};
  const Rect middle{left.width, 0, std::max(size.x - left.width - settings_.right.size(size), 1.0F),
                    std::max(size.y - settings_.bottom.size(size), 1.0F)};
  const Rect right{middle.high().x, 0, settings_.right.size(size), size.y};
  const Rect bottom{middle.x, middle.height, middle.width, settings_.bottom.size(size)};
  widgets::beginPanel("left", left);
  files_.draw();
  if (Document* document = state_->selected; document != nullptr && document->preview() != nullptr) {
    const std::size_t skins = document->rig() != nullptr ? skinRowCount(document->rig()->character().rig()) : 0;
    const float rest = ImGui::GetContentRegionAvail().y;
    drawAnimations(skins > 1 ? -std::min(widgets::listHeight(skins) + 31, rest / 2) : 0);
    if (skins > 1) drawSkins(*document);
  }
  settings_.left.update(left, size);
  ImGui::End();

  widgets::beginPanel("bottom", bottom);
  drawHints();
  drawPlayback();
  drawLog();
  settings_.bottom.update(bottom, size);
  ImGui::End();

  widgets::beginPanel("right", right);
  drawTabs(std::max(size.y - kBelowTabsHeight - 44, 240.0F));
  drawView();
  drawCost();
  settings_.right.update(right, size);
  ImGui::End();
  return middle;
}

void Panels::drawAnimations(float height) {
  const Preview& preview = *state_->selected->preview();
  const RigPreview* rig = state_->selected->rig();
  const std::vector<std::string> names = preview.animations();
  if (names.empty()) return;
  const bool isLayered = rig != nullptr && rig->setup().tracks.size() > 1;
  ImGui::SeparatorText(isLayered ? tr("Animations for track {}", rig->track).c_str() : tr("Animations"));
  if (names.size() > 12 || !animationSearch_.empty()) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    widgets::field("##animation", tr("Search"), animationSearch_);
  }
  ImGui::BeginChild("animations", {0, height}, ImGuiChildFlags_AlwaysUseWindowPadding);
  const std::string playing = preview.animation();
  const bool changedElsewhere = std::exchange(lastAnimation_, playing) != playing;
  if (widgets::row(tr("(none)"), playing.empty())) state_->play(lastAnimation_ = "");
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!widgets::matches(names[i], animationSearch_)) continue;
    const widgets::Scope scope(i);
    const std::string length =
        rig != nullptr ? tr("{:.2f} s", double{rig->character().rig().animations()[i].duration}) : "";
    if (widgets::row(names[i], names[i] == playing, length)) state_->play(lastAnimation_ = names[i]);
    if (changedElsewhere && names[i] == playing) scrollIntoView();
  }
  ImGui::EndChild();
}

void Panels::drawHints() const {
  constexpr float kSwitchWidth = 64;
  ImGui::PushFont(nullptr, 13);
  ImGui::BeginChild("hints", {-kSwitchWidth, ImGui::GetTextLineHeight()}, 0, ImGuiWindowFlags_NoBackground);
  ImGui::TextDisabled(
      "%s", tr("Click: next animation    Drag: move    Wheel: zoom    Middle click: fit    Tab: hide panels"));
  ImGui::EndChild();
  if (settings_.offersJapanese()) {
    ImGui::SameLine();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    if (ImGui::Button(language() == Language::English ? "日本語" : "English", {-FLT_MIN, 0}))
      settings_.switchLanguage();
    ImGui::PopStyleVar();
  }
  ImGui::PopFont();
}

void Panels::drawPlayback() const {
  const Preview* preview = state_->selected != nullptr ? state_->selected->preview() : nullptr;
  const double duration = preview != nullptr ? double{preview->duration()} : 0;
  ImGui::BeginDisabled(preview == nullptr);
  ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
  if (ImGui::Button("<", {26, 0})) state_->stepFrames(-1);
  ImGui::PopItemFlag();
  ImGui::SetItemTooltip("%s", tr("A frame back (Left)"));
  ImGui::SameLine();
  if (ImGui::Button(fmt::format("{}###pause", state_->paused ? tr("Play") : tr("Pause")).c_str(), {60, 0}))
    state_->paused = !state_->paused;
  ImGui::SetItemTooltip("Space");
  ImGui::SameLine();
  ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
  if (ImGui::Button(">", {26, 0})) state_->stepFrames(1);
  ImGui::PopItemFlag();
  ImGui::SetItemTooltip("%s", tr("A frame on (Right)"));
  ImGui::SameLine();

  // The text is drawn beside the slider, where its grip does not run over it.
  constexpr float kReadoutWidth = 200;
  ImGui::BeginDisabled(!(duration > 0));
  auto time = static_cast<float>(preview != nullptr ? preview->time() : Seconds());
  ImGui::SetNextItemWidth(-kReadoutWidth);
  if (ImGui::SliderFloat("##time", &time, 0, static_cast<float>(duration), "", ImGuiSliderFlags_NoInput)) {
    state_->paused = true;
    state_->seek(time);
  }
  ImGui::SameLine();
  const auto frame = static_cast<int>((time / kViewerFrame) + 0.01);
  ImGui::TextUnformatted(tr("{:.2f} / {:.2f} s   frame {}", double{time}, duration, frame).c_str());
  ImGui::EndDisabled();
  ImGui::EndDisabled();

  ImGui::SetNextItemWidth(124);
  ImGui::SliderFloat("##speed", &state_->speed, 0.05F, 4, "", ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput);
  ImGui::SameLine();
  if (ImGui::Button((tr("Speed x{:.2f}", state_->speed) + "###speed1").c_str(), {104, 0})) state_->speed = 1;
  ImGui::SetItemTooltip("%s", tr("Back to x1"));
  ImGui::SameLine(0, 20);
  ImGui::Checkbox(tr("Log starts and ends"), &state_->log.logsTrackEvents);
  ImGui::SameLine();
  if (ImGui::Button(tr("Clear"))) state_->log.lines.clear();
}

void Panels::drawLog() const {
  constexpr std::array kColors = {widgets::kTextColor, widgets::kDimColor, widgets::kWarningColor};
  ImGui::BeginChild("log", {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
  if (state_->log.lines.empty()) widgets::paragraph(tr("Events and warnings appear here."), widgets::kDimColor);
  for (const Log::Line& line : state_->log.lines)
    widgets::paragraph(line.text, kColors[static_cast<std::size_t>(line.tone)]);
  if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  ImGui::EndChild();
}

void Panels::drawTabs(float height) {
  RigPreview* rig = state_->selected != nullptr ? state_->selected->rig() : nullptr;
  int tab = rig != nullptr ? tab_ : 2;
  const float width = widgets::shareOf(3);
  for (int each = 0; const char* title : {tr("Tracks"), tr("Slots"), tr("Export")}) {
    if (each > 0) ImGui::SameLine();
    ImGui::BeginDisabled(rig == nullptr && each < 2);
    if (widgets::toggle(title, each == tab, width)) tab = tab_ = each;
    ImGui::EndDisabled();
    ++each;
  }
  const widgets::Scope scope(static_cast<std::size_t>(tab));
  ImGui::BeginChild("tab", {0, height}, ImGuiChildFlags_AlwaysUseWindowPadding);
  if (tab == 0) drawTracks(*state_, *rig);
  if (tab == 1) drawSlots(*rig, slotSearch_, state_->overlays);
  if (tab == 2) export_.draw(*state_);
  ImGui::EndChild();
}

void Panels::drawView() const {
  ImGui::SeparatorText(tr("Overlays"));
  Document* document = state_->selected;
  RigPreview* rig = document != nullptr ? document->rig() : nullptr;
  Overlays& overlays = state_->overlays;
  using Toggle = std::pair<const char*, bool*>;
  const bool isMap = document != nullptr && document->showsMaps();
  const std::vector<Toggle> toggles =
      isMap ? std::vector<Toggle>{{tr("Collision"), &overlays.collision}, {tr("Objects"), &overlays.objects}}
            : std::vector<Toggle>{{tr("Bones"), &overlays.bones},
                                  {tr("Meshes"), &overlays.meshes},
                                  {tr("Clipping"), &overlays.clipping},
                                  {tr("Bounds"), &overlays.bounds}};
  const float width = widgets::shareOf(isMap ? 2 : 4);
  ImGui::BeginDisabled(rig == nullptr && !isMap);
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0);
  for (const auto& [title, on] : toggles) {
    if (on != toggles.front().second) ImGui::SameLine();
    if (widgets::toggle(title, *on, width)) *on = !*on;
  }
  ImGui::EndDisabled();

  ImGui::SeparatorText(tr("Background"));

  const std::array<std::pair<const char*, std::optional<Color>>, 3> swatches = {
      {{tr("Auto"), std::nullopt}, {tr("Black"), Color::rgb(0)}, {tr("White"), Color{}}}};
  const float swatchWidth = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight()) / 4) - 6;
  for (const auto& [title, color] : swatches) {
    if (widgets::toggle(title, !state_->checkerboard && state_->background == color, swatchWidth)) {
      state_->background = color;
      state_->checkerboard = false;
    }

    ImGui::SameLine();
  }
  if (widgets::toggle(tr("Checks"), state_->checkerboard, swatchWidth)) state_->checkerboard = !state_->checkerboard;
  ImGui::PopStyleVar();
  ImGui::SameLine();
  const Color color = state_->background.value_or(kViewerBackground);
  if (std::array rgb = {color.r, color.g, color.b};
      ImGui::ColorEdit3("##background", rgb.data(), ImGuiColorEditFlags_NoInputs)) {
    state_->background = Color{rgb[0], rgb[1], rgb[2], 1};
    state_->checkerboard = false;
  }

  if (rig == nullptr) {
    if (document != nullptr && document->preview() != nullptr) {
      widgets::paragraph(document->preview()->keyHints(), widgets::kDimColor);
    }
    return;
  }
  if (bool premultiplied = rig->character().asset()->premultiplied;
      ImGui::Checkbox(tr("Premultiplied alpha (A)"), &premultiplied)) {
    rig->setPremultiplied(premultiplied);
  }
  if (ImGui::Checkbox(tr("Play the sounds of events"), &document->playsSounds)) {
    rig->character().playEventAudio(document->playsSounds ? std::optional(EventAudioOptions{}) : std::nullopt);
  }
}

void Panels::drawCost() const {
  const Document* document = state_->selected;
  if (document == nullptr || document->preview() == nullptr) return;
  ImGui::SeparatorText(tr("Cost"));
  widgets::figure(tr("Update"), fmt::format("{:.3f} ms", document->updateTime * 1000));
  widgets::figure(tr("Submitting"), fmt::format("{:.3f} ms", document->drawTime * 1000));
  widgets::figure(tr("Draw calls"), std::to_string(document->drawing.drawCalls));
  widgets::figure(tr("Triangles"), std::to_string(document->drawing.triangles));
  if (document->rig() != nullptr) drawRigCost(*document->rig());
}

}  // namespace butai::tool
