// Models and 3D layers, with no graphics device.

#include "space.hpp"

namespace butai::test {
namespace {

using Models = SpaceGame;

std::string triangleObj(int width) { return "v 0 0 0\nv " + std::to_string(width) + " 0 0\nv 0 1 0\nf 1 2 3\n"; }

TEST_F(Models, ATapHitsALimbThatHasSwungOutsideTheRestBox) {
  const Ref<Model> arm = space->add<Model>(armOf({}));
  std::vector<Hit> hits;
  arm->onPointer([&](const PointerEvent& event) {
    if (event.type == PointerEvent::Type::Click) hits.push_back(event.hit);
  });
  app.input().click({35, 30});
  app.step();
  EXPECT_TRUE(hits.empty());

  arm->play(0, "swing");
  app.step(1, 1);
  app.input().click({50, 15});
  app.input().click({35, 30});
  app.step();
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_TRUE(hits[0].node == arm);
  EXPECT_TRUE(isNear(hits[0].point, {-1.5F, 2, 0.5F}));
  EXPECT_TRUE(isNear(hits[0].normal, {0, 0, 1}));
}

TEST_F(Models, AMeshUnderAnEmptyRootIsPickedInA2DLayer) {
  model::Description description = model::Description::fromMesh(model::sphere(1));
  description.nodes = {{.name = "root"}, {.name = "ball", .parent = 0, .position = {0, 2, 0}}};
  description.parts[0].node = 1;
  const Ref<Model> ball = stage().add<Model>(TexturedModel(built(description)), {.height = 20});
  ball->setPosition({50, 70});
  const std::optional<Hit> hit = stage().scene().pick({50, 50});
  ASSERT_TRUE(hit);
  EXPECT_TRUE(hit->node == ball);
  EXPECT_TRUE(isNear(hit->point, {50, 50, 10}, 0.1F));
  EXPECT_FALSE(stage().scene().pick({59, 59})) << "the corner of its box";
}

TEST_F(Models, TheNearestIsPickedWhateverTheOrder) {
  const Ref<Model> front = addBox(kRed, {0, 0, 3});
  const Ref<Model> back = addBox(kBlue);
  EXPECT_TRUE(stage().scene().pick({50, 50})->node == front);
  const std::optional<Hit> hit = space->raycast({{0, 0, -5}, {0, 0, 1}});
  ASSERT_TRUE(hit);
  EXPECT_TRUE(hit->node == back);
  EXPECT_FLOAT_EQ(hit->distance, 4);
  EXPECT_TRUE(isNear(hit->normal, {0, 0, -1}));
}

TEST_F(Models, BoundsAndJointsFollowThePose) {
  const Ref<Model> arm = space->add<Model>(armOf({}));
  arm->setPosition({1, 0, 0});
  const Ref<Node> held = arm->atJoint("tip")->add();
  EXPECT_TRUE(isNear(arm->worldBox().high, {1.5F, 4, 0.5F}));
  EXPECT_TRUE(isNear(held->worldTransform().origin, {1, 4, 0}));

  arm->play(0, "swing");
  app.step(1, 1);
  EXPECT_TRUE(isNear(arm->worldBox().low, {-1, 0, -0.5F}));
  EXPECT_TRUE(isAt(arm->screenBounds().low(), {40, 25}));
  EXPECT_TRUE(isAt(arm->screenBounds().high(), {65, 50}));
  EXPECT_TRUE(isNear(held->worldTransform().origin, {-1, 2, 0}));

  EXPECT_FALSE(arm->atJoint("elbo")->visible());
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "elbow")) << warnings[0];
}

TEST_F(Models, InA2DLayerItIsUprightAndGrowsAsItComesNearer) {
  const Ref<Model> arm = stage().add<Model>(armOf({}), {.height = 40});
  arm->setPosition({50, 70});
  EXPECT_TRUE(isAt(arm->atJoint("tip")->worldPosition(), {50, 30}));
  const float height = arm->screenBounds().height;
  arm->setPosition({50, 70, 75});
  EXPECT_NEAR(arm->screenBounds().height / height, 145.0F / 70, 0.01F);
}

TEST_F(Models, AClipIsAnActionAtAnyFrameRate) {
  for (const int fps : {2, 60, 144}) {
    const Ref<Model> arm = space->add<Model>(armOf({}));
    int completions = 0;
    arm->onEvent([&](const ClipEvent& event) { completions += event.type == ClipEvent::Type::Complete ? 1 : 0; });
    arm->run(repeatForever(parallel(animate("swing"), rotateBy({0, 90, 0}, 1s))));
    app.step(fps * 5 / 2, 1.0 / fps);
    EXPECT_EQ(completions, 2) << fps;
    EXPECT_NEAR(arm->rotation3().y, 225, 0.01F) << fps;
    EXPECT_TRUE(isNear(arm->instance().nodeTransform(2).origin, {-1.4142F, 3.4142F, 0}, 0.01F)) << fps;
    arm->remove();
  }
}

TEST_F(Models, AClipAsAnActionLastsAsLongAsItTakesAtTheModelsSpeed) {
  for (const int fps : {2, 60}) {
    const Ref<Model> arm = space->add<Model>(armOf({}));
    arm->setTimeScale(2);
    const ActionHandle action = arm->run(sequence(wait(0.25), animate("swing")));
    app.step(fps / 2, 1.0 / fps);
    EXPECT_NEAR(arm->current(0).trackTime(), 0.5, 1e-4) << fps;
    app.step(1, 0.24);
    EXPECT_TRUE(action.running()) << fps;
    app.step(1, 0.02);
    EXPECT_FALSE(action.running()) << fps;
    arm->remove();
  }
}

TEST_F(Models, AMaterialThatIsSetWhileTheFileIsMissingShowsOnceItLoads) {
  const Ref<Model> shape = space->add<Model>("late.obj");
  shape->setMaterial(0, {.color = {1, 0, 0, 1}});
  save("late.obj", triangleObj(1));
  reload();
  EXPECT_EQ(shape->material(0).color, (Color{1, 0, 0, 1}));
}

TEST_F(Models, AHandlerMayRemoveItsModel) {
  const Ref<Model> arm = space->add<Model>(armOf({}));
  arm->onEvent([arm](const ClipEvent& event) {
    if (event.type == ClipEvent::Type::Complete) arm->remove();
  });
  const ClipEntry entry = arm->play(0, "swing", {.loop = true});
  app.step(3, 1);
  EXPECT_FALSE(arm);
  EXPECT_DOUBLE_EQ(entry.trackTime(), 1);
  EXPECT_TRUE(arm->screenBounds().empty());
}

TEST_F(Models, LoadInTheBackgroundReloadAndOutlastABrokenSave) {
  save("形.obj", triangleObj(1));
  const Load load = app.assets().loadInBackground({asset<TexturedModel>("形.obj")});
  reload();
  ASSERT_TRUE(load.finished() && load.errors().empty());
  const Ref<Model> shape = space->add<Model>("形.obj");
  EXPECT_EQ(shape->worldBox().high.x, 1);

  save("形.obj", triangleObj(30));
  reload();
  EXPECT_EQ(shape->worldBox().high.x, 30);
  EXPECT_EQ(warnings, Log{});

  save("形.obj", "v 0 0 0\nf 1 2 9\n");
  reload();
  EXPECT_EQ(shape->worldBox().high.x, 30);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "形.obj")) << warnings[0];
}

TEST_F(Models, BeginWhatTheyWereGivenOnceAMissingFileLoads) {
  const Ref<Model> late = space->add<Model>("late.c3t");
  late->play(0, 1, {.loop = true});
  save("late.c3t", readText(sourcePath("tests/model/data/two_clips.c3t")));
  reload();
  EXPECT_TRUE(late->current(0).loop());
  EXPECT_EQ(late->current(0).animation(), late->instance().prototype().description().clips.at(1).name);
}

TEST_F(Models, CopiesShareOneDrawCall) {
  space->setShadows(false);
  for (int i = 0; i < 200; ++i) addBox(i % 2 == 0 ? kRed : kBlue, {static_cast<float>(i) / 50, 0, 0});
  app.step();
  EXPECT_EQ(app.stats().drawing.drawCalls, 1U);
  EXPECT_EQ(app.stats().drawing.triangles, 200U * 12);

  space->remove();
  const Asset<TexturedModel> arm = armOf({});
  for (int i = 0; i < 200; ++i) {
    const Ref<Model> copy = stage().add<Model>(arm, {.height = 10});
    copy->setPosition({static_cast<float>(i) / 2, 50});
    copy->play(0, "swing", {.time = i / 200.0});
  }
  app.step();
  EXPECT_EQ(app.stats().drawing.drawCalls, 1U);
  EXPECT_EQ(app.stats().drawing.triangles, 200U * 24);
}

TEST_F(Models, TheCameraOrbitsFollowsAndFrames) {
  Camera3D& camera = space->camera();
  camera.setPerspective(60);
  camera.orbit({1, 0, 0}, 90, 0, 5);
  EXPECT_TRUE(isNear(camera.position(), {6, 0, 0}));
  camera.orbitBy(-90, 30);
  EXPECT_TRUE(isNear(camera.position(), {1, 2.5F, 4.3301F}));
  EXPECT_TRUE(isAt(space->worldToScreen(camera.rayAt({20, 70}).at(3)), {20, 70}));

  const Ref<Model> box = addBox(kRed, {10, 0, 0});
  camera.follow(box, {.offset = {0, 0, 4}, .lag = 1});
  box->setPosition({20, 0, 0});
  app.step(4, 0.25);
  EXPECT_TRUE(isNear(camera.position(), {15, 0, 4}));

  camera.frame(box->worldBox());
  EXPECT_TRUE(isAt(box->screenBounds().size(), {100, 100}));
}

}  // namespace
}  // namespace butai::test
