// Stored string tables give every line, in each spelling of a table.

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "butai/butai.hpp"
#include "compatibility/samples.hpp"

namespace butai::test {
namespace {

struct StoredLine {
  Phrase phrase;
  std::vector<std::string> texts;  ///< In each of the table's languages.
};

void expectTable(const std::string& name, const std::vector<std::string>& languages, std::size_t keys,
                 const std::vector<StoredLine>& lines) {
  SCOPED_TRACE(name);
  const std::string file = sample("2/strings/" + name);
  EXPECT_EQ(StringTable::load(file).value().keys().size(), keys);
  App app({.output = Output::None,
           .assets = {.onWarning = [](const Error& warning) { ADD_FAILURE() << warning.message(); }}});
  app.strings().add(file);
  ASSERT_EQ(app.strings().languages(), languages);
  for (std::size_t i = 0; i < languages.size(); ++i) {
    app.strings().setLanguage(languages[i]);
    for (const StoredLine& line : lines) EXPECT_EQ(app.strings().plain(line.phrase), line.texts.at(i));
  }
}

Phrase counted(const std::string& key, int count) { return {key, {{"count", count}}}; }

TEST(StoredStrings, EachSpellingOfASpreadsheetGivesTheSameLines) {
  const std::vector<StoredLine> lines = {
      {{"start"}, {"Start", "はじめる", "Старт"}},
      {{"story"}, {" Line one,\n\"two\"; three", "一行目、\n「二行目」🦊", "Раз;\nдва"}},
      {{"hello", {{"name", "Kon"}}}, {"Hello, Kon!", "Konさん、{今日|きょう}は[b]晴れ[/b]", "Привет, Kon!"}},
      {{"brace", {{"name", "Kon"}}}, {"{name}", "{name}", "{name}"}},
      {{"got", {{"item", Phrase{"効果.薬草"}}}}, {"Got herb.", "薬草を手に入れた。", "Найдено: трава."}},
      {counted("coins", 0), {"No coins", "コインなし", "Нет монет"}},
      {counted("coins", 1), {"1 coin", "コイン1枚", "1 монета"}},
      {counted("coins", 22), {"22 coins", "コイン22枚", "22 монеты"}},
      {counted("coins", 1'000'000), {"A million", "コイン1000000枚", "1000000 монет"}},
      {{"item[3]"}, {"Third", "三つ目", "Третий"}},
      {{"later"}, {"later", "later", "later"}},
  };
  for (const char* name : {"commas.csv", "semicolons.csv", "tabs-utf16.txt"}) {
    expectTable(name, {"en", "ja", "ru"}, 9, lines);
  }
}

TEST(StoredStrings, APoFileGivesItsSourceAndItsTranslation) {
  expectTable("translation.po", {"en", "ru-RU"}, 6,
              {{{"Open"}, {"Open", "Открыть"}},
               {{"door|Open"}, {"Open", "Открыта"}},
               {{"Story"}, {"Story", "\"Раз\"\n\tдва A\\ 🦊"}},
               {counted("{count} coin", 1), {"1 coin", "1 монета"}},
               {counted("{count} coin", 22), {"22 coins", "22 монеты"}},
               {counted("{count} coin", 11), {"11 coins", "11 монет"}},
               {{"Quit"}, {"Quit", "Quit"}},
               {{"Later"}, {"Later", "Later"}}});
}

TEST(StoredStrings, APoFileWithNoHeaderIsInTheLanguageOfItsName) {
  expectTable("ja.po", {"ja"}, 2,
              {{{"hello", {{"name", "Kon"}}}, {"Konさん、こんにちは"}}, {counted("coins", 3), {"コイン3枚"}}});
}

}  // namespace
}  // namespace butai::test
