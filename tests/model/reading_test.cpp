#include <bit>
#include <random>

#include <gmock/gmock.h>

#include "butai/json/internal/reader.hpp"
#include "exercise.hpp"
#include "model/read/json_values.hpp"
#include "samples.hpp"
#include "support/files.hpp"

namespace butai::model {
namespace {

using testing::HasSubstr;

std::string sampleText(const std::string& name) { return test::readText(test::sourcePath("tests/model/data/" + name)); }

Result<Prototype> loadText(std::string_view content, MemoryFiles files = {}) {
  files.add("素材/model.bin", content);
  return Prototype::load("素材/model.bin", files);
}

std::string errorOf(std::string_view content) {
  const Result<Prototype> result = loadText(content);
  return result ? "it loaded" : result.error().message();
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

/// Builds little-endian files.
struct Packer {
  std::string bytes;

  Packer& u32(std::size_t value) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
    return *this;
  }
  Packer& floats(std::initializer_list<float> values) {
    for (const float value : values) u32(std::bit_cast<std::uint32_t>(value));
    return *this;
  }
  Packer& raw(std::string_view text) {
    bytes += text;
    return *this;
  }
  Packer& str(std::string_view text) { return u32(text.size()).raw(text); }
};

/// A triangle in a GLB file. `more` is spliced into its primitive, and `top` into the document.
std::string triangleGlb(const std::string& more = "", const std::string& top = "", const std::string& attributes = "") {
  const std::string text = R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"buffers":[{}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0)" +
                           attributes + "}" + more + R"(}]}],
    "bufferViews":[{"buffer":0,"byteLength":36},{"buffer":0,"byteOffset":36,"byteLength":12}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
                 {"bufferView":1,"componentType":5121,"normalized":true,"count":3,"type":"VEC4"}])" +
                           top + "}";
  Packer chunks;
  chunks.u32(text.size()).raw("JSON").raw(text).u32(48).raw({"BIN\0", 4}).floats({0, 0, 0, 1, 0, 0, 0, 2, 0});
  chunks.u32(0xFF0000FF).u32(0x80003700).u32(0xFFFF0000);
  return Packer().raw("glTF").u32(2).u32(chunks.bytes.size() + 12).raw(chunks.bytes).bytes;
}

TEST(Reading, SamplesHaveTheirExpectedMeasurements) {
  const json::Document expected(sampleText("expected.json"), "expected.json");
  for (const json::Value sample : expected.root().elements()) {
    const std::string name(sample["model"].text());
    SCOPED_TRACE(name);
    EXPECT_TRUE(Description::recognizes(asBytes(sampleText(name))));
    const Result<Prototype> prototype = Prototype::load(test::sourcePath("tests/model/data/" + name));
    ASSERT_TRUE(prototype) << prototype.error().message();
    EXPECT_EQ(prototype->triangleCount(), sample["triangles"].integer());
    const std::vector<Clip>& clips = prototype->description().clips;
    ASSERT_EQ(clips.size(), sample["animations"].elements().size());
    for (std::size_t i = 0; i < clips.size(); ++i) {
      EXPECT_EQ(clips[i].name, sample["animations"].elements()[i]["name"].text());
      EXPECT_EQ(clips[i].duration, sample["animations"].elements()[i]["duration"].number());
    }
    Instance instance(*prototype);
    const auto expectBounds = [&](json::Value box) {
      EXPECT_TRUE(test::isNear(instance.bounds().low, vectorOf(box["min"], Vec3()), 2e-4F));
      EXPECT_TRUE(test::isNear(instance.bounds().high, vectorOf(box["max"], Vec3()), 2e-4F));
    };
    expectBounds(sample["bounds"]);
    for (const json::Value pose : sample["poses"].elements()) {
      instance.play(0, pose["animation"].text());
      instance.update(pose["time"].real());
      expectBounds(pose["bounds"]);
    }
  }
}

TEST(Reading, EveryTruncationOfABinaryFileIsAnErrorThatNamesIt) {
  for (const std::string& whole : {sampleText("two_clips.c3b"), triangleGlb()}) {
    ASSERT_TRUE(loadText(whole));
    for (std::size_t size = 0; size < whole.size(); ++size) {
      ASSERT_THAT(errorOf(whole.substr(0, size)), testing::StartsWith("素材/model.bin: ")) << size;
    }
  }
}

TEST(Reading, DamagedBytesGiveAnErrorOrAPlayableModel) {
  std::mt19937 random(1);
  int loaded = 0;
  for (const std::string& whole :
       {sampleText("two_clips.c3b"), sampleText("old_layout.c3t"), sampleText("keyframes.gltf")}) {
    for (int round = 0; round < 300; ++round) {
      std::string damaged = whole;
      damaged[random() % damaged.size()] = static_cast<char>(round % 2 == 0 ? random() : '0' + (random() % 10));
      const Result<Prototype> prototype = loadText(damaged);
      if (prototype) test::exercise(*prototype);
      loaded += prototype ? 1 : 0;
      EXPECT_TRUE(prototype || !prototype.error().cause.empty());
    }
  }
  EXPECT_GT(loaded, 100);
}

TEST(Reading, OtherFilesAreNotModels) {
  for (const char* text : {"", "hello", R"({"skeleton":{},"bones":[]})", R"({"version":"1.10","layers":[]})", "[1]"}) {
    EXPECT_FALSE(Description::recognizes(asBytes(text))) << text;
    EXPECT_FALSE(loadText(text)) << text;
  }
}

TEST(C3, TheOldestBinaryLayoutLoadsWithOrWithoutATextureCount) {
  for (const bool counted : {false, true}) {
    Packer mesh;
    mesh.u32(2).u32(0).u32(3).u32(2).u32(2).u32(15).floats({0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 2, 0, 0, 1});
    mesh.u32(3).raw({"\0\0\1\0\2\0", 6});
    const std::size_t header = 10 + (3 * 12);
    Packer file;
    file.raw({"C3B\0\0\2", 6}).u32(3).str("").u32(34).u32(header).str("").u32(16).u32(header + mesh.bytes.size() + 2);
    file.str("").u32(36).u32(header + mesh.bytes.size()).raw(mesh.bytes).raw("??");
    if (counted) file.u32(1);
    const Result<Prototype> prototype = loadText(file.str("skin.png").bytes);
    ASSERT_TRUE(prototype) << prototype.error().message();
    EXPECT_EQ(prototype->description().pictures.at(0).path, "素材/skin.png");
    EXPECT_EQ(prototype->description().meshes.at(0).uvs.at(0), Vec2(0, 1)) << "v = 0 is the bottom in the file";
  }
}

TEST(C3, ErrorsSayWhereAndWhy) {
  const std::string text = sampleText("two_clips.c3t");
  EXPECT_THAT(errorOf(replaced(text, "\"0.7\"", "\"3.0\"")), HasSubstr("version \"3.0\""));
  EXPECT_THAT(errorOf(replaced(text, "\"meshpartid\": \"", "\"meshpartid\": \"no ")), HasSubstr("no mesh part \"no "));
  EXPECT_THAT(errorOf(replaced(text, "\"indices\": [", "\"indices\": [999, 0, 1, ")), HasSubstr("vertex 999"));
  EXPECT_THAT(errorOf(replaced(text, "\"keytime\"", "\"time\"")), HasSubstr("keyframes[0].keytime"));
}

TEST(Gltf, ReadsMaterialsColoursAndEmbeddedPictures) {
  const Result<Prototype> prototype = loadText(triangleGlb(R"(,"material":0)", R"(,
    "materials":[{"alphaMode":"MASK","doubleSided":true,"extensions":{"KHR_materials_unlit":{}},"normalTexture":{"index":1},
                  "pbrMetallicRoughness":{"baseColorFactor":[0.2158,1,0,0.5],"baseColorTexture":{"index":0}}}],
    "textures":[{"source":0,"sampler":0},{"source":1}],"samplers":[{"magFilter":9728,"wrapT":33071}],
    "images":[{"uri":"data:image/png;base64,QUJDRA=="},{"uri":"my%20map.png"}])",
                                                           R"(,"COLOR_0":1)"));
  ASSERT_TRUE(prototype) << prototype.error().message();
  const Description& model = prototype->description();
  const Material& material = model.materials.at(0);
  EXPECT_EQ(material.color.bytes(), (Rgba8{128, 255, 0, 128}));
  EXPECT_TRUE(material.alpha == Alpha::Cutout && material.doubleSided && material.unlit);
  EXPECT_EQ(material.texture.sampling, (Sampling{Filter::Linear, Filter::Nearest, Filter::Linear, true, false}));
  EXPECT_EQ(asText(model.pictures.at(material.texture.picture).embedded), "ABCD");
  EXPECT_EQ(model.meshes.at(0).colors.at(1), (Rgba8{0, 128, 0, 128}));
  EXPECT_TRUE(model.pictures.at(material.normalMap.picture).missing);
  EXPECT_THAT(model.warnings.at(0).message(), HasSubstr("素材/model.bin: the texture \"my map.png\" is missing"));
}

TEST(Gltf, ErrorsSayWhereAndWhy) {
  EXPECT_THAT(errorOf(triangleGlb(R"(,"indices":7)")),
              HasSubstr("meshes[0].primitives[0].indices: there is no number 7"));
  EXPECT_THAT(errorOf(replaced(triangleGlb(), "\"count\":3", "\"count\":4")),
              HasSubstr("accessors[0]: it needs 48 bytes"));
  EXPECT_THAT(errorOf(triangleGlb("", R"(,"extensionsRequired":["KHR_draco_mesh_compression"])")), HasSubstr("draco"));
  const std::string start = R"({"asset":{"version":"2.0"},"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],)";
  EXPECT_THAT(errorOf(start + R"("nodes":[{"children":[1]},{"children":[0]}]})"), HasSubstr("own ancestor"));
  EXPECT_THAT(errorOf(start + R"("nodes":[{"mesh":0}],"accessors":[{"type":"VEC3","count":2000000000}]})"),
              HasSubstr("limit"));
  EXPECT_THAT(errorOf(start + R"("nodes":[{"mesh":0}],"accessors":[{"type":"VEC3","count":3,"bufferView":0}],
                              "bufferViews":[{"buffer":0}],"buffers":[{"uri":"gone.bin"}]})"),
              HasSubstr("\"gone.bin\" is missing"));
}

TEST(Obj, OtherSpellingsReadAlike) {
  MemoryFiles files;
  files.add("素材/My Paints.MTL",
            "\xEF\xBB\xBFnewmtl red paint\r\n\tKd 1 0 0\r\nd 0.5\r\nnewmtl b\nmap_Kd C:\\art\\Wood.PNG");
  files.add("素材/wood.png", "not read");
  for (const char* text : {
           "mtllib My Paints.MTL\nv 0 0 0\nv 1 0 0\nv 0 0.5 0\nusemtl red paint\nf 1 2 3\n",
           "\xEF\xBB\xBFmtllib my paints.mtl\r\n  v 0 0 0 1\r\n\tv +1. 0 0 # right\r\nv 0 .5 -0\r\nusemtl red paint "
           "\r\nf -3 \\\r\n-2 -1",
           "v 0 0 0\rv 1e0 0 0\rv 0 5E-1 0\rmtllib \"My Paints.MTL\"\rusemtl red paint\rl 1 2\rf 1// 2// 3//\r",
       }) {
    const Result<Prototype> prototype = loadText(text, files);
    ASSERT_TRUE(prototype) << prototype.error().message();
    const Description& model = prototype->description();
    EXPECT_EQ(prototype->triangleCount(), 1);
    EXPECT_EQ(Instance(*prototype).bounds().high, Vec3(1, 0.5, 0));
    EXPECT_EQ(model.materials.at(model.parts.at(0).material).color, (Color{1, 0, 0, 0.5})) << text;
    EXPECT_EQ(model.pictures.at(0).path, "素材/wood.png");
    EXPECT_TRUE(model.warnings.empty());
  }
}

TEST(Obj, DamageIsAnErrorWithItsLineAndAMissingLibraryAWarning) {
  const std::string start = "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n";
  EXPECT_THAT(errorOf(start + "f 1 2 4"), HasSubstr("line 5: there is no vertex 4"));
  EXPECT_THAT(errorOf(start + "f 1 2"), HasSubstr("line 5: a face needs three corners"));
  EXPECT_THAT(errorOf(start + "v 1,5 0 0"), HasSubstr("line 5: \"1,5\" is not a number"));
  EXPECT_THAT(errorOf(start), HasSubstr("no faces"));
  const Result<Prototype> prototype = loadText(start + "usemtl red\nf 1 2 3");
  ASSERT_TRUE(prototype) << prototype.error().message();
  EXPECT_THAT(prototype->description().warnings.at(0).message(), HasSubstr("\"gone.mtl\" is missing"));
}

TEST(Obj, AMaterialThatNoLibraryDefinesIsAWarning) {
  MemoryFiles files;
  files.add("素材/a.mtl", "newmtl\u00A0red\nKd\u00A01 0 0\n");
  const Result<Prototype> prototype =
      loadText("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\nusemtl blue\nf 3 2 1", files);
  ASSERT_TRUE(prototype) << prototype.error().message();
  const Description& model = prototype->description();
  EXPECT_EQ(model.materials[prototype->findMaterial("red").value()].color, (Color{1, 0, 0}));
  ASSERT_EQ(model.warnings.size(), 1U);
  EXPECT_THAT(model.warnings[0].message(), HasSubstr("line 7: no material library defines \"blue\""));
}

TEST(Reading, AStrayLineBeforeJsonIsAnErrorWithItsPlace) {
  const std::string text = "```json\n" + sampleText("keyframes.gltf");
  EXPECT_TRUE(Description::recognizes(asBytes(text), "a.gltf"));
  MemoryFiles files;
  files.add("a.gltf", text);
  const Result<Prototype> prototype = Prototype::load("a.gltf", files);
  ASSERT_FALSE(prototype);
  EXPECT_THAT(prototype.error().message(), HasSubstr("a.gltf: line 1"));
}

TEST(Fbx, ReadsAMeshOnAnAnimatedNode) {
  const std::string text = sampleText("sliding.fbx");
  EXPECT_TRUE(Description::recognizes(asBytes(text)));
  const Result<Prototype> prototype = loadText(text);
  ASSERT_TRUE(prototype) << prototype.error().message();
  EXPECT_EQ(prototype->triangleCount(), 2);
  Instance instance(*prototype);
  EXPECT_TRUE(test::isNear(instance.bounds().high, {1, 5, 0}));
  EXPECT_NEAR(instance.play(0, "slide").duration(), 1, 1e-3);
  instance.update(0.5);
  EXPECT_TRUE(test::isNear(instance.bounds().high, {5, 5, 0}, 0.01F));
  EXPECT_THAT(errorOf(text.substr(0, text.size() / 2)), HasSubstr("FBX"));
}

}  // namespace
}  // namespace butai::model
