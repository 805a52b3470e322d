#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "butai/rig.h"

namespace butai::capi {

struct PuppetObject;

/// Several puppets' draw lists as one. While none of them has a new revision, only positions are copied.
class JoinedList {
 public:
  /// All but its `size`. It lasts until the next call.
  [[nodiscard]] ButaiDrawList join(std::span<PuppetObject* const> puppets);

 private:
  struct Member {
    ButaiPuppet puppet = 0;
    ButaiDrawList list = {};
  };

  void rebuild(std::size_t vertices);
  void addBatch(ButaiBatch batch, const std::uint16_t* indices);

  std::vector<Member> members_;
  bool outdated_ = true;
  std::uint32_t revision_ = 0;
  std::vector<float> positions_, uvs_;
  std::vector<std::uint8_t> colors_, darkColors_;
  std::vector<std::uint16_t> indices_;
  std::vector<ButaiBatch> batches_;
};

}  // namespace butai::capi
