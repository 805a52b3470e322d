#include <gmock/gmock.h>

#include "butai/core/internal/failure.hpp"
#include "butai/json/internal/reader.hpp"
#include "butai/json/internal/writer.hpp"

namespace butai {
namespace {

using namespace std::string_view_literals;

Result<float> secondX(std::string_view text) {
  return guarded("a.json", [&] { return json::Document(text, "a.json").root()["bones"].elements()[1]["x"].number(); });
}

TEST(Json, ErrorsGiveTheKeyPath) {
  EXPECT_EQ(secondX(R"({"bones": [{}, {"x": "3"}]})").error().message(),
            "a.json: bones[1].x: expected a number, found text");
  EXPECT_EQ(secondX(R"({"bones": [{}, {}]})").error().message(), "a.json: bones[1].x: missing; a number is required");
  EXPECT_EQ(secondX(R"({"bones": [{}, {"x": 1e60}]})").error().cause, "the number is too large");
}

TEST(Json, SyntaxErrorsGiveTheLine) {
  EXPECT_EQ(secondX("{\"a\\n\": 1,\n  \"bones\" 3}").error().place, "line 2, column 11");
  EXPECT_EQ(secondX("{\"bones\": [").error().cause, "the JSON ends early");
}

TEST(Json, DeepNestingIsRefused) {
  EXPECT_EQ(secondX(std::string(1'000'000, '[')).error().code, ErrorCode::LimitExceeded);
}

TEST(Json, ReadsWhatEditorsSave) {
  EXPECT_EQ(secondX("\xEF\xBB\xBF{\"bones\": [{}, // note\r\n {\"x\": 2.5,},]}").value(), 2.5F);
  EXPECT_EQ(json::Document("\xFF\xFE\"\0\x1E\x82\"\0"sv, "a.json").root().text(), "舞");
}

TEST(Json, WrittenTextStaysText) {
  json::Writer out;
  out.beginObject().member("a\"\n", "舞\\\xFF").array("b", std::vector{1.5, std::nan("")}).member("c", 2).endObject();
  EXPECT_EQ(out.text(), R"({"a\"\n":"舞\\)"
                        "\xEF\xBF\xBD"
                        R"(","b":[1.5,null],"c":2})");
}

TEST(Json, NumbersAreWrittenInTheirShortestForm) {
  json::Writer out;
  out.beginArray().value(0.1F).value(2.0).value(UINT64_MAX).value(-1).endArray();
  EXPECT_EQ(out.text(), "[0.1,2,18446744073709551615,-1]");
}

TEST(Json, AKeyIsFoundInTextThatIsCutOff) {
  constexpr std::string_view kText = R"({"name": "bones", "a": {"bones" : [{"na)";
  EXPECT_TRUE(json::mentionsKey(kText, "bones", "["));
  EXPECT_FALSE(json::mentionsKey(kText, "bones", "{"));
  EXPECT_FALSE(json::mentionsKey(kText, "ones"));
}

}  // namespace
}  // namespace butai
