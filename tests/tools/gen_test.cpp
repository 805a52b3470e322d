#include <filesystem>

#include <gmock/gmock.h>

#include "butai/core/path.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace butai::test {
namespace {

class GenCommand : public testing::Test {
 protected:
  GenCommand() {
    saveButton(5);
    folder.write("my art/title.tmx", R"(<map width="1" height="1" tilewidth="9" tileheight="9"><objectgroup>
        <object id="1" name="ok" template="button.tx"/></objectgroup></map>)");
  }

  void saveButton(int width) const {
    folder.write("my art/button.tx", "<template><object width=\"" + std::to_string(width) + "\"/></template>");
  }
  [[nodiscard]] Finished gen(const std::vector<std::string>& more = {}) const {
    std::vector<std::string> words = {programPath("butai"), "gen", folder.path("my art/title.tmx"), "-o", header};
    words.insert(words.end(), more.begin(), more.end());
    return runProgram(words);
  }
  [[nodiscard]] auto written() const { return std::filesystem::last_write_time(path::toNative(header)); }

  TempFolder folder;
  std::string header = folder.path("title.hpp");
};

TEST_F(GenCommand, WritesOnlyAChangeAndChecksWithoutWriting) {
  EXPECT_EQ(gen({"--check"}).status, 1);
  ASSERT_EQ(gen().status, 0);
  std::filesystem::last_write_time(path::toNative(header), written() - std::chrono::hours(1));
  const auto first = written();
  EXPECT_EQ(gen().status, 0);
  EXPECT_EQ(gen({"--check"}).status, 0);
  saveButton(6);
  EXPECT_THAT(gen({"--check"}).err, testing::HasSubstr("not up to date"));

  folder.write("my art/button.tx", "<template>\n<object template=\"button.tx\"/></template>");
  const Finished broken = gen();
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.err, testing::ContainsRegex("title.tmx: line 2: .*button.tx: line 2: .*cycle"));
  EXPECT_EQ(written(), first);
  EXPECT_EQ(gen({"--class", "two words"}).status, 2);
  header = folder.path("my art/title.tmx");
  EXPECT_EQ(gen().status, 2);
}

TEST_F(GenCommand, SavesABuiltInFileAndReplacesNoOther) {
  const std::vector<std::string> save = {programPath("butai"), "gen", "--print", "butai.tiled-project", "-o", header};
  EXPECT_EQ(runProgram(save).status, 0);
  EXPECT_EQ(readText(header), readText(sourcePath("templates/layout/butai.tiled-project")));
  EXPECT_EQ(runProgram(save).status, 0);
  folder.write("title.hpp", "mine");
  EXPECT_THAT(runProgram(save).err, testing::HasSubstr("title.hpp: already exists"));
  EXPECT_EQ(readText(header), "mine");
}

TEST_F(GenCommand, WatchOutlivesABrokenSave) {
  if (runProgram({"sh", "-c", "command -v timeout"}).status != 0 || !kIsPosix) GTEST_SKIP() << "needs sh and timeout";
  const Finished run = runProgram({"timeout", "60", "sh", "-c", R"(cd "$1"
      timeout 60 "$0" gen title.tmx -o title.hpp --watch 2> log & trap 'kill $!' EXIT
      await() { until grep -qs "$1" "$2"; do sleep 0.05; done; }
      save() { echo "$1" > new; mv new button.tx; }
      await 5.0F title.hpp
      save '<template'; await 'not valid XML' log
      save '<template><object width="77"/></template>'; await 77.0F title.hpp)",
                                   programPath("butai"), folder.path("my art")});
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST_F(GenCommand, CMakeRebuildsWhatASaveChangesAndNeverDeletesEdits) {
  if (BUTAI_IS_CROSS_BUILT) GTEST_SKIP() << "the compiler is another system's";
  folder.write("main.cpp", R"(#include "kept.hpp"
      #include "title.hpp"
      int other();
      int main() { return static_cast<int>(Title().ok.width) * 10 + other(); })");
  folder.write("other.cpp", "#include \"kept.hpp\"\nint other() { return static_cast<int>(Kept().ok.width); }");
  folder.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.16)
      project(Game CXX)
      include("${MODULE}")
      add_executable(game main.cpp other.cpp)
      butai_add_layout(game "my art/title.tmx" TEMPLATE plain)
      butai_add_layout(game "my art/title.tmx" TEMPLATE plain OUTPUT src/kept.hpp CLASS Kept))");
  const Finished configured =
      runProgram({BUTAI_CMAKE, "-S", folder.path(), "-B", folder.path("build"), "-G", "Ninja",
                  std::string("-DCMAKE_CXX_COMPILER=") + BUTAI_COMPILER, "-DBUTAI_EXECUTABLE=" + programPath("butai"),
                  "-DMODULE=" + sourcePath("cmake/ButaiLayout.cmake")});
  ASSERT_EQ(configured.status, 0) << configured.err;
  const auto build = [&](const char* target = "all") {
    const Finished built = runProgram({BUTAI_CMAKE, "--build", folder.path("build"), "--target", target});
    EXPECT_EQ(built.status, 0) << built.out << built.err;
    return built.out;
  };
  build();
  EXPECT_EQ(runProgram({folder.path("build/game")}).status, 55);
  EXPECT_THAT(build(), testing::Not(testing::AnyOf(testing::HasSubstr("Building"), testing::HasSubstr("Generating"))));
  saveButton(7);
  build();
  EXPECT_EQ(runProgram({folder.path("build/game")}).status, 77);
  const std::string kept = readText(folder.path("src/kept.hpp"));
  const std::string edited = std::string(kept).insert(kept.find("//@End"), "int mine;\n");
  folder.write("src/kept.hpp", edited);
  const Finished stopped = runProgram({BUTAI_CMAKE, "--build", folder.path("build")});
  EXPECT_NE(stopped.status, 0);
  EXPECT_THAT(stopped.out + stopped.err, testing::HasSubstr("edited by hand"));
  EXPECT_EQ(readText(folder.path("src/kept.hpp")), edited);
  build("clean");
  EXPECT_THAT(readText(folder.path("src/kept.hpp")), testing::HasSubstr("ok.width = 7.0F"));
}

}  // namespace
}  // namespace butai::test
