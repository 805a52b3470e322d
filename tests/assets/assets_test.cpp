#include <atomic>
#include <fstream>
#include <thread>

#include "butai/assets/internal/file_watcher.hpp"
#include "butai/core/internal/flag.hpp"
#include "support/game.hpp"

namespace butai::test {

/// An asset of two files, as a map with its tileset is: the first holds the name of the second.
struct Linked {
  std::string text;
};

}  // namespace butai::test

template <>
struct butai::AssetLoader<butai::test::Linked> {
  static Result<test::Linked> load(Loading& loading) {
    const Bytes name = loading.files().read(loading.path()).value();
    return loading.files().read(path::join(path::folder(loading.path()), asText(name))).map([](const Bytes& text) {
      return test::Linked{std::string(asText(text))};
    });
  }
};

namespace butai::test {
namespace {

class Loads : public Game {
 protected:
  std::vector<AssetRequest> tenImages() {
    std::vector<AssetRequest> requests;
    for (int i = 0; i < 10; ++i) {
      save(std::to_string(i) + ".png", pngOf(kRed, {64, 64}));
      requests.push_back(asset<Texture>(std::to_string(i) + ".png"));
    }
    return requests;
  }
  /// Runs frames until something holds, for at most half a minute.
  bool stepUntil(const std::function<bool()>& holds) {
    for (int i = 0; i < 6000 && !holds(); ++i) {
      std::this_thread::sleep_for(5ms);
      app.step();
    }
    return holds();
  }
};
using Reloads = Loads;

/// Files whose reads wait until the gate is opened.
class GatedFiles final : public FileSource {
 public:
  [[nodiscard]] Result<Bytes> read(std::string_view /*path*/) const override {
    ++reads;
    isReading.raise();
    isOpen.wait();
    return encodePng(Image::filled({512, 1024}, kRed));
  }
  void open() { isOpen.raise(); }

  mutable std::atomic<int> reads = 0;
  mutable Flag isReading;
  Flag isOpen;
};

std::vector<AssetRequest> manyImages() {
  std::vector<AssetRequest> requests;
  requests.reserve(1000);
  for (int i = 0; i < 1000; ++i) requests.push_back(asset<Texture>(std::to_string(i)));
  return requests;
}

class NeedyStage final : public Stage {
 public:
  explicit NeedyStage(std::vector<AssetRequest> needed) : needed_(std::move(needed)) {}

 private:
  [[nodiscard]] std::vector<AssetRequest> needs() const override { return needed_; }
  void create() override { add<Sprite>(needed_.front().name)->setName("ready"); }

  std::vector<AssetRequest> needed_;
};

TEST_F(Loads, ShareOneFileUnderEveryNameForIt) {
  save("素材/a.png", pngOf(kRed));
  app.assets().define("hero", "素材/a.png");
  const Asset<Texture> first = app.assets().get<Texture>("素材/a.png");
  ASSERT_TRUE(first);
  EXPECT_EQ(app.assets().get<Texture>("hero").get(), first.get());
  EXPECT_EQ(app.assets().get<Texture>("./素材\\..\\素材/a.png").get(), first.get());
  app.assets().define<Texture>("sharp", "素材/a.png", {.sampling = {.magnify = Filter::Nearest}});
  EXPECT_EQ(app.assets().get<Texture>("sharp")->sampling().magnify, Filter::Nearest);
  EXPECT_EQ(first->sampling().magnify, Filter::Linear);
}

TEST_F(Loads, FreeWhatIsUnusedAfterAWhileOrOnRequest) {
  tenImages();
  const Ref<Sprite> kept = stage().add<Sprite>("0.png");
  stage().add<Sprite>("1.png")->remove();
  app.step(9, 1);
  EXPECT_EQ(app.assets().size(), 2U);
  app.step(3, 1);
  EXPECT_EQ(app.assets().size(), 1U);
  kept->setTexture({});
  app.assets().freeUnused();
  EXPECT_EQ(app.assets().size(), 0U);
}

TEST_F(Loads, AMissingOrDamagedFileIsNamedOnceAndTheGameGoesOn) {
  save("cut.png", pngOf(kRed).substr(0, 50));
  for (int i = 0; i < 3; ++i) {
    stage().add<Sprite>("gone.png");
    stage().add<Sprite>("cut.png");
    EXPECT_TRUE(app.step());
  }
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_TRUE(mentions(warnings[0], "gone.png"));
  EXPECT_TRUE(mentions(warnings[1], "cut.png"));
  EXPECT_EQ(app.assets().load<Texture>("gone.png").error().code, ErrorCode::NotFound);
}

TEST_F(Loads, ALoaderThatThrowsFailsItsLoad) {
  const Load load = app.assets().loadInBackground({asset<Linked>("gone.txt")});
  ASSERT_TRUE(stepUntil([&] { return load.finished(); }));
  EXPECT_TRUE(mentions(load.errors().at(0).file, "gone.txt"));
}

TEST_F(Loads, AGroupEndsEvenWithAMissingFile) {
  std::vector<AssetRequest> requests = tenImages();
  requests.push_back(asset<Texture>("gone.png"));
  const Load load = app.assets().loadInBackground(requests);
  EXPECT_EQ(load.progress(), 0);
  ASSERT_TRUE(stepUntil([&] { return load.finished(); }));
  ASSERT_EQ(load.errors().size(), 1U);
  EXPECT_TRUE(mentions(load.errors()[0].file, "gone.png"));
  EXPECT_EQ(app.assets().get<Texture>("9.png")->size(), IVec2(64, 64));
}

TEST_F(Loads, OneOfTwoOwnersMayLeave) {
  const std::vector<AssetRequest> requests = tenImages();
  Load leaving = app.assets().loadInBackground(requests);
  const Load staying = app.assets().loadInBackground({requests.back()});
  leaving = {};
  ASSERT_TRUE(stepUntil([&] { return staying.finished(); }));
  EXPECT_TRUE(staying.errors().empty());
  app.assets().freeUnused();
  EXPECT_EQ(app.assets().size(), 1U);
}

TEST_F(Loads, AskingForWhatIsStillLoadingGivesItAtOnce) {
  const Load load = app.assets().loadInBackground(tenImages());
  const Asset<Texture> last = app.assets().get<Texture>("9.png");
  EXPECT_TRUE(last);
  ASSERT_TRUE(stepUntil([&] { return load.finished(); }));
  EXPECT_EQ(last.version(), 1U);
}

TEST_F(Loads, AStageMayBeLeftBeforeItsNeedsHaveLoaded) {
  app.change<NeedyStage>({}, tenImages());
  app.change<Stage>();
  reload();
  app.assets().freeUnused();
  EXPECT_FALSE(stage().find("ready"));
  EXPECT_EQ(app.assets().size(), 0U);
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Loads, WhatFailedIsTriedAgainByTheNextGroup) {
  gfx::Renderer renderer(gfx::Backend::None);
  Assets assets(renderer, {.folders = {folder.path()}, .hotReload = false, .onWarning = [](const Error&) {}});
  EXPECT_FALSE(assets.get<Texture>("late.png"));
  save("late.png", pngOf(kRed));
  const Load load = assets.loadInBackground({asset<Texture>("late.png")});
  assets.finish();
  EXPECT_TRUE(load.finished() && load.errors().empty());
}

TEST(Waiting, AStageKeepsAnimatingUntilTheNextOnesNeedsAreThere) {
  const auto files = std::make_shared<GatedFiles>();
  App app({.output = Output::None, .assets = {.files = files}});
  app.change<NeedyStage>({}, std::vector{asset<Texture>("a"), asset<Texture>("b")});
  app.step(30);
  EXPECT_FALSE(app.stage().find("ready"));
  EXPECT_NEAR(app.stage().scene().time(), 0.5, 1e-6);
  EXPECT_GT(app.stats().drawing.triangles, 0U);
  EXPECT_EQ(app.loading().progress(), 0);
  files->open();
  app.assets().finish();
  app.step();
  EXPECT_EQ(app.stage().find<Sprite>("ready")->size(), Vec2(512, 1024));
  EXPECT_EQ(files->reads, 2);
}

TEST(Waiting, UploadsKeepToTheFramesBudget) {
  const auto files = std::make_shared<GatedFiles>();
  files->open();
  gfx::Renderer renderer(gfx::Backend::None);
  Assets assets(renderer, {.files = files, .uploadBudget = 0});
  const Load load = assets.loadInBackground({asset<Texture>("a")});
  std::size_t most = 0;
  while (!load.finished()) {
    const std::size_t before = renderer.stats().textureBytes;
    assets.update(0);
    most = std::max(most, renderer.stats().textureBytes - before);
    std::this_thread::yield();
  }
  EXPECT_EQ(renderer.stats().textureBytes, 512U * 1024 * 4);
  EXPECT_LE(most, renderer.stats().textureBytes / 8);
}

TEST(Waiting, DroppingALoadCancelsWhatHasNotBegun) {
  const auto files = std::make_shared<GatedFiles>();
  App app({.output = Output::None, .assets = {.files = files}});
  Load load = app.assets().loadInBackground(manyImages());
  files->isReading.wait();
  load = {};
  files->open();
  const Load last = app.assets().loadInBackground({asset<Texture>("last")});
  app.assets().finish();
  EXPECT_LE(files->reads, static_cast<int>(std::max(std::thread::hardware_concurrency(), 2U)));
}

TEST(Waiting, QuittingDuringALoadIsCleanAndEndsIt) {
  const auto files = std::make_shared<GatedFiles>();
  Load outliving;
  {
    App app({.output = Output::None, .assets = {.files = files}});
    app.change<NeedyStage>({}, manyImages());
    app.step();
    outliving = app.loading();
    files->isReading.wait();
    files->open();
  }
  EXPECT_LT(files->reads, 1000);
  EXPECT_TRUE(outliving.finished());
  EXPECT_EQ(outliving.errors().at(0).code, ErrorCode::Cancelled);
}

TEST_F(Reloads, NoticeEachSaveByRenameByThemselves) {
  save("a.png", pngOf(kRed, {1, 1}));
  const Ref<Sprite> sprite = stage().add<Sprite>("a.png");
  for (const int side : {2, 3}) {
    save("a.png", pngOf(kRed, {side, side}));
    EXPECT_TRUE(stepUntil([&] { return sprite->size() == Vec2(static_cast<float>(side)); }));
  }
}

TEST_F(Reloads, KeepTheLastGoodVersionWhileAFileIsHalfWritten) {
  save("a.png", pngOf(kRed, {1, 1}));
  const Asset<Texture> texture = app.assets().get<Texture>("a.png");
  const std::string whole = pngOf(kRed, {9, 9});
  std::ofstream file(path::toNative(folder.path("a.png")), std::ios::binary);
  file << whole.substr(0, whole.size() / 2) << std::flush;
  reload();
  EXPECT_EQ(texture->size(), IVec2(1, 1));
  ASSERT_TRUE(texture.error());
  EXPECT_TRUE(mentions(warnings.at(0), "a.png"));
  file << whole.substr(whole.size() / 2) << std::flush;
  EXPECT_TRUE(stepUntil([&] { return texture->size() == IVec2(9, 9); }));
  EXPECT_FALSE(texture.error());
}

TEST_F(Reloads, FollowAChangeToOnlyASecondFileEvenOfTheSameSizeAndTime) {
  save("map.txt", "set.txt");
  save("set.txt", "old");
  const Asset<Linked> linked = app.assets().get<Linked>("map.txt");
  for (const char* text : {"new", "now"}) {
    save("set.txt", text);
    reload();
    EXPECT_EQ(linked->text, text);
  }
  reload();
  EXPECT_EQ(linked.version(), 3U);
}

TEST_F(Reloads, FillAHandleWhoseFileComesLater) {
  const Ref<Sprite> sprite = stage().add<Sprite>("late.png");
  save("late.png", pngOf(kRed));
  reload();
  EXPECT_EQ(sprite->size(), Vec2(20, 20));
}

TEST_F(Reloads, FindALateFileInAnyOfTheFolders) {
  gfx::Renderer renderer(gfx::Backend::None);
  Assets assets(renderer, {.folders = {folder.path(), folder.path("assets")}, .onWarning = [](const Error&) {}});
  const Asset<Texture> texture = assets.get<Texture>("late.png");
  save("assets/late.png", pngOf(kRed));
  assets.finish();
  ASSERT_TRUE(texture);
  EXPECT_EQ(assets.get<Texture>("assets/late.png")->size(), texture->size());
  EXPECT_EQ(assets.get<Texture>("late.png").get(), texture.get());
}

TEST(FileWatcher, SeesANewFileInAFolderWhoseTimeCountsInWholeSeconds) {
  const TempFolder folder;
  const auto second = std::chrono::floor<std::chrono::seconds>(std::filesystem::file_time_type::clock::now());
  const auto keepTime = [&] {
    std::error_code notOnWindows;
    std::filesystem::last_write_time(path::toNative(folder.path()), second, notOnWindows);
  };
  keepTime();
  SeenFile seen = SeenFile::at(folder.path());
  seen.noteNames({});
  FileWatcher watcher;
  const std::shared_ptr<Watch> watch = watcher.watch({seen}, false);
  watcher.pollNow();
  EXPECT_FALSE(watch->changed);
  folder.write("fox.atlas", "");
  keepTime();
  watcher.pollNow();
  EXPECT_TRUE(watch->changed);
}

}  // namespace
}  // namespace butai::test
