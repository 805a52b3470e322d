#include "butai/tiled/layout.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/polygon.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"

namespace butai::tiled {
namespace {

/// Each cell becomes a widget. This many are eight full layers of 8-pixel tiles on a 4K screen.
constexpr std::size_t kCellsInLayout = std::size_t{1} << 20;
/// The ids of cells count down from here, far from those of layers.
constexpr int kFirstCellId = -1'500'000'000;
/// Classes share their defaults, so a small file can stand for any number of values.
constexpr std::size_t kValuesInLayout = 250'000;

constexpr auto kKindNames = std::to_array<std::string_view>({"Area", "Image", "Text", "Frame", "Button", "Gauge",
                                                             "Character", "Particles", "Slider", "Toggle", "Choice",
                                                             "ScrollArea", "List", "Grid", "TextField", "MessageBox"});

std::optional<WidgetKind> builtInKind(std::string_view className) {
  constexpr std::array<std::pair<std::string_view, WidgetKind>, 6> kOtherNames = {{{"font", WidgetKind::Text},
                                                                                   {"label", WidgetKind::Text},
                                                                                   {"panel", WidgetKind::Frame},
                                                                                   {"nineslice", WidgetKind::Frame},
                                                                                   {"spine", WidgetKind::Character},
                                                                                   {"effect", WidgetKind::Particles}}};
  const std::string name = lowerAscii(trimmed(className.substr(0, className.find('['))));
  for (std::size_t i = 0; i < kKindNames.size(); ++i) {
    if (name == lowerAscii(kKindNames[i])) return static_cast<WidgetKind>(i);
  }
  for (const auto& [other, kind] : kOtherNames) {
    if (name == other) return kind;
  }
  return std::nullopt;
}

bool showsText(WidgetKind kind) {
  using enum WidgetKind;
  constexpr std::array kKinds = {Text, Button, Toggle, Choice, List, Grid, TextField, Message};
  return std::ranges::find(kKinds, kind) != kKinds.end();
}

bool matchesPattern(std::string_view name, std::string_view pattern) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return name == pattern;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  name.remove_prefix(star);
  for (;;) {
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    if (star == std::string_view::npos) return name.ends_with(pattern);
    const std::size_t found = name.find(pattern.substr(0, star));
    if (found == std::string_view::npos) return false;
    name.remove_prefix(found + star);
  }
}

bool matchesAnyPattern(std::string_view name, std::string_view patterns) {
  for (std::size_t from = 0; from < patterns.size();) {
    const std::size_t to = std::min(patterns.find('|', from), patterns.size());
    if (to > from && matchesPattern(name, patterns.substr(from, to - from))) return true;
    from = to + 1;
  }
  return false;
}

/// Reads the flags of the enum Anchor, and what people type instead: "top left", "BottomRight", "fill", "center".
std::optional<Anchor> parseAnchor(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, unsigned>, 7> kWords = {
      {{"left", 1}, {"top", 2}, {"right", 4}, {"bottom", 8}, {"fill", 15}, {"center", 0}, {"centre", 0}}};
  const std::string lowered = lowerAscii(text);
  unsigned edges = 0;
  for (std::string_view rest = lowered; !rest.empty();) {
    const auto word = std::ranges::find_if(kWords, [&](const auto& entry) { return rest.starts_with(entry.first); });
    if (word != kWords.end()) {
      edges |= word->second;
      rest.remove_prefix(word->first.size());
    } else if (rest.find_first_of(" ,-_|+") == 0) {
      rest.remove_prefix(1);
    } else {
      return std::nullopt;
    }
  }
  return Anchor{(edges & 1U) != 0, (edges & 2U) != 0, (edges & 4U) != 0, (edges & 8U) != 0};
}

using Renaming = std::function<std::string(std::string_view)>;

Properties withFilesRenamed(const Properties& properties, const Renaming& rename);

Value withFilesRenamed(const Value& value, const Renaming& rename) {
  if (value.type() == Value::Type::File && !value.text().empty()) return Value::file(rename(value.text()));
  if (value.type() == Value::Type::Class) {
    return Value::instance(std::string(value.className()), withFilesRenamed(value.members(), rename));
  }
  if (value.type() != Value::Type::List) return value;
  std::vector<Value> items;
  for (const Value& item : value.items()) items.push_back(withFilesRenamed(item, rename));
  return Value::list(std::move(items));
}

Properties withFilesRenamed(const Properties& properties, const Renaming& rename) {
  std::vector<Property> moved;
  for (const auto& [name, value] : properties) moved.push_back({name, withFilesRenamed(value, rename)});
  return Properties(std::move(moved));
}

class LayoutMaker {
 public:
  LayoutMaker(const Map& map, const LayoutOptions& options)
      : map_(map),
        prototypes_(options.prototypes ? *options.prototypes : map.properties["prototypes"].text(kDefaultPrototypes)),
        hasProject_(std::ranges::any_of(
            map.files, [](const std::string& file) { return path::extension(file) == ".tiled-project"; })) {}

  Layout make() && {
    if (map_.grid.orientation != Orientation::Orthogonal || map_.infinite) {
      throw Failure({.code = ErrorCode::Unsupported,
                     .cause = "a layout must be an orthogonal map that is not infinite",
                     .remedy = "change that in Tiled, under Map > Map Properties"});
    }
    count(map_.properties);
    layout_ = {Vec2(map_.size) * Vec2(map_.grid.cellSize), map_.background, map_.properties};
    for (const Layer& layer : map_.layers) {
      for (const Object& object : layer.objects) {
        WidgetData widget;
        widget.kind = kindOf(object, layer).value_or(WidgetKind::Area);
        widget.properties = object.properties;
        groupIds_.insert(widget.groupId());
      }
    }
    for (const Layer& layer : map_.layers) {
      if (layer.image) addImageLayer(layer);
      addCells(layer);
      for (const Object& object : layer.objects) {
        if (groupIds_.contains(object.id) || !matchesAnyPattern(object.name, prototypes_)) addObject(object, layer);
      }
    }
    return std::move(layout_);
  }

 private:
  void count(const Properties& properties) {
    for (const Property& property : properties) count(property.value);
  }

  void count(const Value& value) {
    if (++valueCount_ > kValuesInLayout) {
      throw Failure({.code = ErrorCode::LimitExceeded,
                     .cause = fmt::format("a layout is past the limit of {} property values", kValuesInLayout)});
    }
    count(value.members());
    for (const Value& item : value.items()) count(item);
  }

  /// The first text that `read` finds on a layer or on the groups around it.
  template <class Read>
  std::string_view inherited(const Layer& from, Read read) const {
    for (const Layer* layer = &from;; layer = &map_.layers[*layer->group]) {
      const std::string_view text = read(*layer);
      if (!text.empty() || !layer->group) return text;
    }
  }

  WidgetData& add(int id, const std::string& name, const Properties& properties, const Layer& layer) {
    std::string_view edges = properties["anchor"].text();
    if (edges.empty()) edges = inherited(layer, [](const Layer& each) { return each.properties["anchor"].text(); });
    const std::optional<Anchor> anchor = parseAnchor(edges);
    if (!anchor) {
      throw Failure({.place = id > 0 ? fmt::format("object {}", id) : fmt::format("layer \"{}\"", layer.name),
                     .cause = fmt::format("\"{}\" is not an anchor", edges),
                     .remedy = "use left, top, right and bottom, or fill, or center"});
    }
    count(properties);
    const Color tint = layer.style.tint;
    WidgetData& widget = layout_.widgets.emplace_back();
    widget.id = id;
    widget.name = name;
    widget.anchor = *anchor;
    widget.color = tint.withAlpha(tint.a * layer.style.opacity);
    widget.visible = layer.style.visible;
    widget.properties = properties;
    return widget;
  }

  static Picture pictureOf(const ImageSource* image, const Rect& source) {
    if (image == nullptr) return {};
    if (image->path.empty()) {
      throw Failure({.code = ErrorCode::Unsupported,
                     .cause = "a layout cannot use an embedded image",
                     .remedy = "keep the image in a file of its own"});
    }
    return {.path = image->path, .source = source, .colorKey = image->colorKey};
  }

  /// Splits the transform of a tile's picture into a box, a rotation and flips.
  static void showTile(WidgetData& widget, PlacedTile placed, const Affine& toCanvas, float rotation) {
    const Tile& tile = placed->frameAt(0);
    widget.picture = pictureOf(tile.image.get(), tile.source);
    // A flip over the diagonal is a flip in y and then a quarter turn.
    const bool turned = placed.flipDiagonal;
    widget.picture.flipX = turned ? placed.flipY : placed.flipX;
    widget.picture.flipY = turned ? !placed.flipX : placed.flipY;
    widget.rotation = rotation + (turned ? 90.0F : 0.0F);
    const Vec2 own = placed->source.size();
    const Vec2 corner = toCanvas * (own * Vec2(widget.picture.flipX, widget.picture.flipY));
    // To a 1,024th of a pixel, which undoes the rounding in the transform.
    const auto tidy = [](float value) { return std::round(value * 1024) / 1024; };
    const Vec2 size = own * toCanvas.scale();
    widget.box = {tidy(corner.x), tidy(corner.y), tidy(size.x), tidy(size.y)};
  }

  void addImageLayer(const Layer& layer) {
    const Vec2 size = layer.image->size;
    WidgetData& widget = add(-layer.id, layer.name, layer.properties, layer);
    setClass(widget, layer.className);
    widget.kind = kindOf(layer.className, layer.properties["builtIn"].flag(!hasProject_)).value_or(WidgetKind::Image);
    widget.box = {layer.style.offset.x, layer.style.offset.y, size.x, size.y};
    widget.picture = pictureOf(layer.image.get(), {0, 0, size.x, size.y});
  }

  void addCells(const Layer& layer) {
    const Affine offset{.x = layer.style.offset.x, .y = layer.style.offset.y};
    std::vector<std::pair<IVec2, PlacedTile>> cells;
    layer.cells.forEach([&](IVec2 cell, PlacedTile placed) {
      cells.emplace_back(cell, placed);
      if (cellCount_ + cells.size() <= kCellsInLayout) return;
      throw Failure({.code = ErrorCode::LimitExceeded,
                     .place = fmt::format("layer \"{}\"", layer.name),
                     .cause = fmt::format("a layout is past the limit of {} tiles in its tile layers", kCellsInLayout),
                     .remedy = "show the tiles as a map of their own behind the layout"});
    });
    std::ranges::sort(cells, {}, [&](const auto& entry) { return map_.grid.drawOrder(entry.first); });
    if (cells.empty()) return;
    const WidgetData blank = std::move(add(kFirstCellId, {}, {}, layer));
    layout_.widgets.pop_back();
    for (const auto& [cell, placed] : cells) {
      WidgetData& widget = layout_.widgets.emplace_back(blank);
      widget.id -= static_cast<int>(cellCount_++);
      widget.kind = WidgetKind::Image;
      showTile(widget, placed, offset * map_.tileTransform(cell, placed), 0);
      pathBytes_ += widget.picture.path.size();
      if (pathBytes_ <= limits::kFileBytes) continue;
      throw Failure({.code = ErrorCode::LimitExceeded,
                     .cause = fmt::format("the paths of a layout's tiles are past the limit of {} MiB",
                                          limits::kFileBytes >> 20)});
    }
  }

  void addObject(Object object, const Layer& layer) {
    WidgetData& widget = add(object.id, object.name, object.properties, layer);
    widget.color.a *= object.opacity;
    widget.visible = widget.visible && object.visible;
    widget.rotation = object.rotation;
    widget.box = {object.position.x, object.position.y, object.size.x, object.size.y};
    const bool hasText = object.properties["text"].exists() || !object.properties["textKey"].text().empty();
    WidgetKind byContent = hasText ? WidgetKind::Text : WidgetKind::Area;

    if (object.tile) {
      if (object.size == Vec2(1, 1)) {
        // Tiled of 2015 wrote this size and drew the image at its own.
        object.size = object.tile->source.size();
        const Vec2 corner = -object.size * object.tile->tileset->objectAlignment.value_or(Vec2(0, 1));
        object.transform = Affine::from(object.position, object.rotation) * Affine{.x = corner.x, .y = corner.y};
      }
      showTile(widget, object.tile, object.tileTransform(), object.rotation);
      byContent = WidgetKind::Image;
    } else if (object.shape == Shape::Text) {
      widget.text = object.text;
      byContent = WidgetKind::Text;
    } else if (object.lostTile) {
      widget.box = {object.transform.x, object.transform.y, object.size.x, object.size.y};
      byContent = WidgetKind::Image;
    } else {
      widget.shape = object.shape;
    }
    if (!object.points.empty()) {
      const Rect around = boundsOf(object.points);
      const Vec2 corner = object.transform * around.low();
      widget.box = {corner.x, corner.y, around.width, around.height};
      for (const Vec2 point : object.points) widget.points.push_back(point - around.low());
    }

    setClass(widget, classOf(object, layer));
    widget.kind = kindOf(object, layer).value_or(byContent);
    if (showsText(widget.kind) && widget.properties["font"].text().empty()) inheritFont(widget, layer);
  }

  [[nodiscard]] std::string_view classOf(const Object& object, const Layer& layer) const {
    // Layers had no class before 2022, so old layouts name a layer after its kind.
    const auto classOfLayer = [](const Layer& each) -> std::string_view {
      const std::optional<WidgetKind> named = each.className.empty() ? builtInKind(each.name) : std::nullopt;
      return named && !yieldsToOwnClass(*named) ? each.name : each.className;
    };
    return object.className.empty() ? inherited(layer, classOfLayer) : object.className;
  }

  [[nodiscard]] std::optional<WidgetKind> kindOf(const Object& object, const Layer& layer) const {
    // The defaults of a layer's class are the layer's properties.
    const Value* asked = &object.properties["builtIn"];
    if (!asked->exists() && object.className.empty()) {
      inherited(layer, [&](const Layer& each) -> std::string_view {
        asked = &each.properties["builtIn"];
        return each.className;
      });
    }
    return kindOf(classOf(object, layer), asked->flag(!hasProject_));
  }

  static std::optional<WidgetKind> kindOf(std::string_view className, bool isBuiltIn) {
    if (!className.ends_with(']') && className.find('[') != std::string_view::npos) return std::nullopt;
    const std::optional<WidgetKind> kind = builtInKind(className);
    return kind && yieldsToOwnClass(*kind) && !isBuiltIn ? std::nullopt : kind;
  }

  void inheritFont(WidgetData& widget, const Layer& layer) {
    const Value* font = &map_.properties["font"];
    inherited(layer, [&](const Layer& each) {
      const Value& own = each.properties["font"];
      if (!own.text().empty()) font = &own;
      return own.text();
    });
    if (font->text().empty()) return;
    count(*font);
    widget.properties.set("font", *font);
  }

  static void setClass(WidgetData& widget, std::string_view className) {
    const std::size_t bracket = className.ends_with(']') ? className.find('[') : std::string_view::npos;
    widget.className = trimmed(className.substr(0, bracket));
    if (bracket != std::string_view::npos)
      widget.variant = className.substr(bracket + 1, className.size() - bracket - 2);
  }

  const Map& map_;
  std::string prototypes_;
  bool hasProject_;
  std::set<int> groupIds_;  ///< These objects stay, whatever their names.
  Layout layout_;
  std::size_t cellCount_ = 0;
  std::size_t pathBytes_ = 0;
  std::size_t valueCount_ = 0;
};

}  // namespace

std::string_view nameOf(WidgetKind kind) { return kKindNames.at(static_cast<std::size_t>(kind)); }

Rect Anchor::apply(const Rect& box, Vec2 growth) const {
  // Half the growth is rounded down, so that centred widgets stay on whole pixels.
  const auto shift = [](bool toLow, bool toHigh, float by) { return toLow ? 0 : toHigh ? by : std::floor(by / 2); };
  const auto length = [](float own, bool stretched, float by) { return stretched ? std::max(own + by, 0.0F) : own; };
  return {box.x + shift(left, right, growth.x), box.y + shift(top, bottom, growth.y),
          length(box.width, left && right, growth.x), length(box.height, top && bottom, growth.y)};
}

bool WidgetData::isCell() const { return id <= kFirstCellId; }

std::string_view WidgetData::caption() const {
  if (text) return text->text;
  return properties["text"].text().empty() ? properties["label"].text() : properties["text"].text();
}

void Layout::yieldClass(std::string_view className) {
  for (WidgetData& widget : widgets) {
    if (widget.className != className || !yieldsToOwnClass(widget.kind)) continue;
    if (widget.properties["builtIn"].flag() || widget.groupId() != 0) continue;
    const bool hasText = widget.text || widget.properties["text"].exists();
    widget.kind = !widget.picture.path.empty() ? WidgetKind::Image : hasText ? WidgetKind::Text : WidgetKind::Area;
  }
}

void Layout::renameFileProperties(const std::function<std::string(std::string_view)>& rename) {
  properties = withFilesRenamed(properties, rename);
  for (WidgetData& widget : widgets) widget.properties = withFilesRenamed(widget.properties, rename);
}

Layout Layout::relativeTo(std::string_view folder) const {
  Layout moved = *this;
  moved.renameFileProperties([folder](std::string_view file) { return path::relative(folder, file); });
  std::map<std::string, std::string> pictures = {{"", ""}};  // Thousands of tiles share a few.
  for (WidgetData& widget : moved.widgets) {
    const auto [picture, isNew] = pictures.try_emplace(widget.picture.path);
    if (isNew) picture->second = path::relative(folder, widget.picture.path);
    widget.picture.path = picture->second;
  }
  return moved;
}

bool Layout::recognizes(const Map& map) {
  const std::string className = lowerAscii(map.className);
  if (map.grid.orientation != Orientation::Orthogonal || map.infinite) return false;
  if (className == "screen" || className == "layout") return true;
  if (std::ranges::any_of(map.layers, [](const Layer& layer) { return layer.cells.chunkCount() > 0; })) return false;
  // Levels have objects of classes such as Area and Character too, so those prove nothing.
  const auto isWidget = [](const auto& thing) {
    const std::optional<WidgetKind> kind = builtInKind(thing.className);
    return kind == WidgetKind::Text || kind == WidgetKind::Frame || kind == WidgetKind::Button ||
           kind == WidgetKind::Gauge || (kind && yieldsToOwnClass(*kind) && thing.properties["builtIn"].flag());
  };
  return map.size == IVec2(1, 1) || std::ranges::any_of(map.layers, [&](const Layer& layer) {
           return isWidget(layer) || std::ranges::any_of(layer.objects, isWidget);
         });
}

Result<Layout> Layout::fromMap(const Map& map, const LayoutOptions& options) {
  return guarded(map.path, [&] { return LayoutMaker(map, options).make(); });
}

Result<Layout> Layout::load(std::string_view path, const LayoutOptions& options, const MapOptions& mapOptions) {
  return Map::load(path, mapOptions).and_then([&](const Map& map) { return fromMap(map, options); });
}

}  // namespace butai::tiled
