// Reading CSV and PO files, as spreadsheets, PO editors and people write them.

#include <gmock/gmock.h>

#include "butai/strings/strings.hpp"
#include "support/bare_scene.hpp"

namespace butai::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct TableFormats : testing::Test {
  /// Every line of a file as "language key=text", for a count, and then its warnings or its error.
  std::string linesOf(std::string_view content, int count = 1, std::string_view file = "table") {
    const Result<StringTable> table = StringTable::parse(content, file);
    if (!table) return table.error().message();
    Strings strings(bare.assets);
    strings.add(*table);
    std::string all;
    for (const std::string& language : table->languages()) {
      strings.setLanguage(language);
      for (const std::string& key : table->keys()) {
        all.append(language).append(" ").append(key).append("=").append(strings.plain({key, {{"count", count}}})) +=
            ';';
      }
    }
    for (const Error& warning : table->warnings()) all += warning.message();
    return all;
  }

  BareScene bare;
};

std::string asUtf16(std::u16string_view text) {
  std::string bytes;
  for (const char16_t unit : text) bytes.append({static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)});
  return bytes;
}

TEST_F(TableFormats, ASpreadsheetReadsAlikeHoweverItWasSaved) {
  const std::string want = "en hi=Well, \"hi\";\nyou;ja hi=やあ;";
  const std::string titled =
      "Our game,,,,\n\nNo,キー,English (en),備考,日本語 (ja)\n,# Title,,,\n"
      "1, hi , \"Well, \"\"hi\"\";\nyou\",a note,やあ\n";
  for (const std::string& content : std::initializer_list<std::string>{
           "key,en,ja\nhi,\"Well, \"\"hi\"\";\nyou\",やあ",
           "\xEF\xBB\xBFkey,en,ja\r\nhi,\"Well, \"\"hi\"\";\r\nyou\",やあ\r\n,,\r\n",
           "sep=;\r\"Key\";\"EN\";\"ja\";\r\"hi\";\"Well, \"\"hi\"\";\ryou\";\"やあ\";\r", titled,
           "en,key,ja\n\"Well, \"\"hi\"\";\nyou\",hi,やあ",
           asUtf16(u"\uFEFFkey\ten\tja\r\nhi\t\"Well, \"\"hi\"\";\nyou\"\t\u3084\u3042\r\n")}) {
    EXPECT_EQ(linesOf(content), want) << content;
    EXPECT_TRUE(StringTable::recognizes(asBytes(content))) << content;
  }
}

TEST_F(TableFormats, WhatIsOddInASpreadsheetIsLeftOutWithAWarning) {
  EXPECT_THAT(linesOf("key,en,jp\na,A,あ"), AllOf(HasSubstr("en a=A;"), HasSubstr("row 1: the column \"jp\" is not")));
  EXPECT_THAT(linesOf("key,en\na,\"A\nB\"\na,C"),
              AllOf(HasSubstr("a=A\nB;"), HasSubstr("row 3: \"a\" is in the table twice")));
  EXPECT_THAT(linesOf("key,en,ja\na,Well, hi,やあ"), HasSubstr("row 2: \"a\" has more cells than the header"));
  EXPECT_THAT(linesOf("key,en\n,lost"), HasSubstr("row 2: text with no key"));
}

TEST_F(TableFormats, ASpreadsheetThatCannotBeReadSaysWhy) {
  EXPECT_THAT(linesOf(""), HasSubstr("table: the file is empty"));
  EXPECT_THAT(linesOf("a,A"), HasSubstr("no column is headed \"key\""));
  EXPECT_THAT(linesOf("key,English"), HasSubstr("row 1: no column is headed with a language"));
  EXPECT_THAT(linesOf("key,en\na,\"Hi,\" he said"), HasSubstr("row 2: a cell that begins with a quotation mark"));
  EXPECT_THAT(linesOf("key,en\na,\"open\nb,B"), HasSubstr("row 2: a cell that begins with a quotation mark"));
  EXPECT_THAT(linesOf("key,ja\na,\x82\xA0"), HasSubstr("line 2: the text is not UTF-8"));
  EXPECT_THAT(linesOf("PK\x03\x04"), HasSubstr("save the sheet as CSV"));
}

TEST_F(TableFormats, EachLanguageChoosesItsOwnPluralForm) {
  const std::string table =
      "key,en,fr,ru,ja\n"
      "n[=5],five,,,\n"
      "n[one],one,one,one,\n"
      "n[few],,,few,\n"
      "n[other],{count},other,many,all\n";
  EXPECT_EQ(linesOf(table, 0), "en n=0;fr n=one;ru n=many;ja n=all;");
  EXPECT_EQ(linesOf(table, -1), "en n=one;fr n=one;ru n=one;ja n=all;");
  EXPECT_EQ(linesOf(table, 5), "en n=five;fr n=other;ru n=many;ja n=all;");
  EXPECT_EQ(linesOf(table, 112), "en n=112;fr n=other;ru n=many;ja n=all;");
  EXPECT_EQ(linesOf(table, 122), "en n=122;fr n=other;ru n=few;ja n=all;");
  EXPECT_EQ(linesOf("key,en\nline[0],first"), "en line[0]=first;");
}

constexpr std::string_view kPolish = R"(# A comment.
#, fuzzy
msgid ""
msgstr ""
"Language: pl_PL\n"
"X-Source-Language: en\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 "
"|| n%100>=20) ? 1 : 2);\n"

#, fuzzy
#~ msgid "Gone"
#~ msgstr "Nie ma"

#: menu.cpp:12
msgctxt "door"
msgid "Open"
msgstr "Otw\303\263rz\t"
"\"je\""

#, c-format, fuzzy
msgid "Quit"
msgstr "A guess"

msgid "cat"
msgid_plural "cats"
msgstr[0] "kot"
msgstr[1] "koty"
msgstr[2] "{count} kotów"
)";

TEST_F(TableFormats, APoFileHasContextsPluralsAndItsSourceLanguage) {
  EXPECT_EQ(linesOf(kPolish, 22),
            "en Quit=Quit;en cat=cats;en door|Open=Open;"
            "pl-PL Quit=Quit;pl-PL cat=koty;pl-PL door|Open=Otwórz\t\"je\";");
  EXPECT_THAT(linesOf(kPolish, 12), HasSubstr("cat=12 kotów"));
  EXPECT_EQ(linesOf("msgid \"a\"\r\nmsgstr \"あ\"\r\n", 1, "lang/menus.ja.po"), "ja a=あ;");
}

TEST_F(TableFormats, APoFileThatCannotBeReadSaysWhy) {
  const auto withRule = [this](const std::string& rule) {
    return linesOf("msgid \"\"\nmsgstr \"Language: de\\nPlural-Forms: nplurals=2; plural=" + rule +
                   "\"\nmsgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"A\"\nmsgstr[1] \"B\"");
  };
  EXPECT_EQ(withRule("n/0 + 7"), "de a=B;");
  EXPECT_THAT(withRule("n ? 1"), HasSubstr("Plural-Forms"));
  EXPECT_THAT(withRule(std::string(10'000, '(')), HasSubstr("Plural-Forms"));
  EXPECT_THAT(linesOf("msgid \"a\"\nmsgstr \"A\""), HasSubstr("does not say which language"));
  EXPECT_THAT(linesOf("msgid \"a\"\nmsgstr \"say \"hi\"\""), HasSubstr("line 2: there is text outside"));
  EXPECT_THAT(linesOf("msgid \"a\"\nmsgid \"b\"\nmsgstr \"\""), HasSubstr("line 1: the entry has no msgstr"));
  EXPECT_THAT(linesOf("msgid \"a\"\nmsgstr[1] \"\""), HasSubstr("line 2: \"msgstr[1]\" cannot come here"));
  EXPECT_THAT(StringTable::parse("msgid \"a\"\nmsgstr \"\"", "game.pot")->keys(), ElementsAre("a"));
}

}  // namespace
}  // namespace butai::test
