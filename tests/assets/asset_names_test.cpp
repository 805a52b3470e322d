#include <thread>

#include <gmock/gmock.h>

#include "support/game.hpp"
#include "support/strict_files.hpp"

namespace butai::test {

/// Its loader does what the file says.
struct Unruly {};

}  // namespace butai::test

template <>
struct butai::AssetLoader<butai::test::Unruly> {
  static Result<std::shared_ptr<const test::Unruly>> load(Loading& loading) {
    const std::string wish(asText(loading.files().read(loading.path()).value()));
    if (wish == "number") throw 7;
    if (wish == "text") throw std::string("out of ink");
    if (wish == "null") return nullptr;
    loading.onDevice([](gfx::Renderer&) -> Result<> { throw 7; });
    return std::make_shared<const test::Unruly>();
  }
};

namespace butai::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view kTown =
    R"(<map orientation="orthogonal" width="1" height="1" tilewidth="20" tileheight="20" class="Place">
  <properties><property name="next" type="file" value="../caves/deep.tmx"/></properties>
  <tileset firstgid="1" source="../sets/tiles.tsx"/>
  <layer width="1" height="1"><data encoding="csv">1</data></layer></map>)";
constexpr std::string_view kTiles =
    R"(<tileset tilewidth="20" tileheight="20" tilecount="1" columns="1"><image source="tiles.png" width="20" height="20"/></tileset>)";

/// A game's checkout, which is the working directory.
class AssetNames : public testing::Test {
 protected:
  AssetNames() {
    folder.write("assets/maps/town.tmx", kTown);
    folder.write("assets/sets/tiles.tsx", kTiles);
    folder.write("assets/sets/tiles.png", pngOf(kRed));
    folder.write("assets/caves/deep.tmx",
                 R"(<map orientation="orthogonal" width="7" height="1" tilewidth="20" tileheight="20"/>)");
    workIn("");
  }
  ~AssetNames() override { std::filesystem::current_path(before_); }

  void workIn(std::string_view below) const { std::filesystem::current_path(path::toNative(folder.path(below))); }
  void copyFox() const {
    for (const std::string name : {"fox.json", "fox.atlas", "fox.png", "footstep.wav"}) {
      folder.write("assets/fox/" + name, readText(sourcePath("assets/fox/" + name)));
    }
  }
  AppOptions optionsWith(std::vector<std::string> folders, std::shared_ptr<const FileSource> files = {}) {
    return {.output = Output::None,
            .assets = {.folders = std::move(folders),
                       .files = std::move(files),
                       .onWarning = [this](const Error& warning) { warnings.push_back(warning.message()); }}};
  }

  TempFolder folder;
  Log warnings;

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
};

TEST_F(AssetNames, AnEventsSoundIsFoundUnderARelativeFolder) {
  copyFox();
  App app(optionsWith({"assets"}));
  const auto fox = app.stage().add<Character>("fox/fox.json");
  fox->playEventAudio();
  fox->play(0, "walk", {.loop = true});
  bool heard = false;
  for (int frame = 0; frame < 120; ++frame) {
    app.step();
    heard = heard || std::ranges::any_of(app.mixedSamples(), [](float sample) { return sample != 0; });
  }
  EXPECT_TRUE(heard);
  EXPECT_EQ(warnings, Log{});
}

TEST_F(AssetNames, AFilePropertyIsTheSameNameWhateverTheFoldersAndTheWorkingDirectory) {
  const auto expectName = [&](std::vector<std::string> folders, std::string_view asked) {
    App app(optionsWith(std::move(folders)));
    const std::string saved(app.assets().load<TexturedMap>(asked).value()->map().properties["next"].text());
    EXPECT_EQ(saved, "caves/deep.tmx") << asked;
    EXPECT_EQ(app.assets().load<tiled::Map>(saved).value()->size.x, 7);
    EXPECT_TRUE(diskFiles().exists(app.assets().resolve(saved)));
  };
  expectName({}, "maps/town.tmx");
  expectName({}, "assets/maps/town.tmx");
  expectName({"assets"}, "maps/town.tmx");
  expectName({"mods", "./assets/"}, "MAPS/Town.tmx");
  workIn("assets/sets");
  expectName({".."}, "maps/town.tmx");
  expectName({folder.path("assets")}, "maps/town.tmx");
  expectName({folder.path("assets")}, folder.path("assets/maps/town.tmx"));
  EXPECT_EQ(warnings, Log{});
}

TEST_F(AssetNames, AProjectAboveTheAssetsGivesItsDefaults) {
  folder.write("game.tiled-project", R"({"propertyTypes": [{"name": "Place", "type": "class", "members": [
    {"name": "danger", "type": "int", "value": 3}, {"name": "exit", "type": "file", "value": "assets/caves/deep.tmx"}]}]})");
  for (const std::vector<std::string>& folders : {std::vector<std::string>{}, {"assets"}, {folder.path("assets")}}) {
    App app(optionsWith(folders));
    const Asset<tiled::Map> town = app.assets().load<tiled::Map>("maps/town.tmx").value();
    EXPECT_EQ(town->properties["danger"].integer(), 3);
    EXPECT_TRUE(app.assets().load<tiled::Map>(town->properties["exit"].text()));
  }
}

TEST_F(AssetNames, AFilesPartsComeFromItsOwnFolderFirstAndThenFromTheOthers) {
  folder.write("mods/sets/tiles.tsx", "broken");
  App app(optionsWith({"mods", "assets"}));
  EXPECT_TRUE(app.assets().load<TexturedMap>("maps/town.tmx"));
  folder.write("mods/maps/new.tmx", kTown);
  EXPECT_THAT(app.assets().load<TexturedMap>("maps/new.tmx").error().message(), HasSubstr("mods/maps/new.tmx"));
  folder.write("mods/sets/tiles.tsx", kTiles);
  EXPECT_TRUE(app.assets().load<TexturedMap>("maps/new.tmx"));
  EXPECT_EQ(warnings, Log{});
}

TEST_F(AssetNames, AnErrorAndAHandleSayWhereTheFileIs) {
  App app(optionsWith({"assets"}));
  EXPECT_EQ(app.assets().get<Texture>("sets/tiles.png").path(), "assets/sets/tiles.png");
  EXPECT_EQ(app.assets().load<Texture>("gone.png").error().file, "assets/gone.png");
  EXPECT_EQ(app.assets().load<Texture>("sets/tiles.tsx").error().file, "assets/sets/tiles.tsx");
}

TEST_F(AssetNames, EverySpellingSharesOneAssetWhichFollowsTheRealFile) {
  App app(optionsWith({"assets"}));
  const Asset<Texture> tiles = app.assets().get<Texture>("SETS/Tiles.PNG");
  const Asset<Texture> late = app.assets().get<Texture>("New/Late.png");
  folder.write("assets/odd.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="20" tileheight="20">
    <tileset firstgid="1" source="Sets/TILES.tsx"/></map>)");
  const Asset<TexturedMap> map = app.assets().get<TexturedMap>("odd.tmx");
  ASSERT_TRUE(tiles && map);
  if (tiles.path() == "assets/sets/tiles.png") {
    EXPECT_EQ(app.assets().get<Texture>("sets/tiles.png").get(), tiles.get());
  }
  folder.write("assets/sets/tiles.png", pngOf(kRed, {40, 20}));
  folder.write("assets/new/late.png", pngOf(kRed));
  app.assets().finish();
  EXPECT_EQ(tiles->size().x, 40);
  EXPECT_EQ(map.version(), 2U);
  EXPECT_TRUE(late);
}

TEST_F(AssetNames, AGamesOwnSourceIsForgivenTooAndListedOnce) {
  const auto own = std::make_shared<StrictFiles>();
  own->files = {{"Data/Maps/Town.TMX", std::string(kTown)},
                {"Data/Sets/Tiles.TSX", std::string(kTiles)},
                {"Data/Sets/Tiles.PNG", pngOf(kRed)}};
  EXPECT_TRUE(tiled::Map::load("data/maps/town.tmx", {.files = own.get()}));
  for (int i = 0; i < 100; ++i) own->files["Data/Sets/A" + std::to_string(i)] = pngOf(kRed);
  App app(optionsWith({"data"}, own));
  EXPECT_TRUE(app.assets().get<TexturedMap>("maps/town.tmx"));
  own->listings = 0;
  for (int i = 0; i < 100; ++i) EXPECT_TRUE(app.assets().get<Texture>("sets/a" + std::to_string(i)));
  EXPECT_EQ(own->listings, 0);
  EXPECT_EQ(warnings, Log{});
}

TEST_F(AssetNames, KeptBonesAndSlotsSurviveASavedPageAndASavedSkeleton) {
  copyFox();
  App app(optionsWith({"assets"}));
  const auto fox = app.stage().add<Character>("fox/fox.json");
  const Bone head = fox->bone("head");
  const Slot held = fox->slot("held");
  for (const std::string name : {"fox.png", "fox.json"}) {
    folder.write("assets/fox/" + name, readText(sourcePath("assets/fox/" + name)) + "\n");
    app.assets().finish();
    app.step();
    ASSERT_TRUE(head && held) << name;
    EXPECT_EQ(head.world(), fox->bone("head").world());
  }
  EXPECT_EQ(fox->asset().version(), 3U);
}

TEST_F(AssetNames, EveryTextFormatNamesShiftJis) {
  App app(optionsWith({"assets"}));
  const auto expectNamed = [&]<class T>(const T*, const std::string& name, const std::string& content) {
    folder.write("assets/" + name, content);
    const Result<Asset<T>> loaded = app.assets().load<T>(name);
    ASSERT_FALSE(loaded) << name;
    EXPECT_EQ(loaded.error().message(), "assets/" + name + ": line 2: the text is not UTF-8 (save the file as UTF-8)");
  };
  const std::string json = "{\n\"name\": \"\x95\x5C\"}";
  expectNamed(static_cast<TexturedRig*>(nullptr), "rig.json", json);
  expectNamed(static_cast<ParticleEffect*>(nullptr), "effect.json", json);
  expectNamed(static_cast<TexturedModel*>(nullptr), "a.gltf", json);
  expectNamed(static_cast<TexturedModel*>(nullptr), "a.c3t", json);
  expectNamed(static_cast<TexturedModel*>(nullptr), "a.obj", "v 0 0 0\no \x95\x5C\n");
  expectNamed(static_cast<tiled::Map*>(nullptr), "a.tmj", json);
  expectNamed(static_cast<tiled::Map*>(nullptr), "a.tmx", "<map>\n\x95\x5C</map>");
  expectNamed(static_cast<TexturedAtlas*>(nullptr), "a.atlas", "\n\x95\x5C.png\nsize: 1, 1\n");
  expectNamed(static_cast<Shader*>(nullptr), "a.glsl", "\n// \x95\x5C");
  expectNamed(static_cast<ModelShader*>(nullptr), "b.glsl", "\n// \x95\x5C");
  EXPECT_TRUE(Rig::recognizes(asBytes("{\"bones\": [{\"name\": \"\x95\x5C\"}]}")));
  EXPECT_FALSE(ParticleEffect::recognizes(asBytes(pngOf(kRed))));
}

TEST_F(AssetNames, WhateverALoaderThrowsIsItsError) {
  App app(optionsWith({"assets"}));
  for (const char* wish : {"number", "text", "null", "device"}) {
    folder.write(path::join("assets", wish), wish);
    EXPECT_EQ(app.assets().load<Unruly>(wish).error().file, path::join("assets", wish));
    const Load load = app.assets().loadInBackground({asset<Unruly>(wish)});
    app.assets().finish();
    EXPECT_EQ(load.errors().size(), 1U) << wish;
  }
  EXPECT_EQ(app.assets().load<Unruly>("text").error().cause, "out of ink");
  EXPECT_EQ(app.assets().load<Unruly>("gone").error().code, ErrorCode::NotFound);
}

TEST_F(AssetNames, WhateverASourceThrowsIsAnError) {
  struct Throwing final : FileSource {
    [[nodiscard]] Result<Bytes> read(std::string_view /*path*/) const override { throw 7; }
    [[nodiscard]] std::vector<std::string> list(std::string_view /*folder*/) const override { throw 7; }
  };
  App app(optionsWith({"a", "b"}, std::make_shared<Throwing>()));
  EXPECT_THAT(app.assets().load<Texture>("x.png").error().message(), HasSubstr("a/x.png: something other"));
}

TEST_F(AssetNames, ASaveIsNoticedAmongMoreFilesThanOnePollLooksAt) {
  App app(optionsWith({"assets"}));
  std::vector<Asset<Texture>> held(1200);
  const std::string png = pngOf(kRed, {1, 1});
  for (std::size_t i = 0; i < held.size(); ++i) held[i] = app.assets().get<Texture>(std::to_string(i) + ".png");
  for (const std::size_t i : {1199U, 0U}) {
    folder.write("assets/" + std::to_string(i) + ".png", png);
    for (int waits = 0; waits < 6000 && !held[i]; ++waits) {
      std::this_thread::sleep_for(5ms);
      app.step();
    }
    EXPECT_TRUE(held[i]) << i;
  }
}

}  // namespace
}  // namespace butai::test
