// The formats that come with DxLib, and how Windows saves text.

#include <gmock/gmock.h>

#include "loading.hpp"

#ifdef BUTAI_HAS_ASAN
#include <sanitizer/lsan_interface.h>
#endif

namespace butai::test {
namespace {

TEST(DirectX, IsReadRightHandedWithItsClipsAndTexture) {
  const model::Prototype prototype = modelOf(modelSample("sliding.x"));
  const model::Description& model = prototype.description();
  EXPECT_EQ(model.format, "DirectX X");
  EXPECT_EQ(model.clips.at(0).duration, 1);
  EXPECT_EQ(model.pictures.at(model.materials.at(0).texture.picture).path, "special_glow.png");
  EXPECT_TRUE(isNear(posedAt(prototype, 0.5, "slide").bounds().low, {4, 0, -2}));
  const auto corner = [&](std::size_t i) { return model.meshes[0].positions[model.meshes[0].indices[i]]; };
  EXPECT_GT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z, 0) << "it faced Direct3D's camera";
  std::string unstated = modelSample("sliding.x");
  unstated.replace(unstated.find("10;3;8"), 2, "9600").insert(unstated.find("AnimTicks"), "// ");
  EXPECT_EQ(modelOf(unstated).description().clips.at(0).duration, 2);
}

TEST(DirectX, ADamagedFileIsNamed) {
#ifdef BUTAI_HAS_ASAN
  // assimp's parser does not free what it has read when it throws.
  const __lsan::ScopedDisabler assimpLeaks;
#endif
  EXPECT_THAT(refusalOf("xof 0303txt 0032\nMesh { 3; zero;", "a.x"), testing::HasSubstr("a.x: this DirectX X file"));
}

TEST(TextFormats, ReadAlikeHoweverAWindowsEditorSavedThem) {
  for (const char* name : {"sliding.x", "sliding.fbx", "polygons.obj"}) {
    const std::string plain = modelSample(name);
    std::string wide = "\xFF\xFE";
    for (const char c : plain) wide += {c, '\0'};
    for (const std::string& saved : {wide, "\xEF\xBB\xBF" + plain}) {
      EXPECT_EQ(posedAt(modelOf(saved), 0.5).bounds().high, posedAt(modelOf(plain), 0.5).bounds().high) << name;
    }
  }
}

TEST(ForeignFormats, AreNamedWithAWayToConvertThem) {
  const std::vector<std::array<std::string, 4>> cases = {
      {"MV11\xAC\x0A", "renamed.dat", "MV1", "Model Viewer"},
      {"anything", "old.MV1", "MV1", "FBX"},
      {"PMX \x01", "a.pmx", "PMX", "Blender"},
      {"Vocaloid Motion Data 0002", "a.vmd", "VMD", "Blender"},
      {"Metasequoia Document\r\nFormat Text Ver 1.0\r\n\x94\xA0", "a.mqo", "MQO", "export"},
  };
  for (const auto& [content, name, format, way] : cases) {
    EXPECT_TRUE(model::Description::recognizes(asBytes(content), name)) << name;
    const Error error = tryModel(content, name).error();
    EXPECT_EQ(error.code, ErrorCode::Unsupported);
    EXPECT_THAT(error.cause, testing::HasSubstr(format));
    EXPECT_THAT(error.remedy, testing::HasSubstr(way));
  }
}

}  // namespace
}  // namespace butai::test
