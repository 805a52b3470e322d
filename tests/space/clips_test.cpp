// A Model with clips from further files.

#include "space.hpp"

namespace butai::test {
namespace {

class ModelClips : public SpaceGame {
 protected:
  /// A square that its clip "go" slides `distance` along x in a second.
  static std::string sliding(const std::string& distance, const std::string& name = "quad") {
    std::string text = readText(sourcePath("tests/model/data/cases/fbx_linear_keys.fbx"));
    text.replace(text.find("a: 0,10\n"), 7, "a: 0," + distance);
    return text.replace(text.find("quad"), 4, name);
  }

  ModelClips() {
    save("hero.fbx", sliding("1"));
    save("walk.fbx", sliding("10"));
    save("走る.fbx", sliding("20", "rig:quad"));
  }

  static float xOf(const Ref<Model>& model) { return model->worldBox().low.x; }
};

TEST_F(ModelClips, PlayFadeAndRunAsActionsLikeItsOwn) {
  const Ref<Model> hero = space->add<Model>("hero.fbx");
  hero->setClips({"walk.fbx", {"走る.fbx", "run"}});
  hero->setMix("walk", "run", 1);
  hero->play(0, "walk");
  app.step(1, 0.5);
  EXPECT_NEAR(xOf(hero), 5, 1e-3);
  hero->play(0, "run");
  app.step(1, 0.5);
  EXPECT_NEAR(xOf(hero), 10, 1e-3);
  hero->run(animate("walk"));
  app.step();
  EXPECT_EQ(hero->current(0).animation(), "walk");
  EXPECT_TRUE(hero->play(1, "go"));
  EXPECT_EQ(warnings, Log{});
}

TEST_F(ModelClips, AreJoinedOnceForAllCopiesWhichShareADrawCall) {
  space->setShadows(false);
  const Ref<Model> plain = space->add<Model>("hero.fbx"), first = space->add<Model>("hero.fbx"),
                   second = space->add<Model>("hero.fbx");
  for (const Ref<Model>& each : {first, second}) each->setClips({"walk.fbx"});
  EXPECT_EQ(first->instance().prototype(), second->instance().prototype());
  EXPECT_FALSE(plain->instance().prototype().findClip("walk"));
  app.step();
  EXPECT_EQ(app.stats().drawing.drawCalls, 1U);
  first->play(0, "walk");
  first->setClips({});
  EXPECT_FALSE(first->current(0));
}

TEST_F(ModelClips, OutlastReloadsOfEitherFileAndABrokenSave) {
  const Ref<Model> hero = space->add<Model>("hero.fbx");
  hero->setClips({"walk.fbx"});
  const ClipEntry entry = hero->play(0, "walk", {.time = 0.5, .timeScale = 0});
  for (const auto& [file, content] :
       {std::pair("walk.fbx", sliding("100")), {"hero.fbx", sliding("222")}, {"walk.fbx", "; FBX"}}) {
    save(file, content);
    reload();
    EXPECT_TRUE(entry) << file;
    EXPECT_NEAR(xOf(hero), 50, 1e-3) << file;
  }
  EXPECT_EQ(warnings.size(), 1U);
  hero->setModel("走る.fbx");
  app.step();
  EXPECT_NEAR(xOf(hero), 50, 1e-3);
}

TEST_F(ModelClips, WaitForFilesThatAreMissing) {
  const Ref<Model> hero = space->add<Model>("late.fbx");
  hero->setClips({"walk.fbx", "jump.fbx"});
  hero->play(0, "walk", {.loop = true});
  save("late.fbx", sliding("1"));
  reload();
  EXPECT_EQ(hero->current(0).animation(), "walk");
  save("jump.fbx", sliding("3"));
  reload();
  EXPECT_TRUE(hero->play(1, "jump"));
}

TEST_F(ModelClips, AFileThatDoesNotFitIsOneWarningAndTheOthersPlay) {
  save("fly.fbx", sliding("5", "wing"));
  for (int i = 0; i < 3; ++i) {
    const Ref<Model> hero = space->add<Model>("hero.fbx");
    hero->setClips({"fly.fbx", "walk.fbx"});
    EXPECT_TRUE(hero->play(0, "walk"));
  }
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "fly.fbx: none of its animated joints is in \"hero.fbx\"")) << warnings[0];
}

}  // namespace
}  // namespace butai::test
