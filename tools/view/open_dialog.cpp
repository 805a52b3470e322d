#include "view/open_dialog.hpp"

#include <algorithm>
#include <filesystem>

#include <SDL3/SDL_dialog.h>
#include <SDL3/SDL_keyboard.h>

#include "butai/core/path.hpp"
#include "common/translation.hpp"
#include "view/widgets.hpp"

namespace butai::tool {
namespace {

using PromisedAnswer = std::promise<OpenDialog::Answer>;

/// It may be called on another thread, and after the viewer has ended.
void SDLCALL takeDialogAnswer(void* data, const char* const* files, int /*filter*/) {
  const std::unique_ptr<PromisedAnswer> promise(static_cast<PromisedAnswer*>(data));
  OpenDialog::Answer answer;
  if (files != nullptr) answer.emplace();
  for (; answer && *files != nullptr; ++files) {
    // A cancelled zenity gives one empty name.
    if (**files != '\0') answer->push_back(path::normalized(*files));
  }
  promise->set_value(std::move(answer));
}

}  // namespace

void OpenDialog::ask(bool forFolder, const std::string& start) {
  if (answer_.valid()) return;
  folder_ = path::absolute(start);
  auto promise = std::make_unique<PromisedAnswer>();
  answer_ = promise->get_future();
  // The separator at the end says that it is a folder, and not a file to select.
  std::string location = folder_ + '/';
  std::ranges::replace(location, '/', static_cast<char>(std::filesystem::path::preferred_separator));
  if (forFolder) {
    SDL_ShowOpenFolderDialog(takeDialogAnswer, promise.release(), SDL_GetKeyboardFocus(), location.c_str(), false);
  } else {
    SDL_ShowOpenFileDialog(takeDialogAnswer, promise.release(), SDL_GetKeyboardFocus(), nullptr, 0, location.c_str(),
                           true);
  }
}

void OpenDialog::browse(std::string folder) {
  namespace fs = std::filesystem;
  typedFolder_ = folder_ = std::move(folder);
  items_.clear();
  std::error_code problem;
  for (fs::directory_iterator entry(path::toNative(folder_), problem); !problem && entry != fs::directory_iterator();
       entry.increment(problem)) {
    std::error_code ignored;
    const std::string name = path::fromNative(entry->path().filename());
    if (!name.starts_with('.')) items_.push_back({name, entry->is_directory(ignored)});
  }
  problem_ = problem ? folder_ + ": " + problem.message() : "";
  std::ranges::sort(items_, {},
                    [](const Item& item) { return std::pair(!item.isFolder, std::string_view(item.name)); });
}

std::optional<std::string> OpenDialog::drawBrowser() {
  ImGui::SeparatorText(tr("Open a file or a folder"));
  if (ImGui::Button(tr("Up"), {60, 0})) browse(path::fromNative(path::toNative(folder_).parent_path()));
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (widgets::field("##folder", "", typedFolder_)) browse(path::absolute(typedFolder_));

  std::optional<Item> clicked;
  ImGui::BeginChild(ImGui::GetID(folder_.c_str()), {0, -ImGui::GetFrameHeightWithSpacing()},
                    ImGuiChildFlags_AlwaysUseWindowPadding);
  if (!problem_.empty()) widgets::paragraph(problem_, widgets::kErrorColor);
  widgets::visibleRows(items_.size(), [&](std::size_t i) {
    if (widgets::row(items_[i].name + (items_[i].isFolder ? "/" : ""), false)) clicked = items_[i];
  });
  ImGui::EndChild();
  widgets::missingWidth() = 0;

  std::optional<std::string> chosen;
  const float width = widgets::shareOf(2);
  if (widgets::toggle(tr("Open this folder"), true, width)) chosen = folder_;
  if (clicked && !clicked->isFolder) chosen = path::join(folder_, clicked->name);
  if (clicked && clicked->isFolder) browse(path::join(folder_, clicked->name));
  ImGui::SameLine();
  if (ImGui::Button(tr("Cancel"), {width, 0}) || chosen) ImGui::CloseCurrentPopup();
  return chosen;
}

std::vector<std::string> OpenDialog::update() {
  if (answer_.valid() && answer_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    if (Answer answer = answer_.get()) return std::move(*answer);
    browse(folder_);
    ImGui::OpenPopup("browser");
  }
  if (!ImGui::IsPopupOpen("browser")) return {};
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(window.x, 560.0F), std::min(window.y, 440.0F)});
  if (!ImGui::BeginPopup("browser")) return {};
  const std::optional<std::string> chosen = drawBrowser();
  ImGui::EndPopup();
  return chosen ? std::vector{*chosen} : std::vector<std::string>();
}

}  // namespace butai::tool
