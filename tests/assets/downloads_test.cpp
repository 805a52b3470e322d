#include "butai/core/internal/downloads.hpp"

#include <map>
#include <set>

#include <gmock/gmock.h>

#include "support/game.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Files that come when the test says so, or when they are waited for while the host is up.
class DistantFiles final : public FileSource, public Downloads {
 public:
  DistantFiles() {
    for (const std::string name : {"cards.json", "cards.atlas", "cards.png"}) {
      files_.add(name, readText(sourcePath("tests/support/data/" + name)));
    }
  }

  [[nodiscard]] Result<Bytes> read(std::string_view file) const override {
    return has(file) ? files_.read(file) : failure({.code = ErrorCode::ReadFailed, .cause = "it is not here"});
  }
  [[nodiscard]] bool exists(std::string_view file) const override { return files_.exists(file); }
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override { return files_.list(folder); }

  [[nodiscard]] bool has(std::string_view file) const override {
    return !exists(file) || shares[std::string(file)] == 1;
  }
  [[nodiscard]] float request(std::string_view file) const override {
    requested.emplace(file);
    return has(file) ? 1 : shares[std::string(file)];
  }
  void wait(std::string_view file) const override {
    waited.emplace_back(file);
    if (isHostUp) shares[std::string(file)] = 1;
  }
  void fetchAhead() const override { fetchesAhead = true; }

  mutable std::map<std::string, float> shares;
  mutable std::set<std::string> requested;
  mutable std::vector<std::string> waited;
  mutable bool fetchesAhead = false;
  bool isHostUp = true;

 private:
  MemoryFiles files_;
};

class DownloadedAssets : public testing::Test {
 protected:
  void runSeconds() {
    for (int i = 0; i < 10; ++i) assets.update(0.25);
  }

  std::shared_ptr<DistantFiles> files = std::make_shared<DistantFiles>();
  std::vector<std::string> warnings;
  gfx::Renderer renderer{gfx::Backend::None};
  Assets assets{renderer,
                {.files = files, .onWarning = [this](const Error& each) { warnings.push_back(each.message()); }}};
};

TEST_F(DownloadedAssets, ABackgroundLoadFollowsItsFilesAndNeverBlocks) {
  const Load load = assets.loadInBackground({asset<TexturedRig>("cards.json")});
  EXPECT_THAT(files->requested, ElementsAre("cards.json"));
  files->shares["cards.json"] = 0.5F;
  runSeconds();
  EXPECT_FLOAT_EQ(load.progress(), 0.45F);
  for (const auto& [arrives, isNext] :
       {std::pair("cards.json", "cards.atlas"), std::pair("cards.atlas", "cards.png")}) {
    files->shares[arrives] = 1;
    runSeconds();
    EXPECT_TRUE(files->requested.contains(isNext));
    EXPECT_FLOAT_EQ(load.progress(), 0.45F);
  }
  EXPECT_FALSE(files->fetchesAhead);
  files->shares["cards.png"] = 1;
  runSeconds();
  EXPECT_TRUE(load.finished());
  EXPECT_EQ(assets.get<TexturedRig>("cards.json")->pages.size(), 1);
  EXPECT_THAT(files->waited, IsEmpty());
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_TRUE(files->fetchesAhead);
}

TEST_F(DownloadedAssets, AllOfAGroupIsAskedForAtOnceAndAMissingFileFails) {
  const Load load = assets.loadInBackground(
      {asset<Texture>("Cards.PNG"), asset<TexturedRig>("cards.json"), asset<Texture>("none.png")});
  EXPECT_THAT(files->requested, ElementsAre("cards.json", "cards.png", "none.png"));
  runSeconds();
  EXPECT_FALSE(load.finished());
  EXPECT_THAT(warnings, ElementsAre("none.png: no such file"));
}

TEST_F(DownloadedAssets, APlainLoadAndFinishWaitForTheFiles) {
  const Load load = assets.loadInBackground({asset<Texture>("cards.png"), asset<TexturedRig>("cards.json")});
  EXPECT_TRUE(assets.load<Texture>("cards.png"));
  EXPECT_THAT(files->waited, ElementsAre("cards.png"));
  assets.finish();
  EXPECT_TRUE(load.finished());
  EXPECT_THAT(files->waited, ElementsAre("cards.png", "cards.json", "cards.atlas"));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(DownloadedAssets, AHandleFillsOnceAFailedDownloadHasCome) {
  files->isHostUp = false;
  const Asset<Texture> picture = assets.get<Texture>("cards.png");
  runSeconds();
  assets.finish();
  EXPECT_FALSE(picture);
  files->shares["cards.png"] = 1;
  runSeconds();
  EXPECT_EQ(picture.version(), 1);
  EXPECT_THAT(warnings, ElementsAre("cards.png: it could not be downloaded"));
}

}  // namespace
}  // namespace butai::test
