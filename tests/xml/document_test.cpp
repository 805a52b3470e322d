#include "butai/xml/internal/document.hpp"

#include <gmock/gmock.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/limits.hpp"

namespace butai {
namespace {

Result<xml::Element> parsed(const std::string& text) {
  return guarded("a.xml", [&] { return xml::parse(text); });
}

TEST(Xml, KeepsAttributesTextAndLines) {
  const xml::Element root = parsed("<a>\n<b 名=\"&lt;1\"> </b>\n\n<c>x<![CDATA[&]]></c></a>").value();
  ASSERT_EQ(root.children.size(), 2U);
  EXPECT_THAT(root.children[0].attributes, testing::ElementsAre(testing::Pair("名", "<1")));
  EXPECT_EQ(root.children[0].text, " ");
  EXPECT_EQ(root.children[1].text, "x&");
  EXPECT_EQ(root.children[1].line, 4U);
}

TEST(Xml, NamesTheLineAtWhichAFileIsCutOff) {
  const Result<xml::Element> cut = parsed("<a>\n<b>\n<c x=\"1");
  ASSERT_FALSE(cut);
  EXPECT_EQ(cut.error().place, "line 3");
  EXPECT_EQ(cut.error().remedy, "the file may be cut off");
}

TEST(Xml, NestsUpToItsLimit) {
  std::string text;
  for (std::size_t depth = 0; depth < limits::kNesting; ++depth) text.insert(0, "<a>").append("</a>");
  EXPECT_TRUE(parsed(text));
  const Result<xml::Element> deeper = parsed("<a>" + text + "</a>");
  ASSERT_FALSE(deeper);
  EXPECT_EQ(deeper.error().code, ErrorCode::LimitExceeded);
}

}  // namespace
}  // namespace butai
