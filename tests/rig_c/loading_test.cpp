// Loading, what a rig holds, and alpha.

#include <array>

#include "rig_c/fox.hpp"

namespace butai::test {
namespace {

using testing::HasSubstr;

class CLoading : public CFox {
 protected:
  ButaiAtlas parse(const std::string& text) {
    return own(butai_atlas_parse(text.data(), static_cast<std::uint32_t>(text.size()), "狐/fox.atlas"));
  }
  static ButaiRig fromMemory(const std::string& text, ButaiAtlas atlas, float scale = 1, std::int32_t flags = 0) {
    return butai_rig_from_memory(text.data(), static_cast<std::uint32_t>(text.size()), "狐/fox.json", atlas, scale,
                                 flags);
  }
  /// The fox's atlas, less the line that begins so.
  [[nodiscard]] std::string atlasWithout(const char* start) const {
    std::string text = atlasText;
    const std::size_t at = text.find(start);
    return text.erase(at, text.find('\n', at) + 1 - at);
  }

  const std::string skeleton = readText(sourcePath("assets/fox/fox.json"));
  const std::string atlasText = readText(sourcePath("assets/fox/fox.atlas"));
};

TEST_F(CLoading, FromMemoryGivesTheSameRigAndItsPuppetsOutliveIt) {
  const ButaiAtlas atlas = parse(atlasText);
  const ButaiRig loaded = own(fromMemory(skeleton, atlas));
  EXPECT_STREQ(butai_rig_text(loaded, BUTAI_TEXT_PAGE_PATH, 0), "狐/fox.png");
  EXPECT_STREQ(butai_rig_text(loaded, BUTAI_TEXT_RIG_ATLAS_PATH, 0), "狐/fox.atlas");
  EXPECT_EQ(butai_rig_prepare(loaded), BUTAI_OK);
  const ButaiPuppet puppet = own(butai_puppet_create(loaded));
  const char* name = butai_rig_name(loaded, BUTAI_BONES, 1);
  butai_destroy(atlas);
  butai_destroy(loaded);
  EXPECT_EQ(positionsOf(puppet), positionsOf(fox));
  EXPECT_STREQ(name, "hip");
}

TEST_F(CLoading, APageWithNoSizeAsksForOne) {
  const ButaiAtlas atlas = parse(atlasWithout("size:"));
  ASSERT_EQ(butai_atlas_page_count(atlas), 1);
  EXPECT_STREQ(butai_atlas_page_path(atlas, 0), "狐/fox.png");
  std::array size = {-1, -1};
  butai_atlas_page_size(atlas, 0, size.data());
  EXPECT_EQ(size, (std::array{0, 0}));
  expectFailure(fromMemory(skeleton, atlas), BUTAI_ERROR_INVALID_ARGUMENT, "butai_atlas_set_page_size");
  expectFailure(butai_atlas_set_page_size(atlas, 0, 0, 8), BUTAI_ERROR_INVALID_ARGUMENT, "a page's side");
  ASSERT_EQ(butai_atlas_set_page_size(atlas, 0, 1024, 1280), BUTAI_OK);
  EXPECT_EQ(listOf(own(butai_puppet_create(own(fromMemory(skeleton, atlas))))).uvs[1], listOf(fox).uvs[1]);
}

TEST_F(CLoading, ASetOfFilesFindsTheAtlasAndNamesWhatIsMissing) {
  const ButaiFiles files = own(butai_files_create());
  butai_files_add(files, "a/Fox.json", skeleton.data(), static_cast<std::uint32_t>(skeleton.size()));
  expectFailure(butai_rig_load(files, "a/fox.json", nullptr, 1, 0), BUTAI_ERROR_NOT_FOUND, "atlas");
  butai_files_add(files, "a/FOX.atlas", atlasText.data(), static_cast<std::uint32_t>(atlasText.size()));
  const ButaiRig half = own(butai_rig_load(files, "a/fox.json", nullptr, 0.5F, 0));
  EXPECT_EQ(2 * butai_rig_info(half, BUTAI_INFO_BONE_LENGTH, 2), butai_rig_info(rig, BUTAI_INFO_BONE_LENGTH, 2));
  EXPECT_EQ(butai_is_skeleton(skeleton.data(), static_cast<std::uint32_t>(skeleton.size())), 1);
  EXPECT_EQ(butai_is_skeleton(nullptr, 0), 0);
}

TEST_F(CLoading, ErrorsAndWarningsKeepTheirMessages) {
  const ButaiAtlas lacking = parse("fox.png\nsize:8,8\n");
  expectFailure(fromMemory(skeleton.substr(0, 900), lacking), BUTAI_ERROR_MALFORMED, "狐/fox.json: line");
  expectFailure(fromMemory(skeleton, lacking, 0), BUTAI_ERROR_INVALID_ARGUMENT, "the load scale");
  expectFailure(fromMemory(skeleton, lacking, 1, 3), BUTAI_ERROR_INVALID_ARGUMENT, "both");
  expectFailure(fromMemory(skeleton, lacking, 1, 1 << 20), BUTAI_ERROR_INVALID_ARGUMENT, "the load flags");
  expectFailure(fromMemory(skeleton, lacking), BUTAI_ERROR_NOT_FOUND, "狐/fox.atlas: lacks");
  const ButaiRig allowed = own(fromMemory(skeleton, lacking, 1, BUTAI_LOAD_ALLOW_MISSING_REGIONS));
  ASSERT_EQ(butai_rig_count(allowed, BUTAI_WARNINGS), 1);
  EXPECT_THAT(butai_rig_name(allowed, BUTAI_WARNINGS, 0), HasSubstr("狐/fox.atlas: lacks"));
  EXPECT_STREQ(butai_rig_text(allowed, BUTAI_TEXT_PAGE_PATH, 1), "");
}

TEST_F(CLoading, TellsWhatTheFileSays) {
  const auto info = [&](std::int32_t what, std::int32_t index) { return butai_rig_info(rig, what, index); };
  EXPECT_STREQ(butai_rig_text(rig, BUTAI_TEXT_RIG_VERSION, 0), "4.2.00");
  EXPECT_EQ(info(BUTAI_INFO_RIG_BINARY, 0), 0);
  EXPECT_NEAR(info(BUTAI_INFO_ANIMATION_DURATION, animation("walk")), 0.8, 1e-6);
  EXPECT_EQ(info(BUTAI_INFO_BONE_PARENT, bone("root")), -1);
  EXPECT_EQ(info(BUTAI_INFO_BONE_PARENT, bone("tail-2")), bone("tail-1"));
  EXPECT_EQ(info(BUTAI_INFO_SLOT_BONE, slot("held")), bone("hand"));
  EXPECT_EQ(info(BUTAI_INFO_CONSTRAINT_KIND, butai_rig_find(rig, BUTAI_CONSTRAINTS, "tail-2")),
            BUTAI_CONSTRAINT_PHYSICS);
  const std::int32_t box = butai_rig_find(rig, BUTAI_ATTACHMENTS, "hitbox");
  EXPECT_EQ(info(BUTAI_INFO_ATTACHMENT_KIND, box), BUTAI_ATTACHMENT_BOUNDING_BOX);
  EXPECT_EQ(info(BUTAI_INFO_ATTACHMENT_SLOT, box), slot("hitbox"));
  EXPECT_STREQ(butai_rig_text(rig, BUTAI_TEXT_ATTACHMENT_KEY, box), "hitbox");
  EXPECT_STREQ(butai_rig_text(rig, BUTAI_TEXT_EVENT_AUDIO, butai_rig_find(rig, BUTAI_EVENTS, "footstep")),
               "footstep.wav");
  EXPECT_EQ(info(BUTAI_INFO_PAGE_HEIGHT, 0), 1280);
  EXPECT_EQ(info(BUTAI_INFO_PAGE_MIPMAPS, 0), BUTAI_FILTER_LINEAR);

  EXPECT_EQ(info(BUTAI_INFO_ANIMATION_EVENT_KEYS, animation("idle")), 0);
  ASSERT_EQ(info(BUTAI_INFO_ANIMATION_EVENT_KEYS, animation("walk")), 2);
  ButaiEvent key = {.size = sizeof key};
  ASSERT_EQ(butai_rig_event_key(rig, animation("walk"), 1, &key), BUTAI_OK);
  EXPECT_STREQ(key.name, "footstep");
  EXPECT_NEAR(key.time, 0.4, 1e-6);
  expectFailure(butai_rig_event_key(rig, animation("walk"), 2, &key), BUTAI_ERROR_UNKNOWN_NAME,
                "no event key number 2");
}

TEST_F(CLoading, AlphaGoesByTheFlagsThenTheAtlasThenThePixels) {
  std::array<std::uint8_t, 4> pixel = {200, 100, 0, 51};
  const std::int32_t straight = butai_examine_alpha(pixel.data(), 1, 1);
  EXPECT_EQ(straight, BUTAI_ALPHA_STRAIGHT);
  butai_premultiply(pixel.data(), 1, 1);
  EXPECT_THAT(pixel, testing::ElementsAre(40, 20, 0, 51));

  const ButaiRig silent =
      own(fromMemory(skeleton, parse("fox.png\nsize: 8,8\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n"), 1,
                     BUTAI_LOAD_ALLOW_MISSING_REGIONS));
  const ButaiRig forced = own(fromMemory(skeleton, parse(atlasText), 1, BUTAI_LOAD_PREMULTIPLIED));
  EXPECT_EQ(butai_rig_info(silent, BUTAI_INFO_PAGE_PREMULTIPLIED, 0), -1);
  EXPECT_EQ(butai_rig_page_alpha(rig, 0, nullptr, 0, nullptr), 0);
  EXPECT_EQ(butai_rig_page_alpha(forced, 0, &straight, 1, nullptr), 1);
  const char* warning = "";
  EXPECT_EQ(butai_rig_page_alpha(silent, 0, &straight, 1, &warning), 0);
  EXPECT_EQ(warning, nullptr);
  EXPECT_EQ(butai_rig_page_alpha(silent, 0, nullptr, 0, &warning), 1);
  EXPECT_THAT(warning, HasSubstr("pma: true"));
}

}  // namespace
}  // namespace butai::test
