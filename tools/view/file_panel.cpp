#include "view/file_panel.hpp"

#include <algorithm>

#include "butai/core/path.hpp"
#include "common/translation.hpp"
#include "view/widgets.hpp"

namespace butai::tool {

void FilePanel::askToOpen(bool folder) {
  dialog_.ask(folder, state_->selected != nullptr ? path::folder(state_->selected->options().file) : "");
}

void FilePanel::drawOpening() {
  if (ImGui::Button(tr("Open"), {56, 0})) ImGui::OpenPopup("open");
  if (ImGui::BeginPopup("open")) {
    if (ImGui::Selectable(tr("Files... (Ctrl+O)"))) askToOpen(false);
    if (ImGui::Selectable(tr("A folder... (Ctrl+Shift+O)"))) askToOpen(true);
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (widgets::field("##path", tr("Or type a path"), typedPath_) && !typedPath_.empty()) {
    // Windows puts quotes around a path that is copied.
    std::erase(typedPath_, '"');
    state_->open(std::array{std::exchange(typedPath_, {})});
  }
}

void FilePanel::drawList() {
  const std::vector<ViewerState::Entry>& entries = state_->entries();
  ImGui::BeginChild("files", {0, widgets::listHeight(std::min<std::size_t>(entries.size(), 8))},
                    ImGuiChildFlags_AlwaysUseWindowPadding);
  if (std::exchange(lastSelected_, state_->selected) != state_->selected && lastSelected_ != nullptr) {
    const auto chosen = std::ranges::find(entries, lastSelected_, [](const auto& each) { return each.document.get(); });
    const float top = static_cast<float>(chosen - entries.begin()) * ImGui::GetTextLineHeightWithSpacing();
    const float lowest = top + widgets::listHeight(1) - ImGui::GetWindowHeight();
    ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), lowest), top));
  }
  widgets::visibleRows(entries.size(), [&](std::size_t i) {
    if (bool isShown = entries[i].document != nullptr; widgets::tick(isShown))
      isShown ? state_->show(i) : state_->hide(i);
    const Document* document = entries[i].document.get();
    const char* note = document != nullptr && document->error() != nullptr ? tr("error") : "";
    if (widgets::row(entries[i].label, document != nullptr && document == state_->selected, note)) {
      document != nullptr ? state_->show(i) : state_->showAlone(i);
      state_->showsThumbnails = false;
    }
  });
  ImGui::EndChild();
}

void FilePanel::draw() {
  drawOpening();
  if (!state_->entries().empty()) drawList();
  if (state_->shown().size() > 1) {
    const float width = widgets::shareOf(2);
    const bool apart = widgets::toggle(tr("Side by side"), !state_->overlaid, width);
    ImGui::SameLine();
    if (widgets::toggle(tr("Overlaid"), state_->overlaid, width) || apart) {
      state_->overlaid = !apart;
      for (Document* document : state_->shown()) document->needsFit = document->isFitted = true;
    }
  }
  if (const std::size_t rigs = state_->rigEntries().size(); rigs > 1) {
    const std::string title = tr("Thumbnails of {} rigs (T)", rigs) + "###thumbnails";
    state_->showsThumbnails ^= widgets::toggle(title.c_str(), state_->showsThumbnails, -FLT_MIN);
  }
  if (state_->isScanning()) widgets::paragraph(tr("Looking through the folder..."), widgets::kDimColor);
}

}  // namespace butai::tool
