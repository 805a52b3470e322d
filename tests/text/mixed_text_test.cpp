#include <array>
#include <random>

#include "support/small_app.hpp"

namespace butai::test {
namespace {

constexpr auto kPieces = std::to_array<std::string_view>({"{",
                                                          "}",
                                                          "|",
                                                          "[",
                                                          "]",
                                                          "\\",
                                                          "\\&",
                                                          "\n",
                                                          "\r\n",
                                                          " ",
                                                          "\t",
                                                          "猫",
                                                          "の",
                                                          "「",
                                                          "。",
                                                          "――",
                                                          "12",
                                                          "fi",
                                                          "!?",
                                                          "אב",
                                                          "لا",
                                                          "\u3099",
                                                          "\u200B",
                                                          "\u200D",
                                                          "\uFE0F",
                                                          "😀",
                                                          "\xE8",
                                                          "{漢字|かん|じ}",
                                                          "{桜|さくらいろ}",
                                                          "{a b|",
                                                          "|よみ}",
                                                          "[b]",
                                                          "[/]",
                                                          "[/b]",
                                                          "[size=200%]",
                                                          "[dots]",
                                                          "[upright]",
                                                          "[nobr]",
                                                          "[wave]",
                                                          "[u]",
                                                          "[page]",
                                                          "[wait]",
                                                          "[wait=1]",
                                                          "[@x]",
                                                          "[/@x]",
                                                          "[br]",
                                                          "[icon=dot.png]"});

struct MixedText : SmallApp {
  MixedText() : SmallApp(Output::None) { save("dot.png", Image::filled({2, 1}, kRed)); }
};

TEST_F(MixedText, AnyMixOfFeaturesKeepsItsLettersInOrderAndIsTypedToItsEnd) {
  std::mt19937 random(1);
  const auto oneIn = [&](unsigned count) { return random() % count == 0; };
  const Ref<Text> text = stage().add<Text>();
  std::size_t tags = 0;
  text->onTag([&](const TextTag& /*tag*/) { ++tags; });
  for (int round = 0; round < 150; ++round) {
    std::string markup;
    for (auto left = random() % 14; left > 0; --left) markup += kPieces[random() % kPieces.size()];
    SCOPED_TRACE(markup);
    text->setText(markup);
    text->setOptions({.size = 10,
                      .width = static_cast<float>(random() % 60),
                      .height = static_cast<float>(random() % 60),
                      .wrap = !oneIn(5),
                      .align = static_cast<Align>(random() % 6),
                      .markup = !oneIn(8),
                      .vertical = oneIn(3),
                      .direction = static_cast<TextDirection>(random() % 3),
                      .paged = oneIn(2),
                      .shrink = oneIn(20)});
    TextLetter last;
    for (int i = 0; i < text->length(); ++i) {
      const TextLetter letter = text->letter(i);
      ASSERT_TRUE(last.end <= letter.begin && letter.begin < letter.end && letter.end <= markup.size());
      ASSERT_TRUE(letter.page == last.page || letter.page == last.page + 1);
      ASSERT_TRUE(std::isfinite(letter.box.x + letter.box.y + letter.box.width + letter.box.height));
      last = letter;
    }
    ASSERT_EQ(text->pageCount(), last.page + 1);
    ASSERT_LE(text->offsetAt(text->caretBox(random() % (markup.size() + 2)).center()), markup.size());

    tags = 0;
    text->typeOut();
    for (int clicks = 0; text->advance(); ++clicks) {
      ASSERT_LT(clicks, 200);
      if (oneIn(3)) app.step();
    }
    ASSERT_EQ(tags, text->tags().size());
    app.step();
  }
}

}  // namespace
}  // namespace butai::test
