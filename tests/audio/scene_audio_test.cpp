#include <cstdlib>
#include <thread>

#include <SDL3/SDL_hints.h>

#include "support/small_app.hpp"
#include "support/steady_wav.hpp"

namespace butai::test {
namespace {

struct Hearing : SmallApp {
  Hearing() : SmallApp(Output::None) {
    save("quarter.wav", steadyWav(0.25F, 1));
    save("eighth.wav", steadyWav(0.125F, 1));
  }

  /// The level on the left at the end of some more frames.
  float levelAfter(int frames) {
    app.step(frames);
    return app.mixedSamples().last(2).front();
  }
};

TEST_F(Hearing, SoundKeepsStepWithTheFrames) {
  const Voice voice = stage().audio().play("quarter.wav", {.times = 2});
  EXPECT_EQ(levelAfter(120), 0.25F);
  EXPECT_EQ(app.mixedSamples().size(), 1600U);
  EXPECT_FALSE(voice.playing());
  EXPECT_EQ(levelAfter(1), 0);
}

TEST_F(Hearing, AStagesVoicesStopWithItAndTheAppsGoOn) {
  const Voice own = stage().audio().play("quarter.wav", {.loop = true});
  app.audio().playMusic("eighth.wav");
  app.push<Stage>();
  EXPECT_EQ(levelAfter(2), 0.375F);
  stage().run(playSound("quarter.wav"));
  EXPECT_EQ(levelAfter(1), 0.625F);
  app.pop();
  EXPECT_EQ(levelAfter(1), 0.375F);
  app.change<Stage>();
  EXPECT_EQ(levelAfter(1), 0.125F);
  EXPECT_FALSE(own.playing());
  app.mixer().setVolume(Bus::Music, 0.5F);
  EXPECT_EQ(levelAfter(1), 0.0625F);
}

TEST_F(Hearing, MusicThatIsPlayingCanBeLeftAlone) {
  const Voice first = app.audio().playMusic("quarter.wav", {.restart = false});
  app.step(30);
  EXPECT_NEAR(app.audio().playMusic("quarter.wav", {.volume = 0.5F, .restart = false}).time(), 0.5, 1e-6);
  EXPECT_EQ(levelAfter(1), 0.125F);
  EXPECT_TRUE(first.playing());
  EXPECT_EQ(app.audio().playMusic("eighth.wav", {.restart = false}).time(), 0);
  EXPECT_FALSE(first.playing());
}

TEST_F(Hearing, SpeechDucksTheMusicAndLeavesItsVolumeSetting) {
  app.mixer().setDucking({.volume = 0.25F, .attack = 0.1, .release = 0.5});
  app.audio().playMusic("quarter.wav");
  app.audio().play("eighth.wav", {.bus = Bus::Speech});
  EXPECT_EQ(levelAfter(10), 0.0625F + 0.125F);
  EXPECT_EQ(app.mixer().volume(Bus::Music), 1);
  EXPECT_NEAR(levelAfter(65), (0.0625F + 0.25F) / 2, 0.01);
  EXPECT_EQ(levelAfter(20), 0.25F);
  app.mixer().setVolume(Bus::Speech, 0);
  app.audio().play("eighth.wav", {.bus = Bus::Speech});
  EXPECT_EQ(levelAfter(10), 0.25F);
}

TEST_F(Hearing, APlayingSoundOutlastsItsAsset) {
  app.mixer().play(*app.assets().get<Sound>("quarter.wav"));
  app.assets().freeUnused();
  EXPECT_EQ(app.assets().size(), 0U);
  EXPECT_EQ(levelAfter(59), 0.25F);
}

TEST_F(Hearing, AnAssetIsFreedOnceItsVoiceHasEnded) {
  stage().audio().play("quarter.wav");
  app.step(62);
  app.assets().freeUnused();
  EXPECT_EQ(app.assets().size(), 0U);
}

TEST_F(Hearing, ASavedSoundGoesOnFromWhereItWasAndABrokenOneIsIgnored) {
  const Voice voice = stage().audio().play("quarter.wav");
  app.push<Stage>();
  app.step(30);
  save("quarter.wav", steadyWav(0.5F, 2));
  EXPECT_EQ(levelAfter(6), 0.5F);
  EXPECT_NEAR(voice.time(), 0.6, 1e-3);
  save("quarter.wav", steadyWav(0.75F, 2).substr(0, 5000));
  EXPECT_EQ(levelAfter(6), 0.5F);
  EXPECT_TRUE(warnedOf("quarter.wav"));
}

TEST_F(Hearing, AMissingSoundIsNamedOnceAndTheGameGoesOn) {
  stage().audio().playMusic("eighth.wav");
  EXPECT_FALSE(stage().audio().play("gone.ogg").playing());
  EXPECT_FALSE(stage().audio().playMusic("gone.ogg").playing());
  EXPECT_TRUE(warnedOf("gone.ogg"));
  EXPECT_EQ(levelAfter(1), 0.125F);
}

/// An App that wants a sound device, from one of SDL's drivers.
struct WithDriver : testing::Test {
  App& open(const char* driver) {
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, driver, SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, folder.path("heard.raw").c_str(), SDL_HINT_OVERRIDE);
    folder.write("long.wav", steadyWav(0.25F, 11));
    return app.emplace(AppOptions{.output = Output::None,
                                  .soundDevice = true,
                                  .assets = {.folders = {folder.path()}, .onWarning = [this](const Error& warning) {
                                               warnings.push_back(warning.message());
                                             }}});
  }

  TempFolder folder;
  std::vector<std::string> warnings;
  std::optional<App> app;
};

TEST_F(WithDriver, StreamedMusicReachesTheDeviceAndTheGameMayEndDuringIt) {
  const Voice music = open("disk").stage().audio().playMusic("long.wav");
  while (music.time() < 0.3) {
    ASSERT_TRUE(app->step());
    app->audio().play("long.wav", {.volume = 0}).stop();
    std::this_thread::sleep_for(5ms);
  }
  EXPECT_TRUE(app->mixedSamples().empty());
  app->audio().playMusic("long.wav", {.volume = 0, .crossfade = 1000});
  app.reset();
  EXPECT_FALSE(music.playing());
  EXPECT_EQ(warnings, Log{});

  // The driver's format is SDL's choice, and may be of integers or of floats.
  const std::string heard = readText(folder.path("heard.raw"));
  const auto steadyRun = [&](auto sample) {
    std::string run;
    for (int i = 0; i < 10'000; ++i) run.append(reinterpret_cast<const char*>(&sample), sizeof(sample));
    return mentions(heard, run);
  };
  EXPECT_TRUE(steadyRun(0.25F) || steadyRun(std::int16_t{8192}));
}

TEST_F(WithDriver, NoDeviceIsOneWarningAndVoicesStillRunTheirCourse) {
  open("absent").step(3);
  EXPECT_EQ(warnings, Log{});
  folder.write("short.wav", steadyWav(0.25F, 0.1));
  const Voice voice = app->audio().play("short.wav");
  ASSERT_TRUE(app->step(7));
  EXPECT_FALSE(voice.playing());
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "no sound device"));
}

}  // namespace
}  // namespace butai::test
