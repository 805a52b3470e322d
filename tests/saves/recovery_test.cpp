// Damaged saves, and those of older and newer games.

#include <filesystem>
#include <stdexcept>

#include "butai/core/path.hpp"
#include "saves/fixture.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Recovery = SavesTest;

TEST_F(Recovery, ADamagedSaveIsReportedAndKeptAndThePreviousOneOffered) {
  commitGold(1);
  EXPECT_THAT(outcomeOf(slot.restorePrevious()), HasSubstr("no previous save"));
  commitGold(2);
  const std::string damaged = textOf("slot.json").substr(0, 30);
  EXPECT_EQ(restartWith(damaged).state(), StoreState::Damaged);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("slot.json: line 3")));
  EXPECT_EQ(outcomeOf(slot.read<int>("gold")), warnings[0]);
  EXPECT_EQ(slot.previous().get<int>("gold"), 1);
  EXPECT_FALSE(slot.previous().commit());

  ASSERT_TRUE(slot.restorePrevious());
  EXPECT_EQ(textOf("slot.json"), damaged);
  ASSERT_TRUE(slot.commit());
  EXPECT_EQ(restart().get<int>("gold"), 1);
  EXPECT_EQ(textOf("slot.unreadable-1.json"), damaged);
}

TEST_F(Recovery, AGameThatIgnoresDamageLosesNoFile) {
  commitGold(1);
  const std::string good = textOf("slot.json");
  commitGold(2);
  restartWith("first");
  for (int gold = 3; gold < 6; ++gold) commitGold(gold);
  folder.write("slot.json", "second");  // While the game runs.
  commitGold(6);
  folder.write("slot.previous.json", "third");
  commitGold(7);
  ASSERT_TRUE(restartWith("fourth").remove());
  EXPECT_EQ(textOf("slot.last-good-1.json"), good);
  std::string kept;
  for (int i = 1; i <= 4; ++i) kept += textOf("slot.unreadable-" + std::to_string(i) + ".json") + " ";
  EXPECT_EQ(kept, "first second third fourth ");
}

TEST(StoreDamage, IsNeverTakenForASave) {
  const std::string whole = storeFile(R"({"gold": 120, "place": "森", "bag": [{"a": true}]})");
  std::vector<std::string> texts = {std::string(100, '\0'),
                                    std::string(100'000, '['),
                                    "[]",
                                    R"({"gold": 1})",
                                    storeFile("[]"),
                                    storeFile("{}", -1),
                                    storeFile(R"({"a": 1, "a": 2})"),
                                    storeFile("{\"a\": \"\x8c\xcf\"}"),
                                    storeFile(R"({"a": "\udc00"})"),
                                    whole + whole};
  for (std::size_t length = 0; length < whole.size(); ++length) texts.push_back(whole.substr(0, length));
  for (const std::string& text : texts) {
    const auto storage = SaveStorage::inMemory();
    ASSERT_TRUE(storage->write("slot.json", text));
    EXPECT_EQ(Saves({.storage = storage}).store("slot").state(), StoreState::Damaged) << text.substr(0, 100);
  }
}

TEST_F(Recovery, ANewerSaveIsNeitherReadNorOverwritten) {
  for (const std::string& text : {storeFile(R"({"gold": 1})", 2), std::string(R"({"butaiStore": 2})")}) {
    EXPECT_EQ(restartWith(text).state(), StoreState::TooNew);
    EXPECT_FALSE(slot.has("gold"));
    slot.clear();
    EXPECT_THAT(outcomeOf(slot.commit()), HasSubstr("a newer game saved this"));
    EXPECT_EQ(textOf("slot.json"), text);
  }
  ASSERT_TRUE(slot.remove());
  commitGold(1);
  folder.write("slot.json", storeFile("{}", 2));  // While the game runs.
  EXPECT_THAT(outcomeOf(slot.commit()), HasSubstr("a newer game saved this"));
}

TEST_F(Recovery, ASaveThatCouldNotBeReadIsNotReplacedByAnEmptyOne) {
  std::filesystem::create_directory(path::toNative(folder.path("slot.json")));
  EXPECT_EQ(restart().state(), StoreState::Unreadable);
  std::filesystem::remove(path::toNative(folder.path("slot.json")));
  folder.write("slot.json", storeFile(R"({"gold": 1})"));
  EXPECT_FALSE(slot.commit());
  slot.reload();
  EXPECT_EQ(slot.get<int>("gold"), 1);
}

TEST_F(Recovery, MigrationsRunInTurnAndTheOriginalIsKept) {
  std::vector<int> steps;
  const SaveOptions options{.version = 3, .migrate = [&](Store& store, int from) {
                              steps.push_back(from);
                              if (from == 1) store.rename("coins", "gold");
                              if (from == 2) store.set("gold", store.get<int>("gold") * 10);
                            }};
  const std::string original = storeFile(R"({"coins": 12})");
  folder.write("settings.json", original);
  EXPECT_EQ(restartWith(original, options).get<int>("gold"), 120);
  EXPECT_THAT(slot.keys(), ElementsAre("gold"));
  EXPECT_TRUE(saves->store("settings").has("coins"));
  EXPECT_EQ(textOf("slot.json"), original);
  ASSERT_TRUE(slot.commit());
  EXPECT_EQ(restart(options).get<int>("gold"), 120);
  EXPECT_THAT(steps, ElementsAre(1, 2));
  EXPECT_EQ(slot.previous().get<int>("gold"), 120);
  commitGold(5);
  EXPECT_EQ(textOf("slot.version1-1.json"), original);
}

TEST_F(Recovery, AFailedMigrationLosesNothing) {
  const std::string original = storeFile(R"({"gold": "much"})");
  const auto expectFailure = [&](const std::function<void(Store&)>& second, const std::string& message) {
    restartWith(original, {.version = 3, .migrate = [&](Store& store, int from) {
                             store.set("half", "done");
                             EXPECT_FALSE(store.commit());
                             EXPECT_FALSE(saves->store("slot").commit());
                             if (from == 2) second(store);
                           }});
    EXPECT_EQ(slot.state(), StoreState::NotMigrated);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(message)));
    EXPECT_THAT(slot.keys(), ElementsAre());
    EXPECT_FALSE(slot.commit());
    EXPECT_THAT(files(), ElementsAre("slot.json"));
    EXPECT_EQ(textOf("slot.json"), original);
  };
  expectFailure([](Store&) { throw std::runtime_error("no"); }, "slot.json: cannot migrate from version 2: no");
  expectFailure([](Store& store) { store.set("gold", store.get<int>("gold")); }, "gold: cannot migrate from version 2");
}

}  // namespace
}  // namespace butai::test
