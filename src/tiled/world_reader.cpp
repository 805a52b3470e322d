#include <algorithm>
#include <list>
#include <set>

#include <glm/common.hpp>

#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/optional_library.hpp"
#include "butai/core/path.hpp"
#include "butai/tiled/world.hpp"
#include "tiled/name_pattern.hpp"
#include "tiled/project.hpp"
#include "tiled/project_files.hpp"

namespace butai::tiled {
namespace {

constexpr std::size_t kMapsInWorld = 65'536;
/// Each is tried on every file of the folder.
constexpr std::size_t kPatternsInWorld = 256;

/// A pattern need not match a whole name, so it also finds a map's backups and pictures.
bool isNamedAsMap(std::string_view name) {
  const std::string extension = path::extension(name);
  return !name.starts_with('.') &&
         (extension == ".tmx" || extension == ".tmj" || extension == ".json" || extension == ".xml");
}

class WorldReader {
 public:
  WorldReader(std::string_view path, const MapOptions& options)
      : options_(options), files_(options.files != nullptr ? *options.files : diskFiles()) {
    world_.path = path;
  }

  World read() && {
    const Element root = open(world_.path).root("world");
    if (root.isXml() || !(root.has("type") || root.has("maps") || root.has("patterns"))) {
      root.fail(R"(expected a Tiled world, which is JSON with "maps" or "patterns")");
    }
    world_.onlyShowAdjacentMaps = root.flag("onlyShowAdjacentMaps", false);
    if (root.has("properties")) readProperties(root);
    for (const Element& listed : root.children("", "maps")) {
      if (listed.text("fileName").empty()) listed.fail("\"fileName\" is missing");
      add({listed.resolve(listed.text("fileName")), listed.pair("x", "y", {0, 0}),
           listed.pair("width", "height", {0, 0})},
          listed);
    }
    const std::vector<Element> patterns = root.children("", "patterns");
    if (patterns.size() > kPatternsInWorld) {
      root.fail(fmt::format("the world is past the limit of {} patterns", kPatternsInWorld), ErrorCode::LimitExceeded);
    }
    if (!patterns.empty()) names_ = files_.list(path::folder(world_.path));
    std::erase_if(names_, [](const std::string& name) { return !isNamedAsMap(name); });
    for (const Element& pattern : patterns) addMatches(pattern);
    world_.warnings = warnings_.take(world_.path);
    return std::move(world_);
  }

 private:
  const Document& open(const std::string& path) {
    return documents_.emplace_back(asText(valueOrThrow(readInAnyCase(files_, path))), path);
  }

  void readProperties(const Element& root) {
    Project project(world_.path, files_, warnings_);
    root.following([&] {
      for (const std::string& file : projectFilesFor(world_.path, options_)) project.add(open(file).root("project"));
    });
    world_.properties = project.resolve(root, {});
  }

  void add(WorldMap map, const Element& where) {
    if (world_.maps.size() == kMapsInWorld) {
      where.fail(fmt::format("the world is past the limit of {} maps", kMapsInWorld), ErrorCode::LimitExceeded);
    }
    map.size = glm::max(map.size, Vec2(0));
    placed_.insert(map.path);
    world_.maps.push_back(std::move(map));
  }

  void addMatches(const Element& element) {
    const auto numbers =
        BUTAI_IF_BUILT(BUTAI_WITH_PCRE2, "the patterns of Tiled worlds", numbersInNames(element, names_));
    const Vec2 multiplier = element.pair("multiplierX", "multiplierY", {1, 1});
    const Vec2 offset = element.pair("offsetX", "offsetY", {0, 0});
    const Vec2 size = element.pair("mapWidth", "mapHeight", glm::abs(multiplier));
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (!numbers[i]) continue;
      const std::string file = element.resolve(names_[i]);
      if (!placed_.contains(file)) add({file, (*numbers[i] * multiplier) + offset, size}, element);
    }
    if (std::ranges::none_of(numbers, [](const std::optional<Vec2>& found) { return found.has_value(); })) {
      warnings_.add(element,
                    fmt::format("the pattern \"{}\" matches no map in the world's folder", element.text("regexp")));
    }
  }

  const MapOptions& options_;
  const FileSource& files_;
  World world_;
  Warnings warnings_;
  std::list<Document> documents_;
  std::vector<std::string> names_;  // Of the maps beside the world.
  std::set<std::string> placed_;
};

}  // namespace

Result<World> World::load(std::string_view path, const MapOptions& options) {
  return guarded(path, [&] { return WorldReader(path, options).read(); });
}

bool World::recognizes(ByteView content, std::string_view path) {
  const std::string_view text = asText(content);
  // Other programs have files of this extension, in XML.
  if (path::extension(path) == ".world" && !text.starts_with('<')) return true;
  if (text.find("\"world\"") == std::string_view::npos || !json::looksLikeObject(text)) return false;
  return guarded({},
                 [&] {
                   const json::Document document(text, {});
                   return document.root()["type"].text("") == "world" &&
                          (document.root()["maps"] || document.root()["patterns"]);
                 })
      .value_or(false);
}

}  // namespace butai::tiled
