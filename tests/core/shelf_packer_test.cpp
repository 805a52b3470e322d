#include "butai/core/internal/shelf_packer.hpp"

#include <gtest/gtest.h>

namespace butai {
namespace {

TEST(ShelfPacker, FillsRowsAndLetsOnlyTheLastGrow) {
  ShelfPacker packer({10, 10});
  EXPECT_EQ(packer.place({4, 2}), IVec2(0, 0));
  EXPECT_EQ(packer.place({4, 3}), IVec2(4, 0));
  EXPECT_EQ(packer.place({9, 2}), IVec2(0, 3));
  EXPECT_EQ(packer.place({2, 4}), IVec2(0, 5));
  EXPECT_EQ(packer.place({8, 1}), IVec2(2, 5));
  EXPECT_EQ(packer.place({2, 3}), IVec2(8, 0));
  EXPECT_EQ(packer.used(), IVec2(10, 9));
  EXPECT_FALSE(packer.place({2, 2}));
  EXPECT_FALSE(packer.place({11, 1}));
}

TEST(ShelfPacker, KeepsUnlikeHeightsApart) {
  ShelfPacker packer({100, 100});
  EXPECT_EQ(packer.place({5, 40}, 4), IVec2(0, 0));
  EXPECT_EQ(packer.place({5, 10}, 4), IVec2(0, 40));
  EXPECT_EQ(packer.place({5, 38}, 4), IVec2(5, 0));
}

}  // namespace
}  // namespace butai
