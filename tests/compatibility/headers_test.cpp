// Stored snippets write the code that they wrote, and stored headers keep their values and their edits.

#include <string>

#include <gmock/gmock.h>

#include "bag.hpp"
#include "butai/butai.hpp"
#include "compatibility/samples.hpp"
#include "support/process.hpp"

namespace butai::test {
namespace {

std::string withEmptyRegions(std::string header) {
  constexpr std::string_view kStart = " @Start\n";
  for (std::size_t at = 0; (at = header.find(kStart, at)) != std::string::npos;) {
    at += kStart.size();
    header.erase(at, header.rfind('\n', header.find("//@End", at)) + 1 - at);
  }
  return header;
}

std::string withoutSeals(std::string header) {
  for (std::size_t at = 0; (at = header.find("// Generated; ")) != std::string::npos;) {
    const std::size_t start = header.rfind('\n', at);
    header.erase(start, header.find('\n', at) - start);
  }
  return header;
}

/// What `gen` makes of a header. It must have nothing to say.
std::string regenerated(const TempFolder& folder, const std::string& layout, const std::string& header) {
  const std::string file = folder.write("header.hpp", header);
  const Finished run = runProgram({programPath("butai"), "gen", folder.path(layout), "-o", file});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err, "");
  return readText(file);
}

/// A user's own set begins as a copy of a built-in one, so these stand for all that snippets can ask of `gen`.
void expectSameCode(const std::string& samples, const std::string& stem, const std::string& sets) {
  for (const std::string set : {"butai", "plain"}) {
    const CopyOfSamples folder(samples);
    folder.write("my.snippets", readText(sample(sets + set + ".snippets")));
    std::string header = readText(folder.path((set == "plain" ? "plain_" : "") + stem + ".hpp"));
    header.replace(header.find("@Snippets " + set), 10 + set.size(), "@Snippets my.snippets");
    EXPECT_EQ(withoutSeals(regenerated(folder, stem + ".tmx", withEmptyRegions(header))), withoutSeals(header));
  }
}

TEST(StoredSnippets, OfTheFirstReleaseWriteTheSameCode) { expectSameCode("1/stored", "shop", "2/layouts/release-1/"); }
TEST(StoredSnippets, OfTheSecondReleaseWriteTheSameCode) { expectSameCode("2/layouts", "bag", "2/layouts/"); }

TEST(StoredHeader, ItsSealsAreAcceptedAndItsEditsStay) {
  const CopyOfSamples folder("2/layouts");
  std::string layout = readText(folder.path("bag.tmx"));
  folder.write("bag.tmx", layout.replace(layout.find("Slow|"), 4, "Lazy"));
  for (const char* name : {"bag.hpp", "plain_bag.hpp"}) {
    const std::string before = readText(folder.path(name));
    const std::string after = regenerated(folder, "bag.tmx", before);
    EXPECT_THAT(after, testing::HasSubstr("Lazy|Normal"));
    EXPECT_EQ(withEmptyRegions(after), withEmptyRegions(before));
  }
}

TEST(StoredHeader, BuildsItsScreen) {
  App app({.output = Output::None, .assets = {.folders = {sample("2/layouts")}, .onWarning = [](const Error& warning) {
                                                ADD_FAILURE() << warning.message();
                                              }}});
  const auto bag = app.stage().add<Bag>();
  bag->items->setRows(2, [](Bag::ItemRow& row, std::size_t /*index*/) { EXPECT_EQ(row.label->text(), "名前"); });
  bag->use->click();
  app.step();
  EXPECT_EQ(bag->spent, 30);
  EXPECT_TRUE(bag->items->row(1) && bag->page && bag->runes && bag->box && bag->hints->isOn());
  EXPECT_EQ(std::tuple(bag->volume->value(), bag->speed->selected(), bag->名前->text()),
            std::tuple(0.25F, 2U, "こん🦊"));

  const auto& use = bag->use;
  EXPECT_TRUE(use.usable && use.elements.Ice && !use.elements.Fire && use.rarity == Bag::Types::Rarity::Rare);
  EXPECT_EQ(std::tuple(use.glow, use.icon, use.stats.power, use.text, use.weight),
            std::tuple(Color::rgb(0x00ff00), "cards.png", 7, "Use \"it\"", 1.5F));
  const tiled::WidgetData& lastTile = bag->layout().widgets.at((17 * 16) - 1);
  EXPECT_EQ(std::pair(lastTile.box, lastTile.picture.source), std::pair(Rect{320, 316, 4, 4}, Rect{4, 0, 4, 4}));
}

}  // namespace
}  // namespace butai::test
