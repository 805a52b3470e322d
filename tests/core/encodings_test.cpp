#include <gmock/gmock.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/json/internal/reader.hpp"

namespace butai {
namespace {

using namespace std::string_literals;

Result<std::string> decoded(std::string_view content) {
  return guarded("a.txt", [&] { return decodedText(content); });
}

TEST(Encodings, UnicodeIsReadHoweverItIsSaved) {
  for (const std::string& content :
       {"a表😀"s, "\xEF\xBB\xBF"s + "a表😀", "\xFF\xFE\x61\0\x68\x88\x3D\xD8\0\xDE"s,
        "\xFE\xFF\0\x61\x88\x68\xD8\x3D\xDE\0"s, "\xFF\xFE\0\0\x61\0\0\0\x68\x88\0\0\0\xF6\x01\0"s}) {
    EXPECT_EQ(decoded(content), "a表😀");
  }
  EXPECT_EQ(decoded(""), "");
  EXPECT_EQ(decoded("\xFF\xFE"), "");
  EXPECT_EQ(decoded("\xEF\xBB\xBF"), "");
  EXPECT_EQ(decoded("a"), "a");
  EXPECT_EQ(decoded("a\0b\0"s), "ab");  // UTF-16 with no mark.
}

TEST(Encodings, LinesEndInAnyOfThreeWays) {
  std::string_view text = "a\r\n\rb\nc";
  for (const std::string_view line : {"a", "", "b", "c"}) EXPECT_EQ(takeLine(text), line);
  EXPECT_EQ(text, "");
  EXPECT_EQ(firstNonUtf8Line("a\r\n\rb\n\x95"), 4);
}

TEST(Encodings, AnyOtherIsRefusedWhereverItsFirstByteLies) {
  // Shift-JIS, Latin-1, an overlong form, a surrogate, a code past Unicode and a character that is cut off.
  for (const char* bad : {"\x95\x5C", "\xE9t", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE8\xA1"}) {
    for (std::size_t before = 0; before < 70; ++before) {
      const std::string start = std::string(before, 'a') + "表\n";
      ASSERT_TRUE(decoded(start + start)) << before;
      for (const std::size_t after : {0U, 40U}) {
        const Result<std::string> text = decoded(start + bad + std::string(after, 'a'));
        ASSERT_FALSE(text) << before;
        ASSERT_EQ(text.error().message(), "a.txt: line 2: the text is not UTF-8 (save the file as UTF-8)");
      }
    }
  }
  EXPECT_FALSE(decoded("\xFF\xFE\x3D\xD8\x61\0"s));
}

TEST(Encodings, JsonNamesItsOwnFileAndIsStillRecognized) {
  const std::string content = "{\"a\": \"\x95\x5C\"}";
  EXPECT_TRUE(json::looksLikeObject(content));
  EXPECT_FALSE(json::looksLikeObject("\xFF\xFE\x3D\xD8\x61\0"s));
  const Result<> read = guarded("outer", [&] { const json::Document document(content, "b.json"); });
  EXPECT_THAT(read.error().message(), testing::StartsWith("b.json: line 1: the text is not UTF-8"));
}

TEST(Encodings, AMessageHoldsNoRawBytes) {
  EXPECT_EQ((Error{.file = "表", .cause = "\x96\xD8\x1B.png"}).message(), "表: ???.png");
}

}  // namespace
}  // namespace butai
