// How the regions and animations of a sheet are found by name.

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "sheets/readers.hpp"

namespace butai {
namespace {

/// Packers name a region after its file.
std::string_view withoutExtension(std::string_view name) {
  constexpr std::array<std::string_view, 13> kExtensions = {
      ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tga", ".tif", ".tiff", ".psd", ".webp", ".svg", ".ase", ".aseprite"};
  const std::string extension = path::extension(name);
  if (std::ranges::count(kExtensions, extension) > 0) name.remove_suffix(extension.size());
  return name;
}

/// A region's name, as that of a clip and a place in it.
struct NumberedName {
  std::string_view stem;
  int number = 0;
};

NumberedName numberedName(const AtlasRegion& region) {
  if (region.index >= 0) return {region.name, region.index};
  const std::string_view whole = withoutExtension(region.name);
  const std::string_view name = whole.ends_with(')') ? whole.substr(0, whole.size() - 1) : whole;  // "walk (2)"
  NumberedName split{name.substr(0, name.find_last_not_of("0123456789") + 1)};
  if (split.stem.size() == name.size()) return {whole};
  split.number = parseNumber<int>(name.substr(split.stem.size())).value_or(0);
  split.stem = split.stem.substr(0, split.stem.find_last_not_of("_-/. (") + 1);
  return split;
}

}  // namespace

void sheets::indexNames(SpriteSheet& sheet) {
  auto aliases = std::exchange(sheet.names, {});
  for (std::size_t i = 0; i < sheet.regions.size(); ++i) sheet.names.emplace(sheet.regions[i].name, i);
  sheet.names.merge(aliases);
  for (std::size_t i = 0; i < sheet.regions.size(); ++i) {
    const SheetFrame& region = sheet.regions[i];
    sheet.names.emplace(withoutExtension(region.name), i);
    if (region.index >= 0) sheet.names.emplace(fmt::format("{}_{}", region.name, region.index), i);
  }
}

const SheetFrame* SpriteSheet::find(std::string_view name) const {
  const auto found = names.find(name);
  return found != names.end() && found->second < regions.size() ? &regions[found->second] : nullptr;
}

Result<std::size_t> SpriteSheet::findRegion(std::string_view name) const {
  if (const SheetFrame* found = find(name)) return static_cast<std::size_t>(found - regions.data());
  std::vector<std::string_view> known;
  known.reserve(names.size());
  for (const auto& [each, place] : names) known.emplace_back(each);
  return failure(unknownName("region", name, known));
}

std::optional<SheetClip> SpriteSheet::clip(std::string_view name) const {
  if (const auto named = std::ranges::find(clips, name, &SheetClip::name); named != clips.end() && !name.empty()) {
    return *named;
  }
  std::vector<std::tuple<std::string_view, int, std::size_t>> chosen;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    if (regions[i].isSlice || !regions[i].name.starts_with(name)) continue;
    const auto [stem, number] = numberedName(regions[i]);
    if (name.empty() || regions[i].name == name || stem == name) chosen.emplace_back(stem, number, i);
  }
  // Packers list regions in the order that they packed them. Aseprite keeps that of its timeline.
  if (format != Format::Aseprite) std::ranges::sort(chosen);
  SheetClip found{.name = std::string(name)};
  for (const auto& [stem, number, place] : chosen) found.frames.push_back(place);
  if (const SheetFrame* only = found.frames.empty() ? find(name) : nullptr) {
    found.frames.push_back(static_cast<std::size_t>(only - regions.data()));
  }
  if (found.frames.empty()) return std::nullopt;
  return found;
}

std::vector<std::string> SpriteSheet::clipNames() const {
  std::vector<std::string> found;
  std::set<std::string_view> seen = {""};
  const auto add = [&](std::string_view name) {
    if (seen.insert(name).second) found.emplace_back(name);
  };
  for (const SheetClip& each : clips) add(each.name);
  // With tags, the frames' names are only that of Aseprite's file.
  const bool tagged = format == Format::Aseprite && !clips.empty();
  for (const SheetFrame& region : regions) {
    if (region.isSlice || !tagged) add(region.isSlice ? region.name : numberedName(region).stem);
  }
  return found;
}

}  // namespace butai
