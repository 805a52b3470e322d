#include "squares_app.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

struct TypedText : SquaresApp {
  /// At ten letters a second, two to a page, logging its tags.
  Ref<Text> typed(std::string_view markup) {
    const Ref<Text> text = marked(markup, {.width = 80, .height = 50, .paged = true});
    text->onTag([this](const TextTag& tag) { log.push_back(tag.name + tag.value); });
    text->typeOut(10);
    return text;
  }
};

TEST_F(TypedText, WaitsAndSpeedsGiveTheSameAtAnyFrameRate) {
  for (const int steps : {1, 7, 144}) {
    const Ref<Text> text = marked("A[wait=0.5]A[speed=2]AAAAAAAAAA");
    text->typeOut(10);
    for (int i = 0; i < steps; ++i) stage().scene().update(1.0 / steps);
    EXPECT_EQ(text->revealed(), 8) << steps;
  }
}

TEST_F(TypedText, StopsAtWaitsAndPagesAndGivesEachTagOnce) {
  const Ref<Text> text = typed("[@a]舞[wait][@b=1]舞[@c]台[@d][page][@e]台[@f]");
  app.step(30);
  EXPECT_EQ(text->typing(), Typing::Waiting);
  EXPECT_EQ(inked().width, 32);
  EXPECT_EQ(log, Log{"a"});
  EXPECT_TRUE(text->advance());
  EXPECT_TRUE(text->advance());
  EXPECT_EQ(inked().width, 72);
  EXPECT_EQ(log, (Log{"a", "b1"}));
  text->advance();
  EXPECT_EQ(text->page(), 1);
  EXPECT_TRUE(inked().empty());
  app.step(30);
  EXPECT_EQ(log, (Log{"a", "b1", "c", "d"}));
  text->advance();
  app.step(30);
  EXPECT_EQ(log, (Log{"a", "b1", "c", "d", "e", "f"}));
  EXPECT_FALSE(text->advance());
  EXPECT_EQ(text->page(), 2);
  EXPECT_EQ(inked().width, 32);
}

TEST_F(TypedText, AWaitWhereAPageEndsCostsOneClick) {
  for (const char* markup : {"舞舞[wait]台[wait]", "舞舞[wait][page]台"}) {
    const Ref<Text> text = typed(markup);
    text->advance();
    text->advance();
    text->advance();
    EXPECT_EQ(text->typing(), Typing::Finished) << markup;
  }
}

TEST_F(TypedText, AHandlerMayPauseItReplaceItOrRemoveIt) {
  Ref<Text> text = typed("舞[@x]舞");
  text->onTag([&](const TextTag& /*tag*/) { text->setTypingSpeed(0); });
  stage().scene().update(5);
  EXPECT_EQ(text->revealed(), 1);

  text = typed("舞[@x][@never]舞");
  text->onTag([&](const TextTag& /*tag*/) {
    text->setText("台");
    text->typeOut();
  });
  text->advance();
  EXPECT_EQ(text->revealed(), 0);

  text = typed("舞[@never]舞");
  text->onLetter([text](int /*letter*/) { text->remove(); });
  stage().scene().update(5);
  EXPECT_EQ(log, (Log{"x", "x"}));
}

TEST_F(TypedText, KeepsItsPlaceWhenTheBoxChanges) {
  const Ref<Text> text = typed("舞舞舞舞");
  text->advance();
  TextOptions options = text->options();
  options.width = 40;
  text->setOptions(options);
  EXPECT_EQ(text->page(), 1);
  text->advance();
  text->advance();
  EXPECT_EQ(text->revealed(), 3);
}

TEST_F(TypedText, TagsGiveTheLettersThatTheyEnclose) {
  const std::vector<TextTag> tags = typed("舞[@link=shop]台台[/@link][@end]")->tags();
  ASSERT_EQ(tags.size(), 2U);
  EXPECT_EQ(std::tie(tags[0].value, tags[0].letter, tags[0].endLetter), std::tuple("shop", 1, 3));
  EXPECT_EQ(tags[1].endLetter, 3);
}

TEST_F(TypedText, AllocatesNothingAsItGoes) {
  const Ref<Text> text = marked("{舞台|舞台}舞[color=red]台舞台舞台");
  text->typeOut(60);
  app.step(2);
  const std::size_t before = allocations().calls;
  app.step(4);
  EXPECT_EQ(allocations().calls, before);
  EXPECT_EQ(text->revealed(), 6);
}

}  // namespace
}  // namespace butai::test
