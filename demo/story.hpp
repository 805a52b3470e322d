#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <butai/saves/store.hpp>
#include <butai/ui/message_box.hpp>

namespace demo {

using namespace butai;

enum class ItemKind : std::uint8_t { Hat, Snack, Keepsake };

/// Its name is the line "item.ID" of the string table, and its picture is "icon-ID.png".
struct Item {
  std::string_view id;
  ItemKind kind;
  int price = 0;  ///< 0 is not for sale.

  [[nodiscard]] Phrase name() const { return {"item." + std::string(id)}; }
  [[nodiscard]] std::string icon() const { return "demo/village/icon-" + std::string(id) + ".png"; }
};

[[nodiscard]] inline std::string hatPicture(std::string_view hat) {
  return "demo/village/hat-" + std::string(hat) + ".png";
}

inline constexpr auto kItems = std::to_array<Item>({{"straw", ItemKind::Hat, 30},
                                                    {"leaf", ItemKind::Hat, 15},
                                                    {"mask", ItemKind::Hat, 45},
                                                    {"dango", ItemKind::Snack, 10},
                                                    {"tofu", ItemKind::Snack, 10},
                                                    {"tea", ItemKind::Snack, 10},
                                                    {"charm", ItemKind::Keepsake, 40},
                                                    {"persimmon", ItemKind::Snack},
                                                    {"bell", ItemKind::Keepsake},
                                                    {"fan", ItemKind::Keepsake},
                                                    {"acorn", ItemKind::Keepsake},
                                                    {"pinwheel", ItemKind::Keepsake}});

/// Saves hold its number, so a new one goes at the end.
enum class Chapter : std::uint8_t { Opening, Search, Festival };

inline constexpr const char* kVillageMap = "demo/village/village.tmx";
inline constexpr int kMostHearts = 5;

/// All that a player has done. The stages of one game share it, and a save slot holds a copy.
struct Story {
  std::string name;
  Chapter chapter = Chapter::Opening;
  std::string map = kVillageMap;
  Vec2 position{0, 0};
  int coins = 0;
  std::map<std::string, int> bag = {{"persimmon", 2}, {"fan", 1}, {"pinwheel", 1}};
  std::string hat;
  std::set<std::string> met;
  std::vector<ui::BacklogLine> backlog;
  int hearts = kMostHearts;  ///< Not saved: they are full in the village.

  void storeFields(StoreFields& field) {
    field("name", name);
    field("chapter", chapter);
    field("map", map);
    field("position", position);
    field("coins", coins);
    field("bag", bag);
    field("hat", hat);
    field("met", met);
    field("backlog", backlog);
  }

  [[nodiscard]] int count(std::string_view item) const {
    const auto found = bag.find(std::string(item));
    return found != bag.end() ? found->second : 0;
  }
  [[nodiscard]] Phrase goal() const {
    return {chapter == Chapter::Opening ? "goal.start" : chapter == Chapter::Search ? "goal.search" : "goal.festival"};
  }
};

using SharedStory = std::shared_ptr<Story>;

}  // namespace demo
