#include "model/read/obj/materials.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/text.hpp"
#include "model/read/obj/statements.hpp"

namespace butai::model::obj {
namespace {

constexpr float kPlainGrey = 0.6F;

/// Removes up to `most` numbers from the start of some words.
std::vector<float> takeNumbers(std::string_view& words, std::size_t most) {
  std::vector<float> numbers;
  for (std::string_view rest = words; numbers.size() < most; words = rest) {
    const std::optional<float> number = numberIn(takeWord(rest));
    if (!number) break;
    numbers.push_back(*number);
  }
  return numbers;
}

/// Which of kMaps a keyword in lower case sets; kMaps.size() for none.
std::size_t mapOfKeyword(std::string_view keyword) {
  if (keyword == "map_kd") return 0;
  if (keyword == "norm" || keyword == "map_kn") return 1;
  if (keyword == "map_ke" || keyword == "map_emissive") return 2;
  return keyword == "map_d" ? 3 : kMaps.size();
}

/// Applies and removes an option of a map, if the words begin with one.
bool takeMapOption(std::string_view& words, Affine& transform, Sampling& sampling) {
  constexpr std::array<std::string_view, 10> kOneValue = {"-blendu", "-blendv",  "-bm",     "-boost", "-cc",
                                                          "-clamp",  "-imfchan", "-texres", "-type",  "-colorspace"};
  std::string_view rest = words;
  const std::string option = lowerAscii(takeWord(rest));
  if (option == "-o" || option == "-s" || option == "-t" || option == "-mm") {
    std::vector<float> numbers = takeNumbers(rest, option == "-mm" ? 2 : 3);
    numbers.resize(2, option == "-s" ? 1.0F : 0.0F);
    if (option == "-o") std::tie(transform.x, transform.y) = std::pair(numbers[0], numbers[1]);
    if (option == "-s") std::tie(transform.a, transform.d) = std::pair(numbers[0], numbers[1]);
  } else if (std::ranges::find(kOneValue, option) != kOneValue.end()) {
    const std::string value = lowerAscii(takeWord(rest));
    if (option == "-clamp") sampling.repeatX = sampling.repeatY = value != "on";
  } else {
    return false;
  }
  words = rest;
  return true;
}

}  // namespace

MaterialLibrary::MaterialLibrary() { numberOf(defaultMaterial(kPlainGrey).material.name); }

Index MaterialLibrary::numberOf(std::string_view name) {
  const auto [entry, added] = materialNumbers_.try_emplace(std::string(name), static_cast<Index>(materials.size()));
  if (added) materials.emplace_back(defaultMaterial(kPlainGrey)).material.name = name;
  return entry->second;
}

void MaterialLibrary::read(ByteView content) {
  Index current = 0;
  bool hasDissolve = false;
  forEachStatement(content, [&](std::size_t line, std::string_view spelling, std::string_view rest) {
    const std::string keyword = lowerAscii(spelling);
    if (keyword == "newmtl") {
      current = rest.empty() ? 0 : numberOf(rest);
      hasDissolve = false;
    }
    if (const std::size_t map = mapOfKeyword(keyword); map < kMaps.size()) readMap(materials[current], map, rest);
    if (keyword != "kd" && keyword != "ke" && keyword != "d" && keyword != "tr") return;

    // These words name forms that only offline renderers use.
    if (rest.starts_with("spectral")) return;
    if (rest.starts_with("xyz") || rest.starts_with("-halo")) takeWord(rest);
    // No list of numbers has commas, so one is a decimal comma, as exporters write in some countries.
    std::string values(trimmed(rest.substr(0, rest.find('#'))));
    std::ranges::replace(values, ',', '.');
    rest = values;
    std::vector<float> numbers = takeNumbers(rest, 3);
    if (numbers.empty() && values.empty()) return;
    if (numbers.empty()) refuse(fmt::format("line {}", line), fmt::format("{} needs a number", spelling));
    numbers.resize(3, float{numbers[0]});
    Material& material = materials[current].material;
    if (keyword == "kd") material.color = {numbers[0], numbers[1], numbers[2], material.color.a};
    if (keyword == "ke" && material.emissionMap.picture == kNone)
      material.emission = {numbers[0], numbers[1], numbers[2]};
    // Exporters disagree on which way Tr runs, so d has the last word.
    if (keyword == "tr" && !hasDissolve) material.color.a = 1 - numbers[0];
    if (keyword == "d") material.color.a = numbers[0];
    hasDissolve = hasDissolve || keyword == "d";
  });
}

/// Options stand before or after the file's name, which may have spaces.
void MaterialLibrary::readMap(PhongMaterial& material, std::size_t map, std::string_view words) {
  TextureUse use;
  Affine transform;
  std::string_view name;
  while (!words.empty()) {
    if (takeMapOption(words, transform, use.sampling)) continue;
    const std::string_view word = takeWord(words);
    if (word == "#" && words.find('.') == std::string_view::npos) break;
    name = {name.empty() ? word.data() : name.data(), word.data() + word.size()};
  }
  if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  if (name.empty() || name == ".") return;  // Blender's name for a texture with no file.
  const std::string file(name);
  use.picture = appendOnce(pictureNumbers_, file, pictures, [&] { return Picture{file}; });
  material.material.*kMaps[map].use = use;
  material.placements[map].transform = transform;
  if (kMaps[map].use == &Material::emissionMap) material.material.emission = {1, 1, 1};
}

}  // namespace butai::model::obj
