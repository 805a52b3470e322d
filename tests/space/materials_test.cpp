// What the materials of model files look like.

#include <gmock/gmock.h>

#include "space.hpp"
#include "support/examples.hpp"

namespace butai::test {
namespace {

std::string modelCase(const std::string& name) { return sourcePath("tests/model/data/cases/" + name); }

Image renderedCase(const std::string& name) {
  const TempFolder folder;
  const Finished run =
      runProgram({programPath("butai"), "render", modelCase(name), "--size", "128", "-o", folder.path("out.png")});
  EXPECT_EQ(run.status, 0) << run.err;
  return Image::load(folder.path("out.png")).value();
}

int differingPixels(const Image& a, const Image& b) {
  const auto shown = [](Rgba8 pixel) { return Color::from(pixel).premultiplied().bytes(); };
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    count += looksLike(shown(a.pixels[i]), shown(b.pixels.at(i))) ? 0 : 1;
  return count;
}

TEST(ModelCases, LookLikeTheirTwins) {
  for (const std::string name : {"obj_texture_alpha.obj", "obj_map_d.obj", "obj_map_scale.obj", "obj_option_after.obj",
                                 "gltf_mirrored_repeat.gltf"}) {
    const Image expected = Image::load(modelCase("expected/" + name.substr(0, name.find('.')) + ".png")).value();
    EXPECT_EQ(differingPixels(renderedCase(name), expected), 0) << name;
  }
  for (const std::string name : {"obj_d_zero.obj", "obj_tr_one.obj"}) {
    EXPECT_EQ(renderedCase(name).pixels, renderedCase("obj_plain.obj").pixels) << name;
  }
}

TEST(ModelCases, CommandsTakeFurtherClipsAndCheckListsForeignFormats) {
  const auto run = [](const std::string& command, const std::string& clips, std::vector<std::string> more) {
    more.insert(more.begin(), {programPath("butai"), command, modelCase("fbx_stepped_keys.fbx"), "--clips", clips,
                               "--animation", "fbx_linear_keys", "--time", "0.5"});
    return runProgram(more);
  };
  const TempFolder folder;
  EXPECT_THAT(run("inspect", modelCase("fbx_linear_keys.fbx"), {"--json"}).out, testing::HasSubstr(R"("min":[5,0,0])"));
  EXPECT_EQ(run("render", modelCase("fbx_linear_keys.fbx"), {"-o", folder.path("a.png")}).status, 0);
  const Finished unfit = run("render", sourcePath("assets/models/kit.glb"), {"-o", folder.path("b.png")});
  EXPECT_EQ(unfit.status, 1);
  EXPECT_THAT(unfit.err, testing::HasSubstr("none of its animated joints"));

  folder.write("a.mv1", "MV11");
  folder.write("b.vmd", "Vocaloid Motion Data 0002");
  const Finished check = runProgram({programPath("butai"), "check", folder.path()});
  EXPECT_THAT(check.out,
              testing::AllOf(testing::HasSubstr("a.mv1: this is DxLib's MV1"), testing::HasSubstr("b.vmd: ")));
}

class MaterialPixels : public SpaceGame {
 protected:
  MaterialPixels() : SpaceGame(Output::Offscreen) {}
};

TEST_F(MaterialPixels, EachGltfMapHasItsOwnCoordinates) {
  const Ref<Model> card = space->add<Model>(modelCase("gltf_emissive_transform.gltf"));
  for (const float x : {35.0F, 55.0F}) {
    EXPECT_TRUE(looksLike(app.pixel({x, 50}), kRed));
    EXPECT_TRUE(looksLike(app.pixel({x + 10, 50}), kBlue));
  }
  card->setModel(modelCase("gltf_emissive_second_uv.gltf"));
  const Rgba8 red = Image::load(modelCase("quads.png"))->at(0, 0);
  for (const Vec2 point : {Vec2(45, 45), Vec2(55, 45), Vec2(45, 55), Vec2(55, 55)}) {
    EXPECT_TRUE(looksLike(app.pixel(point), red));
  }
}

TEST_F(MaterialPixels, EmissionShowsTheTextureInAnyLightAndAfterASwap) {
  const Ref<Model> sky = space->add<Model>(modelCase("obj_emissive_with_texture.obj"));
  space->setLighting({.ambient = {0, 0, 0}, .sun = {0, 0, 0}});
  EXPECT_TRUE(looksLike(app.pixel({45, 45}), Image::load(modelCase("quads.png"))->at(0, 0), 8));
  space->setLighting({});
  sky->setTexture(solid({100, 50, 20, 255}));
  EXPECT_TRUE(looksLike(app.pixel({45, 45}), {100, 50, 20, 255}));
}

TEST_F(MaterialPixels, TheSolidPixelsOfATextureWithAlphaHideWhatIsBehindThem) {
  Image texture = Image::filled({3, 1}, kRed);
  texture.at(1, 0) = kBlue;
  texture.at(2, 0) = {};
  save("skin.png", pngOf(texture));
  save("a.mtl", "newmtl m\nmap_Kd skin.png");
  // The far triangle comes last in the one mesh.
  save("a.obj",
       "mtllib a.mtl\nusemtl m\nv -2 -2 1\nv 2 -2 1\nv 0 2 1\nv -2 -2 0\nv 2 -2 0\nv 0 2 0\nvt 0.16667 0\nvt 0.5 0\n"
       "f 1/1 2/1 3/1\nf 4/2 5/2 6/2");
  const Ref<Model> model = space->add<Model>("a.obj", kUnlit);
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), kRed));
  model->setOpacity(0.5F);
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {128, 0, 0, 255}));
}

}  // namespace
}  // namespace butai::test
