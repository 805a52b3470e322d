// Which files an export may replace or delete.

#include <gmock/gmock.h>

#include "tools/command.hpp"
#include "tools/decoders.hpp"

namespace butai::test {
namespace {

class Replacing : public ToolTest {
 protected:
  Replacing() { std::filesystem::create_directory(path::toNative(folder.path("out"))); }

  [[nodiscard]] Finished render(const std::string& output, std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"render", cards, "--animation", "raise", "-o", folder.path("out/" + output)});
    return butai(more);
  }
  void expectExported(const std::string& output, const std::vector<std::string>& more = {}) const {
    const Finished run = render(output, more);
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.err, "");
  }
  void expectKept(const std::string& file, const std::string& output, const std::vector<std::string>& more = {}) const {
    const std::set<std::string> before = filesIn();
    const std::string content = readText(folder.path("out/" + file));
    const Finished run = render(output, more);
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, testing::HasSubstr(file + ": the export would replace this file"));
    EXPECT_EQ(readText(folder.path("out/" + file)), content);
    EXPECT_EQ(filesIn(), before);
  }
  void drawOwn(const std::string& file) const { writePng("out/" + file, Image::filled({3, 3}, {1, 2, 3, 255})); }

  using Names = std::set<std::string>;
};

TEST_F(Replacing, ASheetTakesOnlyItsOwnEarlierPages) {
  expectExported("x.png");
  expectKept("x.png", "x.atlas");
  // Another tool's atlas does not make its page an export's.
  folder.write("out/x.atlas", "x.png\nsize:44,49\nfilter:Linear,Linear\nhead\nbounds:0,0,1,1\n");
  expectKept("x.png", "x.atlas");
  expectKept("x.atlas", "x.png", {"--format", "sheet"});

  expectExported("y.atlas", {"--fps", "2", "--size", "2050", "--background", "0000ff"});
  EXPECT_EQ(filesIn("out"), (Names{"x.atlas", "x.png", "y.atlas", "y.png", "y~2.png"}));
  expectExported("y.atlas", {"--fps", "2"});
  EXPECT_EQ(filesIn("out"), (Names{"x.atlas", "x.png", "y.atlas", "y.png"}));
  expectExported("y.png", {"--format", "sheet"});
  expectExported("y.atlas");
  writePng("out/y.png", Image::load(folder.path("out/y.png")).value());
  expectKept("y.png", "y.atlas");
  expectExported("y.atlas", {"--overwrite"});
}

TEST_F(Replacing, FewerFramesLeaveNoneOfTheEarlierOnesAndAllThatIsTheUsers) {
  expectExported("f%d.png", {"--fps", "12"});
  expectExported("f2%d.png", {"--fps", "1"});
  drawOwn("f7.png");
  drawOwn("f_notes.png");
  folder.write("out/f99.png", readText(folder.path("out/f1.png")));
  expectExported("f%d.png", {"--fps", "2"});
  EXPECT_EQ(filesIn("out"), (Names{"f0.png", "f1.png", "f20.png", "f7.png", "f99.png", "f_notes.png"}));

  expectKept("f7.png", "f%d.png", {"--fps", "8"});
  EXPECT_THAT(render("f%d.png", {"--fps", "7"}).err, testing::HasSubstr("f7.png: this is named as the next frame"));

  expectExported("all", {"--format", "frames", "--fps", "4"});
  expectExported("all", {"--format", "frames", "--fps", "1"});
  EXPECT_EQ(filesIn("out/all"), Names{"raise_0000.png"});
}

TEST_F(Replacing, AFrameThatTheExportReadsIsNotDeleted) {
  expectExported("f%d.png", {"--fps", "4"});
  EXPECT_EQ(butai({"render", folder.path("out/f3.png"), "-o", folder.path("out/f%d.png")}).status, 0);
  EXPECT_EQ(filesIn("out"), (Names{"f0.png", "f3.png"}));
  EXPECT_EQ(butai({"render", folder.path("out/f0.png"), "-o", folder.path("out/f%d.png"), "--overwrite"}).status, 2);
}

TEST_F(Replacing, InAFolderEveryFormatReplacesItsEarlierExportAndNothingElse) {
  std::vector<std::string> formats = {"png", "gif", "webp"};
  if (runProgram({"ffmpeg", "-version"}).status == 0) formats.insert(formats.end(), {"mp4", "webm"});
  for (const std::string& format : formats) {
    SCOPED_TRACE(format);
    const std::string name = "raise." + format;
    const std::string file = folder.path("out/" + name);
    expectExported("", {"--format", format, "--fps", "1"});
    if (format == "webp") {
      EXPECT_EQ(decodeWebpFilm(file).frames.size(), 1U);
    }
    expectExported("", {"--format", format, "--fps", "3"});
    const std::size_t frames = format == "png"    ? static_cast<std::size_t>(Image::load(file).has_value())
                               : format == "gif"  ? decodeGifFilm(file).frames.size()
                               : format == "webp" ? decodeWebpFilm(file).frames.size()
                                                  : decodeVideo(file, 3).size();
    EXPECT_EQ(frames, format == "png" ? 1U : 3U);

    std::string retouched = readText(file);
    retouched[retouched.size() / 2] ^= 1;
    folder.write("out/" + name, retouched);
    expectKept(name, "", {"--format", format, "--fps", "3"});
    expectExported(name, {"--fps", "1"});
  }
}

TEST_F(Replacing, ViewWithNoDisplayFindsAFreeName) {
  if (!kCanLackDisplay) GTEST_SKIP() << "this system always has a display";
  drawOwn("butai-cards.png");
  const std::string own = readText(folder.path("out/butai-cards.png"));
  for (int i = 0; i < 2; ++i) {
    const Finished run =
        runProgram({programPath("butai"), "view", cards, "--size", "32"}, withNoDisplay(folder.path("out")));
    EXPECT_THAT(run.out, testing::HasSubstr("butai-cards-2.png"));
  }
  EXPECT_EQ(readText(folder.path("out/butai-cards.png")), own);
}

}  // namespace
}  // namespace butai::test
