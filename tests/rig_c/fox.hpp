#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "butai/rig.h"
#include "support/files.hpp"

namespace butai::test {

/// A fox, and a check that each test leaves no object behind.
class CFox : public testing::Test {
 protected:
  ~CFox() override {
    for (const std::int32_t id : owned_) butai_destroy(id);
    EXPECT_EQ(butai_object_count(), 0);
  }

  std::int32_t own(std::int32_t id) {
    EXPECT_GT(id, 0) << butai_last_error();
    return owned_.emplace_back(id);
  }
  ButaiRig load(std::string_view path, const char* atlas = nullptr, std::int32_t flags = 0) {
    return own(butai_rig_load_from_disk(sourcePath(path).c_str(),
                                        atlas != nullptr ? sourcePath(atlas).c_str() : nullptr, 1, flags));
  }

  [[nodiscard]] std::int32_t animation(const char* name) const { return butai_rig_find(rig, BUTAI_ANIMATIONS, name); }
  [[nodiscard]] std::int32_t bone(const char* name) const { return butai_rig_find(rig, BUTAI_BONES, name); }
  [[nodiscard]] std::int32_t slot(const char* name) const { return butai_rig_find(rig, BUTAI_SLOTS, name); }

  [[nodiscard]] ButaiAffine worldOf(const char* name) const {
    ButaiAffine world = {};
    EXPECT_EQ(butai_bone_world(fox, bone(name), 1, &world), BUTAI_OK);
    return world;
  }

  static ButaiDrawList listOf(ButaiPuppet puppet) {
    ButaiDrawList list = {.size = sizeof list};
    EXPECT_EQ(butai_puppet_draw_list(puppet, &list), BUTAI_OK);
    return list;
  }
  static std::vector<float> positionsOf(ButaiPuppet puppet) {
    const ButaiDrawList list = listOf(puppet);
    return {list.positions, list.positions + (2 * list.vertex_count)};
  }

  static void expectFailure(std::int32_t result, ButaiStatus status, const std::string& words) {
    EXPECT_EQ(result, status) << words;
    EXPECT_EQ(butai_last_status(), status);
    EXPECT_THAT(butai_last_error(), testing::HasSubstr(words));
  }

 private:
  std::vector<std::int32_t> owned_;

 protected:
  const ButaiRig rig = load("assets/fox/fox.json");
  const ButaiPuppet fox = own(butai_puppet_create(rig));
};

}  // namespace butai::test
