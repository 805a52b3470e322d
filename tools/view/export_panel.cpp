#include "view/export_panel.hpp"

#include "butai/core/path.hpp"
#include "common/translation.hpp"
#include "view/widgets.hpp"

namespace butai::tool {
namespace {

std::string defaultExportFolder(std::string_view file) { return std::string(path::stem(file)) + "-export"; }

}  // namespace

void ExportPanel::drawSettings(const Document& document) {
  const bool moves = document.preview()->duration() > 0 || !document.preview()->animations().empty();
  format_ = chosen_.value_or(moves ? Format::Gif : Format::Png);
  widgets::caption(tr("Format"));
  if (ImGui::BeginCombo("##format", tr(kFormats[static_cast<std::size_t>(format_)].title))) {
    for (std::size_t i = 0; i < kFormats.size(); ++i) {
      const auto format = static_cast<Format>(i);
      if (ImGui::Selectable(tr(kFormats[i].title), format == format_)) chosen_ = format;
    }
    ImGui::EndCombo();
  }
  widgets::caption(tr("Frames/s"));
  ImGui::InputInt("##fps", &fps_, 5);
  fps_ = std::clamp(fps_, 1, format_ == Format::Gif ? 50 : 240);
  widgets::caption(tr("Scale"));
  ImGui::InputFloat("##scale", &scale_, 0.25F, 0, "%.2f");
  scale_ = scale_ > 0 ? std::min(scale_, 16.0F) : 0.25F;
  widgets::caption(tr("Folder"));
  widgets::field("##folder", defaultExportFolder(document.options().file).c_str(), folder_);
  ImGui::SetItemTooltip("%s", tr("Beside the file, unless it is a whole path"));
  ImGui::Checkbox(tr("Transparent"), &transparent_);
  ImGui::BeginDisabled(document.preview()->animations().empty());
  ImGui::Checkbox(tr("Every animation"), &all_);
  ImGui::EndDisabled();
}

void ExportPanel::begin(const ViewerState& state) {
  const Preview& preview = *state.selected->preview();
  PreviewOptions subject = state.selected->options();
  preview.describe(subject);
  subject.size.reset();
  subject.scale = scale_;
  subject.time = format_ == Format::Png ? std::optional<double>(preview.time()) : std::nullopt;
  subject.background.reset();
  if (!transparent_) subject.background = state.background.value_or(preview.background().value_or(kViewerBackground));
  const std::string folder =
      path::join(path::folder(subject.file), folder_.empty() ? defaultExportFolder(subject.file) : folder_);
  const ExportOptions options{.output = (folder.empty() ? "." : folder) + '/',
                              .format = format_,
                              .all = all_ && !preview.animations().empty(),
                              .fps = static_cast<double>(fps_)};
  const Result<Destination> destination = Export::plan(options);
  hasFailed_ = !destination;
  outcome_ = destination ? "" : destination.error().cause;
  if (destination) job_ = std::make_unique<Export>(*state.renderer, std::move(subject), options, *destination);
}

void ExportPanel::draw(const ViewerState& state) {
  const bool canExport = state.selected != nullptr && state.selected->preview() != nullptr;
  if (canExport) drawSettings(*state.selected);
  if (job_) {
    ImGui::ProgressBar(job_->progress(), {-96, 0}, "");
    ImGui::SameLine();
    if (ImGui::Button(tr("Cancel"), {-FLT_MIN, 0})) job_.reset();
  } else if (canExport && widgets::toggle(tr("Export"), true, -FLT_MIN)) {
    begin(state);
  }
  widgets::paragraph(outcome_, hasFailed_ ? widgets::kErrorColor : widgets::kDimColor);
}

void ExportPanel::update(Log& log) {
  using Clock = std::chrono::steady_clock;
  for (const auto until = Clock::now() + std::chrono::milliseconds(100); job_ && Clock::now() < until;) {
    const Result<> stepped = job_->step();
    if (stepped && !job_->done()) continue;
    hasFailed_ = !stepped;
    const std::vector<std::string>& files = job_->written();
    outcome_ = !stepped            ? stepped.error().message()
               : files.size() == 1 ? tr("Wrote {}", files.front())
                                   : tr("Wrote {} animations to {}", files.size(), path::folder(files.front()));
    log.add(hasFailed_ ? Log::Tone::Warning : Log::Tone::Quiet, outcome_);
    job_.reset();
  }
}

}  // namespace butai::tool
