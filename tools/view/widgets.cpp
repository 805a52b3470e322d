#include "view/widgets.hpp"

#include <algorithm>

#include "butai/core/internal/text.hpp"

namespace butai::tool::widgets {
namespace {

/// False if the text had to be cut.
bool writeLine(ImVec2 corner, float width, std::string_view text, std::string_view note, ImU32 color, ImU32 noteColor) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float noteWidth = std::min(widthOf(note), width / 2);
  const float room = width - noteWidth - (note.empty() ? 0.0F : 8.0F);
  const ImVec4 clip(corner.x, corner.y - 4, corner.x + room, corner.y + ImGui::GetFrameHeight());
  list.AddText(nullptr, 0, corner, color, std::string(text).c_str(), nullptr, 0, &clip);
  list.AddText({corner.x + width - noteWidth, corner.y}, noteColor, std::string(note).c_str());
  const float wanted = widthOf(text) + (note.empty() ? 0.0F : widthOf(note) + 8.0F);
  missingWidth() = std::max(missingWidth(), std::ceil(wanted - width));
  return wanted <= width;
}

}  // namespace

void beginPanel(const char* id, const Rect& area, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos({area.x, area.y});
  ImGui::SetNextWindowSize({area.width, area.height});
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoNav);
}

void paragraph(std::string_view text, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%s", std::string(text).c_str());
  ImGui::PopStyleColor();
}

bool row(std::string_view text, bool selected, std::string_view note) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const bool clicked = ImGui::Selectable("##row", selected);
  if (ImGui::IsItemVisible() && !writeLine(corner, width, text, note, kTextColor, selected ? kTextColor : kDimColor)) {
    ImGui::SetItemTooltip("%s   %s", std::string(text).c_str(), std::string(note).c_str());
  }
  return clicked;
}

float widthOf(std::string_view text) { return text.empty() ? 0 : ImGui::CalcTextSize(std::string(text).c_str()).x; }

bool beginFolder(std::string_view name, std::string_view note, bool beginsOpen) {
  const float indent = ImGui::GetTextLineHeight() + 8;
  const ImVec2 corner(ImGui::GetCursorScreenPos().x + indent, ImGui::GetCursorScreenPos().y);
  const float width = ImGui::GetContentRegionAvail().x - indent;
  ImGui::SetNextItemOpen(beginsOpen, ImGuiCond_Once);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  const bool isOpen = ImGui::TreeNodeEx("##folder", ImGuiTreeNodeFlags_SpanAvailWidth);
  ImGui::PopStyleVar();
  writeLine(corner, width, name, note, kTextColor, kDimColor);
  return isOpen;
}

float& missingWidth() {
  static float missing = 0;
  return missing;
}

void visibleRows(std::size_t count, const std::function<void(std::size_t)>& drawRow) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const Scope scope(static_cast<std::size_t>(row));
      drawRow(static_cast<std::size_t>(row));
    }
  }
}

float listHeight(std::size_t rows) {
  return (static_cast<float>(rows) * ImGui::GetTextLineHeightWithSpacing()) + (2 * ImGui::GetStyle().WindowPadding.y) -
         ImGui::GetStyle().ItemSpacing.y;
}

bool tick(bool& ticked) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  const bool changed = ImGui::Checkbox("##tick", &ticked);
  ImGui::PopStyleVar();
  ImGui::SameLine(0, 8);
  return changed;
}

void figure(std::string_view name, std::string_view value) {
  const float width = ImGui::GetContentRegionAvail().x;
  writeLine(ImGui::GetCursorScreenPos(), width, name, value, kDimColor, kTextColor);
  ImGui::Dummy({width, ImGui::GetTextLineHeight()});
}

void caption(const char* name) {
  constexpr float kCaptionWidth = 92;
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", name);
  ImGui::SameLine(left + std::max(kCaptionWidth, widthOf(name) + 4));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

bool toggle(const char* label, bool on, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(on ? ImGuiCol_Header : ImGuiCol_Button));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImGui::GetColorU32(on ? ImGuiCol_Header : ImGuiCol_ButtonHovered));
  const bool clicked = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(2);
  return clicked;
}

float shareOf(int count) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  return std::floor(((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count)) - gap);
}

bool field(const char* id, const char* hint, std::string& text) {
  constexpr std::size_t kRoomToType = 1024;
  text.resize(text.size() + kRoomToType);
  const bool entered =
      ImGui::InputTextWithHint(id, hint, text.data(), text.size(), ImGuiInputTextFlags_EnterReturnsTrue);
  text.resize(text.find('\0'));
  return entered;
}

bool matches(std::string_view name, std::string_view search) {
  return search.empty() || lowerAscii(name).find(lowerAscii(search)) != std::string::npos;
}

}  // namespace butai::tool::widgets
