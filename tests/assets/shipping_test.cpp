#include <gmock/gmock.h>

#include "butai/archive/internal/pack.hpp"
#include "butai/core/files.hpp"
#include "butai/core/path.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/steady_wav.hpp"

namespace butai::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Runs a program that has been copied to out/Release, from the folder `work`.
class Shipping : public testing::Test {
 protected:
  void install(std::string_view program) {
    const std::string built = programPath(program);
    game = folder.write("out/Release/" + std::string(path::fileName(built)), "");
    fs::remove(path::toNative(game));
    fs::copy_file(path::toNative(built), path::toNative(game));
    for (const std::string& name : diskFiles().list(path::folder(built))) {
      if (path::extension(name) == ".dll")
        folder.write("out/Release/" + name, readText(path::join(path::folder(built), name)));
    }
    fs::create_directory(path::toNative(folder.path("work")));
  }

  [[nodiscard]] Finished play() const {
    const fs::path before = fs::current_path();
    fs::current_path(path::toNative(folder.path("work")));
    Finished run = runProgram({game}, {"BUTAI_FRAMES=20"});
    fs::current_path(before);
    return run;
  }

  void pack(const std::string& name, float level, archive::Contents contents = {}) const {
    contents["音/theme.wav"] = folder.write("theme.wav", steadyWav(level, 11));
    ASSERT_TRUE(archive::pack(contents, folder.path("out/Release/" + name)));
  }

  TempFolder folder;
  std::string game;
};

TEST_F(Shipping, WhereTheProgramLiesDecidesItsFoldersAndHotReload) {
  install("place-report");
  folder.write("work/assets/which.txt", "working");
  folder.write("out/Release/assets/which.txt", "own");
  EXPECT_EQ(play().out, "own, shipped, release off, debug on");
  folder.write("out/CMakeCache.txt", "");
  EXPECT_EQ(play().out, "working, developed, release on, debug on");
  folder.write("out/Release/.butai-shipped", "");
  EXPECT_EQ(play().out, "own, shipped, release off, debug off");
}

TEST_F(Shipping, AGameMountsItsArchivesStreamsFromThemAndLogsADamagedOne) {
  install("packed-game");
  const std::string cards = sourcePath("tests/support/data/cards");
  pack("assets.pak", 0.25F,
       {{"cards.json", cards + ".json"}, {"cards.atlas", cards + ".atlas"}, {"cards.png", cards + ".png"}});
  const Finished first = play();
  EXPECT_EQ(first.out, "red, streamed at 0.25");
  EXPECT_THAT(first.err, HasSubstr("icon.png: no such file"));

  pack("patch1.pak", 0.5F, {{"icon.png", cards + ".png"}});
  const Finished patched = play();
  EXPECT_EQ(patched.out, "red, streamed at 0.50");
  EXPECT_THAT(patched.err, testing::Not(HasSubstr("butai:")));
  EXPECT_FALSE(diskFiles().exists(folder.path("out/Release/error.log")));

  folder.write("out/Release/patch1.pak", readText(folder.path("out/Release/patch1.pak")).substr(0, 500));
  const Finished damaged = play();
  EXPECT_EQ(damaged.status, 1);
  for (const std::string& report : {damaged.err, readText(folder.path("out/Release/error.log"))}) {
    EXPECT_THAT(report, HasSubstr("patch1.pak: the archive is damaged or cut off"));
  }
}

}  // namespace
}  // namespace butai::test
