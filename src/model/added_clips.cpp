// Description::addClips: what clips from another file are called, and what is said when they do not fit.

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "butai/core/path.hpp"
#include "model/clip_transfer.hpp"
#include "model/validate.hpp"

namespace butai::model {
namespace {

std::string firstFewOf(std::vector<std::string_view> names) {
  constexpr std::size_t kShown = 3;
  std::erase(names, std::string_view());
  if (names.empty()) return "no named ones";
  const std::size_t shown = std::min(names.size(), kShown);
  return fmt::format("\"{}\"{}", fmt::join(std::span(names).first(shown), "\", \""),
                     names.size() > shown ? fmt::format(" and {} more", names.size() - shown) : "");
}

/// The joints of its largest skin, or else all its nodes.
std::vector<std::string_view> jointNamesOf(const Description& model) {
  std::vector<std::string_view> names;
  const auto skin = std::ranges::max_element(model.skins, {}, [](const Skin& each) { return each.joints.size(); });
  if (skin != model.skins.end()) {
    for (const Joint& joint : skin->joints) names.emplace_back(model.nodes[joint.node].name);
  } else {
    for (const Node& node : model.nodes) names.emplace_back(node.name);
  }
  return names;
}

/// "walk.fbx", and "hero@walk.fbx" as Unity's users write it, give "walk".
std::string_view clipNameOfFile(std::string_view file) {
  const std::string_view stem = path::stem(file);
  return stem.ends_with('@') ? stem : stem.substr(stem.rfind('@') + 1);
}

}  // namespace

Result<> Description::addClips(const Description& source, std::string_view name) {
  if (const auto valid = guarded(file, [this] { return validate(*this); }); !valid) return failure(valid.error());
  return guarded(source.file, [&] {
    static_cast<void>(validate(source));
    if (source.clips.empty()) refuse({}, "the file has no animation", ErrorCode::NotFound);
    const std::string target = file.empty() ? "the model" : fmt::format("\"{}\"", path::fileName(file));
    ClipTransfer transfer(*this, source);
    std::vector<Clip> added;
    added.reserve(source.clips.size());
    for (const Clip& clip : source.clips) added.push_back(transfer.transferred(clip));

    const std::vector<std::string_view> used = transfer.animatedNames(true), lost = transfer.animatedNames(false);
    if ((used.empty() && !lost.empty()) ||
        std::ranges::all_of(added, [](const Clip& c) { return c.channels.empty(); })) {
      throw Failure({.code = ErrorCode::UnknownName,
                     .cause = fmt::format("none of its animated joints is in {}: it has {}, and the model has {}",
                                          target, firstFewOf(lost.empty() ? jointNamesOf(source) : lost),
                                          firstFewOf(jointNamesOf(*this))),
                     .remedy = "export both from the same skeleton, or give the joints the same names"});
    }
    if (lost.size() > used.size()) {
      warnings.push_back(
          {.code = ErrorCode::UnknownName,
           .file = source.file,
           .cause = fmt::format("most of its animated joints are not in {}: {}", target, firstFewOf(lost)),
           .remedy = "they are left out"});
    }

    // Exporters call every lone clip "mixamo.com" or "Take 001", so its file names it better.
    const std::string_view label = name.empty() ? clipNameOfFile(source.file) : name;
    const auto namesake = [this](const Clip& clip) { return std::ranges::find(clips, clip.name, &Clip::name); };
    for (Clip& clip : added) {
      if (added.size() == 1) {
        if (!label.empty()) clip.name = label;
      } else if (!name.empty() || namesake(clip) != clips.end()) {
        clip.name = fmt::format("{}/{}", label, clip.name);
      }
      const auto known = namesake(clip);
      if (known == clips.end() || added.size() > 1) {
        clips.push_back(std::move(clip));
        continue;
      }
      if (name.empty()) {
        warnings.push_back({.file = source.file,
                            .cause = fmt::format("its clip takes the place of another \"{}\" in {}", clip.name, target),
                            .remedy = "give it a name of its own to keep both"});
      }
      *known = std::move(clip);
    }
  });
}

}  // namespace butai::model
