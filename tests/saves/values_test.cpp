// What a store can hold, and how its file spells that.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "butai/core/internal/scramble.hpp"
#include "saves/fixture.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using StoreValues = SavesTest;

enum class Job : std::uint8_t { Knight, Mage };

struct BagItem {
  std::string name;
  int count = 1;

  void storeFields(StoreFields& field) {
    field("name", name);
    field("count", count);
  }
  bool operator==(const BagItem&) const = default;
};

struct SavedHero {
  int hp = 10;
  Job job = Job::Knight;
  Vec2 position{0, 0};
  std::vector<BagItem> bag = {};
  std::optional<BagItem> held = BagItem{"stick"};

  bool operator==(const SavedHero&) const = default;
};

void storeFields(SavedHero& hero, StoreFields& field) {
  field("hp", hero.hp);
  field("job", hero.job);
  field("position", hero.position);
  field("bag", hero.bag);
  field("held", hero.held);
}

struct Chain {
  std::vector<Chain> next;
  void storeFields(StoreFields& field) { field("next", next); }
};

TEST_F(StoreValues, EveryTypeComesBack) {
  const auto expectBack = [&]<class T>(const T& value) {
    slot.set("value", value);
    ASSERT_EQ(outcomeOf(slot.commit()), "done");
    EXPECT_TRUE(restart().template read<T>("value") == value) << textOf("slot.json");
    slot.clear();
  };
  expectBack(true);
  expectBack(INT64_MIN);
  expectBack(UINT64_MAX);
  expectBack(std::int64_t{9'007'199'254'740'993});
  expectBack(std::string("狐 \"a\\b\"\r\n\t// \x01") + '\0' + "😀");
  expectBack(Seconds(1.25));
  expectBack(Color{0.1F, 0.2F, 0.3F, 0.4F});
  expectBack(Rect{1, 2, 3, 4});
  expectBack(std::vector<bool>{true, false});
  expectBack(std::vector<std::vector<int>>{{1, 2}, {}, {3}});
  expectBack(std::array<IVec2, 2>{IVec2(1, 2), IVec2(3, 4)});
  expectBack(std::set<std::string>{"b", "a"});
  expectBack(std::map<std::string, std::optional<int>>{{"", 1}, {"宝箱", std::nullopt}});
  expectBack(std::map<int, Job>{{-5, Job::Mage}, {10, Job::Knight}});
  expectBack(std::map<Job, BagItem>{{Job::Mage, {"wand", 2}}});
  expectBack(SavedHero{3, Job::Mage, {0.1F, -7}, {{"薬草", 3}}, std::nullopt});
}

TEST_F(StoreValues, FloatsComeBackBitForBit) {
  using Doubles = std::numeric_limits<double>;
  using Floats = std::numeric_limits<float>;
  std::vector<double> doubles = {-0.0, 0.1, 1e22, Doubles::max(), Doubles::denorm_min(), -Doubles::infinity()};
  std::vector<float> floats = {-0.0F, 0.1F, 7.038531e-26F, Floats::lowest(), Floats::denorm_min(), Floats::infinity()};
  for (std::uint64_t i = 0; i < 2000; ++i) {
    if (const auto wide = std::bit_cast<double>(scrambled(i)); !std::isnan(wide)) doubles.push_back(wide);
    if (const auto small = std::bit_cast<float>(static_cast<std::uint32_t>(scrambled(i))); !std::isnan(small)) {
      floats.push_back(small);
    }
  }
  slot.set("doubles", doubles);
  slot.set("floats", floats);
  slot.set("nan", Floats::quiet_NaN());
  ASSERT_TRUE(slot.commit());
  const auto sameBits = [](auto a, auto b) { return a == b && std::signbit(a) == std::signbit(b); };
  EXPECT_TRUE(std::ranges::equal(restart().get<std::vector<double>>("doubles"), doubles, sameBits));
  EXPECT_TRUE(std::ranges::equal(slot.get<std::vector<float>>("floats"), floats, sameBits));
  EXPECT_TRUE(std::isnan(slot.get<float>("nan")));
  EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(StoreValues, TheFileIsAsTheManualShowsIt) {
  const std::chrono::sys_days day = std::chrono::year(2030) / 1 / 31;
  restart({.version = 3, .clock = [&] { return day + std::chrono::milliseconds(32'700'250); }});
  slot.set("gold", 120);
  slot.set("place", "狐の森");
  slot.set("bag", std::vector<BagItem>{{"herb", 3}});
  slot.set("position", Vec2(0.1F, 48));
  ASSERT_TRUE(slot.commit());
  EXPECT_THAT(readText(sourcePath("docs/save-format.md")), HasSubstr("```json\n" + textOf("slot.json") + "```"));
  EXPECT_EQ(restart({.version = 3}).time(), day + std::chrono::milliseconds(32'700'250));
  EXPECT_EQ(slot.get("place", "nowhere"), "狐の森");
}

TEST_F(StoreValues, WhatIsMissingOrOfAnotherTypeGivesTheFallback) {
  restartWith(storeFile(R"({"gold": 300, "half": 0.5, "big": 1e300, "whole": 2.0e1, "flags": {"x": true, "2": true},
                            "hero": {"job": 1, "bag": [{"name": "herb", "count": "many"}]}})"));
  EXPECT_EQ(slot.get("absent", 7), 7);
  EXPECT_EQ(slot.get("whole", 7), 20);
  EXPECT_THAT(outcomeOf(slot.read<int>("glod")), HasSubstr("gold"));
  EXPECT_THAT(warnings, ElementsAre());

  EXPECT_EQ(slot.get<std::uint8_t>("gold", 7), 7);
  EXPECT_EQ(slot.get("half", 7), 7);
  EXPECT_EQ(slot.get("big", 7.0F), 7);
  EXPECT_EQ((slot.get<std::map<int, bool>>("flags")), (std::map<int, bool>{{2, true}}));
  EXPECT_EQ(slot.get<SavedHero>("hero"), (SavedHero{.job = Job::Mage, .bag = {{"herb", 1}}}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("slot.json: gold: expected a whole number from 0 to 255, found 300"),
                                    HasSubstr("half: "), HasSubstr("big: "), HasSubstr("as the key, found x"),
                                    HasSubstr("hero.bag[0].count: ")));
  EXPECT_FALSE(slot.read<SavedHero>("hero"));
}

TEST_F(StoreValues, WhatThisGameDoesNotKnowSurvives) {
  restartWith(R"({"butaiStore": 1, "version": 1, "cloud": [7], "values": {
      "mod": [123456789012345678901234567890, 0.10000000000000000001, null], "chests": {"a": 1, "b": 2},
      "hero": {"hp": 1, "pet": "fox", "bag": [{"name": "sword", "count": 1, "charm": "fire"},
          {"name": "herb", "count": 3, "charm": "mint"}, {"name": "herb", "count": 9, "charm": "sage"}]}}})");
  auto hero = slot.get<SavedHero>("hero");
  hero.hp = 2;
  hero.bag = {{"shield", 1}, {"herb", 9}, {"herb", 2}};
  slot.set("hero", hero);
  slot.set("chests", std::map<std::string, int>{{"a", 1}});
  ASSERT_TRUE(slot.commit());

  std::string text = textOf("slot.json");
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n' || c == '"'; });
  EXPECT_THAT(text, HasSubstr("cloud:[7],values:{chests:{a:1},hero:{bag:[{count:1,name:shield},"
                              "{charm:sage,count:9,name:herb},{charm:mint,count:2,name:herb}],"));
  EXPECT_THAT(text, HasSubstr("hp:2,job:0,pet:fox,"));
  EXPECT_THAT(text, HasSubstr("mod:[123456789012345678901234567890,0.10000000000000000001,null]"));
}

TEST_F(StoreValues, WhatCouldNotBeReadBackIsNotCommitted) {
  commitGold(1);
  slot.set("bag", std::vector<BagItem>{{"\x8c\xcf"}});
  EXPECT_THAT(outcomeOf(slot.commit()), HasSubstr("bag[0].name: cannot save text that is not UTF-8"));
  slot.erase("bag");

  Chain chain;
  for (int links = 1; links < 127; ++links) chain = Chain{{chain}};
  slot.set("chain", chain);
  ASSERT_EQ(outcomeOf(slot.commit()), "done");
  slot.set("chain", std::vector{chain});
  EXPECT_THAT(outcomeOf(slot.commit()), HasSubstr("nested deeper"));
  EXPECT_EQ(restart().get<int>("gold"), 1);
}

TEST_F(StoreValues, AFileThatAnEditorSavedMeansTheSame) {
  EXPECT_EQ(restartWith("\xEF\xBB\xBF// Mine.\r\n" + storeFile("{\"gold\": -5,\r\n}")).get<int>("gold"), -5);
  EXPECT_EQ(restartWith(R"({"values": {"gold": 4.0}, "version": 1.0, "butaiStore": 1.0})").get<int>("gold"), 4);
  std::string utf16 = "\xFF\xFE";
  for (const char c : storeFile(R"({"gold": 6})")) utf16 += {c, '\0'};
  EXPECT_EQ(restartWith(utf16).get<int>("gold"), 6);
}

}  // namespace
}  // namespace butai::test
