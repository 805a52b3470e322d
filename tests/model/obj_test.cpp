#include <gmock/gmock.h>

#include "loading.hpp"

namespace butai::test {
namespace {

/// A triangle whose second corner has the coordinates (1, 1), in the material "m".
model::Description withMaterial(const std::string& statements) {
  MemoryFiles files;
  files.add("a.mtl", "newmtl m\n" + statements);
  for (const char* picture : {"a.png", "my leaf.png"}) files.add(picture, "not read");
  return modelOf("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 1\nusemtl m\nf 1/1 2/2 3/1", "a.obj", files)
      .description();
}

TEST(ObjMaterials, OptionsMayStandOnEitherSideOfAName) {
  for (const char* line :
       {"map_Kd -s 2 4 -o 0.5 0 0 -clamp on my leaf.png", "MAP_KD my leaf.png -o .5 -s 2 4 1 -clamp on",
        "map_Kd -clamp on -mm 0 1 -s 2 4 1 \"my leaf.png\" -bm 1 -o 0.5 0 # a leaf"}) {
    const model::Description model = withMaterial(line);
    EXPECT_EQ(model.pictures.at(0).path, "my leaf.png") << line;
    EXPECT_EQ(model.meshes[0].uvs.at(1), Vec2(2.5, -3)) << line;
    EXPECT_FALSE(model.materials[1].texture.sampling.repeatX) << line;
  }
}

TEST(ObjMaterials, EachMapHasItsOwnPlacement) {
  const model::Mesh mesh = withMaterial("map_Kd -s 2 2 a.png\nmap_d my leaf.png\nnorm -s 2 2 a.png").meshes[0];
  EXPECT_EQ(mesh.uvs.at(1), Vec2(2, -1));
  EXPECT_EQ(mesh.maskUvs.at(1), Vec2(1, 0));
  EXPECT_TRUE(mesh.normalMapUvs.empty());
  const model::Description model = withMaterial("map_Kd a.png\nnorm my leaf.png -bm 1");
  EXPECT_EQ(model.pictures.at(model.materials[1].normalMap.picture).path, "my leaf.png");
}

TEST(ObjMaterials, NoOpacityAtAllIsTakenForSolidWithAWarning) {
  const std::vector<std::tuple<std::string, float, std::size_t>> cases = {
      {"d 0", 1, 1},        {"Tr 1", 1, 1},    {"d 1\nTr 1", 1, 0},
      {"Tr 0.25", 0.75, 0}, {"d 0,5", 0.5, 0}, {"d 0\nmap_d a.png", 1, 0}};
  for (const auto& [statements, alpha, warnings] : cases) {
    const model::Description model = withMaterial(statements);
    EXPECT_EQ(model.materials[1].color.a, alpha) << statements;
    EXPECT_EQ(model.warnings.size(), warnings) << statements;
  }
}

TEST(ObjMaterials, DamageNamesTheLibraryAndItsLine) {
  EXPECT_THAT([] { withMaterial("Kd red"); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("a.mtl: line 2: Kd needs a number")));
}

TEST(ObjText, AnotherEncodingIsRefusedWithoutItsBytes) {
  for (const std::string name : {"obj_sjis_texture", "obj_sjis_library"}) {
    const Result<model::Prototype> prototype =
        model::Prototype::load(sourcePath("tests/model/data/cases/" + name + ".obj"));
    ASSERT_FALSE(prototype) << name;
    EXPECT_THAT(prototype.error().file, testing::EndsWith(name + (name.ends_with("texture") ? ".mtl" : ".obj")));
    const std::string said = prototype.error().cause + prototype.error().remedy;
    EXPECT_THAT(said, testing::HasSubstr("not UTF-8"));
    EXPECT_TRUE(std::ranges::all_of(said, [](char c) { return c >= ' ' && c <= '~'; })) << said;
  }
}

TEST(ObjText, AnExportersCommentMayBeInAnyCodePage) {
  EXPECT_EQ(modelOf("# \x8D\xEC\x90\xAC \xA9 2007\r\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").triangleCount(), 1U);
}

TEST(ObjFaces, AConcaveFaceIsCoveredExactlyFromAnyCorner) {
  for (const std::string corners : {"1 2 3 4", "2 3 4 1", "3 4 1 2", "4 1 2 3"}) {
    const model::Mesh mesh = modelOf("v 0 0 0\nv 0 2 1\nv 0 0 2\nv 0 1 1\nf " + corners).description().meshes[0];
    ASSERT_EQ(mesh.indices.size(), 6U);
    for (const std::size_t first : {0U, 3U}) {
      const auto corner = [&](std::size_t i) { return mesh.positions[mesh.indices[first + i]]; };
      EXPECT_EQ(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), Vec3(1, 0, 0)) << corners;
    }
  }
}

}  // namespace
}  // namespace butai::test
