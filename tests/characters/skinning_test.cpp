// Skinning on the device. Each script runs twice from the start, and its pictures must be the processor's.

#include <functional>

#include "support/allocations.hpp"
#include "support/cards.hpp"

namespace butai::test {
namespace {

/// A rig that shows the last of some copies of one mesh, whose triangles all lie on its first three vertices.
std::string linkedMeshRig(std::size_t vertices, std::size_t triangles, int copies) {
  const auto repeated = [](std::string_view text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) all += text;
    return all;
  };
  const std::string unused = repeated(",0,0", vertices - 3);
  std::string text = R"({"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}],
    "slots": [{"name": "s", "bone": "root", "attachment": "m)" +
                     std::to_string(copies - 1) + R"("}],
    "skins": [{"name": "default", "attachments": {"s": {"m0": {"type": "mesh", "path": "solid", "hull": 3,
    "uvs": [0,0,1,0,0,1)" +
                     unused + R"(], "vertices": [0,0,40,0,0,30)" + unused + R"(], "triangles": [0,1,2)" +
                     repeated(",0,1,2", triangles - 1) + "]}";
  for (int i = 1; i < copies; ++i)
    text += ", \"m" + std::to_string(i) + R"(": {"type": "linkedmesh", "path": "solid", "parent": "m0"})";
  return text + "}}}]}";
}

class DeviceSkinning : public Game {
 protected:
  DeviceSkinning() : Game(Output::Offscreen, nullptr, {128, 128}) {}

  /// For a script to call.
  void shoot() { shots_.push_back(app.screenshot()); }

  void expectSamePictures(const std::function<void()>& script) {
    const std::vector<Image> wanted = picturesOf(script, gfx::Skinning::Processor);
    const std::vector<Image> got = picturesOf(script, gfx::Skinning::Device);
    ASSERT_EQ(app.renderer().skinning(), gfx::Skinning::Device);
    ASSERT_EQ(got.size(), wanted.size());
    ASSERT_FALSE(got.empty());
    for (std::size_t shot = 0; shot < got.size(); ++shot) {
      const std::vector<Rgba8>&own = got[shot].pixels, &other = wanted[shot].pixels;
      EXPECT_LT(std::ranges::count(other, other.front()), std::ssize(other) - 50) << "picture " << shot << " is blank";
      std::size_t unlike = 0;
      for (std::size_t i = 0; i < own.size(); ++i) unlike += own[i] == other[i] || looksLike(own[i], other[i]) ? 0 : 1;
      // A vertex that rounds the other way can move an edge past the centre of a pixel.
      EXPECT_LE(unlike, 2U) << "picture " << shot;
    }
    EXPECT_EQ(warnings, Log{});
  }

  Ref<Character> addFox(Vec2 position, float scale = 0.3F, std::string_view animation = "run") {
    Ref<Character> fox = addCharacter(stage(), foxFile(), position);
    fox->setScale(scale);
    fox->setSkin("red");
    fox->play(0, animation, {.loop = true, .time = position.x / 100});
    return fox;
  }

  /// A rig of the conformance tests, filling the screen.
  Ref<Character> addSynthetic(const std::string& name) {
    const std::string rigs = sourcePath("tests/rig/data/data/synthetic") + "/";
    app.assets().define<TexturedRig>(name, rigs + name, {.atlas = rigs + "shapes.atlas"});
    Ref<Character> character = stage().add<Character>(name);
    const Rect box = character->puppet().setupBounds();
    const float scale = 100 / std::max(box.width, box.height);
    character->setScale(scale);
    character->setPosition(Vec2(64) - (box.center() * scale));
    return character;
  }

  void playEachAnimationOf(const std::string& name) {
    const Ref<Character> character = addSynthetic(name);
    for (std::size_t animation = 0; animation < character->rig().animations().size(); ++animation) {
      character->play(0, animation, {.loop = true, .mix = 0.4});
      for (int moment = 0; moment < 2; ++moment) {
        app.step(1, 0.31);
        shoot();
      }
    }
    character->remove();
  }

 private:
  std::vector<Image> picturesOf(const std::function<void()>& script, gfx::Skinning skinning) {
    app.renderer().setSkinning(skinning);
    app.change<Stage>();
    app.step();
    script();
    return std::exchange(shots_, {});
  }

  std::vector<Image> shots_;
};

TEST_F(DeviceSkinning, ShowsFadesMirrorsTintsAndChangesOfSkinAndSlots) {
  expectSamePictures([&] {
    const Ref<Character> fox = addFox({50, 110}), mirrored = addFox({85, 120});
    mirrored->setScale({-0.25F, 0.3F});
    mirrored->setRotation(10);
    const std::vector<std::function<void()>> changes = {
        [&] { fox->play(0, "jump", {.mix = 0.3}); },
        [&] { fox->setSkin("arctic"); },
        [&] { mirrored->setColor({0.5F, 1, 0.7F, 0.6F}); },
        [&] { fox->play(1, "attack"); },
        [&] { fox->puppet().setColor({1, 0.4F, 0.4F, 0.9F}); },
        [&] { fox->setTimeScale(0); },
        [&] { fox->slot("head").setVisible(false); },
        [&] { mirrored->slot("tail").setTint({0, 1, 1}); },
        [&] { mirrored->slot("held").setImage(mirrored->addImage(solid(kWhite, {90, 30}))); },
        [&] { mirrored->setPosition({140, 135}); },
        [&] { mirrored->setRig(cardsFile()), mirrored->setPosition({100, 20}); },
    };
    for (const std::function<void()>& change : changes) {
      change();
      shoot();
      app.step(1, 0.11);
      shoot();
    }
  });
}

TEST_F(DeviceSkinning, ShowsEachBlendModeAndDarkColourOnOpaqueAndClearTargets) {
  expectSamePictures([&] {
    for (const Color background : {Color{0.4F, 0.6F, 0.5F, 1}, Color{0, 0, 0, 0}}) {
      app.setBackground(background);
      stage().root().setColor({1, 0.8F, 0.9F, 0.9F});
      playEachAnimationOf("4.2/colors.json");
    }
  });
}

TEST_F(DeviceSkinning, ShowsClippedParts) {
  expectSamePictures([&] {
    for (const char* name : {"4.2/clip-animated.json", "4.2/clip-weighted.json", "4.3/clip-inverse.json"})
      playEachAnimationOf(name);
  });
}

TEST_F(DeviceSkinning, ShowsDeformsSequencesAndDrawOrders) {
  expectSamePictures([&] {
    for (const char* name : {"4.2/deform.json", "4.2/sequences.json", "4.2/draw-order.json"}) playEachAnimationOf(name);
  });
}

TEST_F(DeviceSkinning, KeepsTheOrderOfWhatLiesBetweenAndInsideCharacters) {
  expectSamePictures([&] {
    std::vector<Ref<Character>> foxes;
    for (int i = 0; i < 4; ++i) {
      const Ref<Character> fox = foxes.emplace_back(addFox({30 + (i * 20), 100 + (i * 5)}));
      fox->add<Sprite>(solid({0, 0, 255, 128}, {200, 60}))->setOrder(-1);
      fox->inSlot("head")->add<Sprite>(solid(kGreen, {60, 40}))->setBlend(static_cast<Blend>(i));
      fox->inSlot("haunch")->add<NineSlice>(solid(kWhite), {.size = Vec2(150, 40)});
      fox->inSlot("body")->add<Shape>(Figure::circle(30));
    }
    // More than fills a chunk, and more than joins the batch.
    const Asset<Texture> dot(solid({255, 255, 0, 200}, {8, 8}));
    for (const int count : {40, 1100}) {
      const Ref<Node> dots = foxes[count % 3]->inSlot("scarf")->add();
      for (int i = 0; i < count; ++i) dots->add<Sprite>(dot)->setPosition({i % 33 * 5, i / 33 * 5});
    }
    shoot();
    app.step(2, 0.1);
    shoot();
    foxes[0]->inSlot("head")->remove();
    foxes[3]->inSlot("leg-front")->add<Character>(cardsFile());
    shoot();
    app.step(1, 0.1);
    shoot();
  });
}

TEST_F(DeviceSkinning, TakesACustomShaderWithAllOfItsSamplers) {
  std::string source = "uniform sampler2D maps[8];\nvec4 effect(vec2 uv) {\nvec4 sum = vec4(0.0);\n";
  for (int i = 0; i < 8; ++i) source += "sum += texture(maps[" + std::to_string(i) + "], uv) / 8.0;\n";
  const Shader shader(source +
                      "return tinted(texel(uv + texelSize())).bgra * sum * min(worldPosition.x / 80.0, 1.0); }");
  expectSamePictures([&] {
    const Ref<Character> shaded = addFox({50, 110}), holding = addFox({80, 120});
    const Ref<Sprite> held = holding->inSlot("body")->add<Sprite>(solid(kRed, {99, 99}));
    for (Node* node : std::initializer_list<Node*>{shaded.get(), held.get()}) {
      node->setShader(shader);
      for (int i = 0; i < 8; ++i)
        node->uniforms().set("maps[" + std::to_string(i) + "]", solid(i < 7 ? kWhite : kBlue));
    }
    app.step(2, 0.1);
    shoot();
  });
}

TEST_F(DeviceSkinning, DrawsIntoGroupsAndTargetsAndInPerspective) {
  expectSamePictures([&] {
    const Ref<Character> faded = addFox({40, 110}), tilted = addFox({90, 120});
    faded->setFadesAsGroup(true);
    faded->setOpacity(0.5F);
    faded->slot("held").setImage(faded->addImage(solid(kWhite, {600, 30})));
    tilted->setRotation(Vec3(20, 40, 0));
    app.step(2, 0.1);
    shoot();
    const Target target({64, 64});
    app.renderer().beginFrame(target);
    stage().scene().draw(app.renderer());
    app.renderer().flush();
    stage().add<Sprite>(target.texture())->setPosition({40, 40});
    shoot();
  });
}

TEST_F(DeviceSkinning, FollowsHotReloadsPastWhatItsTextureHolds) {
  expectSamePictures([&] {
    copyCards(folder);
    reload();
    addFox({90, 120});
    addCharacter(stage(), "cards.json")->inSlot("hand")->add<Sprite>(solid(kBlue));
    for (int width = 41; width < 60; ++width) {
      save("cards.json", replaced(readText(cardsFile()), R"("width": 40)", R"("width": )" + std::to_string(width * 2)));
      reload();
      if (width % 3 == 0) shoot();
    }
    EXPECT_EQ(app.pixel({105, 42}), kRed);
  });
}

TEST_F(DeviceSkinning, DrawsACrowdThatOutgrowsItsTexturesAndOneCallsPages) {
  const Asset<TexturedRig> cards = app.assets().get<TexturedRig>(cardsFile());
  expectSamePictures([&] {
    for (int kind = 0; kind < 10; ++kind) {
      const Asset<TexturedRig> rig(
          TexturedRig{cards->rig, {solid({static_cast<std::uint8_t>(25 * kind), 255, 0, 255})}});
      for (int i = 0; i < 100; ++i) {
        const Ref<Character> member = addCharacter(stage(), rig, {4 + (i % 20 * 6), 4 + (kind * 12) + (i / 20 * 2)});
        member->setScale(0.1F);
        member->inSlot("hand")->add<Sprite>(Asset<Texture>(rig->pages[0]));
      }
    }
    shoot();
    shoot();
  });
}

TEST_F(DeviceSkinning, ShowsAMeshThatDidNotFitAmongItsRigs) {
  copyCards(folder);
  save("cards.json", linkedMeshRig(10'000, 1, 110));
  expectSamePictures([&] {
    addCharacter(stage(), "cards.json");
    app.step();
    shoot();
  });
}

TEST_F(DeviceSkinning, CanBeTurnedOffAndOnInMidFadeAndLeavesQueriesAsTheyAre) {
  std::vector<std::vector<float>> answers;
  expectSamePictures([&] {
    const gfx::Skinning skinning = app.renderer().skinning();
    const Ref<Character> fox = addFox({64, 110});
    std::vector<float>& numbers = answers.emplace_back();
    for (int frame = 0; frame < 9; ++frame) {
      if (frame == 1) fox->play(0, "attack", {.mix = 0.4});
      app.renderer().setSkinning(frame % 3 == 1 ? gfx::Skinning::Processor : skinning);
      app.step(1, 0.06);
      shoot();
      numbers.insert(numbers.end(), {fox->worldBounds().x, fox->worldBounds().height});
      for (const Vec2 position : fox->puppet().drawList().positions) numbers.push_back(position.x);
      for (int y = 0; y < 128; y += 8) numbers.push_back(stage().scene().pick({64, y}) ? 1 : 0);
    }
  });
  EXPECT_EQ(answers.front(), answers.back());
}

/// What is sent and counted is the same with no device.
class SkinnedCrowd : public Game {
 protected:
  void addMembers() {
    stage().root().setSortsByY(true);
    for (int i = 0; i < 60; ++i) {
      members.push_back(addCharacter(stage(), i % 2 == 0 ? foxFile() : cardsFile(), {50, i}));
      members.back()->play(0, 0, {.loop = true});
    }
  }
  gfx::DrawStats steadyCost() {
    app.step(3);
    return app.stats().drawing;
  }

  std::vector<Ref<Character>> members;
};

TEST_F(SkinnedCrowd, TakesOneDrawCallAndSendsAFractionOfThePositions) {
  addMembers();
  const gfx::DrawStats skinned = steadyCost();
  app.renderer().setSkinning(gfx::Skinning::Processor);
  const gfx::DrawStats sent = steadyCost();
  EXPECT_EQ(skinned.drawCalls, 1U);
  EXPECT_EQ(skinned.triangles, sent.triangles);
  EXPECT_LT(skinned.bufferBytes, sent.bufferBytes / 3);
}

TEST_F(SkinnedCrowd, SpritesAmongAndInsideItsMembersCostOnlyTheirOwnCornersAndNoAllocation) {
  addMembers();
  const gfx::DrawStats plain = steadyCost();
  const Asset<Texture> picture(solid(kRed));
  for (std::size_t i = 0; i < members.size(); ++i) {
    members[i]->add<Sprite>(picture);
    members[i]->inSlot(i % 2 == 0 ? "held" : "hand")->add<Sprite>(picture);
  }
  const gfx::DrawStats cost = steadyCost();
  EXPECT_EQ(cost.drawCalls, 1U);
  EXPECT_EQ(cost.triangles, plain.triangles + (4 * members.size()));
  // A sprite has eight texels of corners and a chunk, and one in a slot may cut a chunk in two.
  EXPECT_LE(cost.bufferBytes, plain.bufferBytes + (members.size() * 19 * 16));

  const std::size_t before = allocations().calls;
  for (std::size_t i = 0; i < members.size(); ++i) members[i]->setPosition({50, i * 37 % 80});
  EXPECT_EQ(steadyCost().drawCalls, 1U);
  EXPECT_EQ(allocations().calls, before);
}

TEST_F(SkinnedCrowd, AMemberWhosePoseIsTooLargeForTheDeviceIsDrawnByTheProcessor) {
  copyCards(folder);
  save("cards.json", linkedMeshRig(3, 270'000, 4));
  addCharacter(stage(), "cards.json");
  addCharacter(stage(), cardsFile());
  app.step();
  EXPECT_EQ(app.stats().drawing.triangles, 270'004U);
  EXPECT_EQ(app.stats().drawing.drawCalls, 2U);
}

}  // namespace
}  // namespace butai::test
