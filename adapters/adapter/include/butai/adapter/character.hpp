#pragma once

#include <cmath>
#include <concepts>
#include <optional>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

#include "butai/adapter/textured_rig.hpp"
#include "butai/rig/crowd.hpp"
#include "butai/rig/puppet.hpp"

namespace butai::adapter {

/// A Puppet that draws itself, in pixels with y down. It keeps its textures alive.
template <RenderDevice Device>
class Character : public Puppet {
 public:
  /// In the setup pose, at the origin.
  explicit Character(TexturedRig<Device> textured) : Puppet(textured.rig()), textured_(std::move(textured)) {
    setYDown(true);
  }

  /// The rig with its textures.
  [[nodiscard]] const TexturedRig<Device>& texturedRig() const { return textured_; }
  /// As `Puppet::setRig`, with the textures.
  void setRig(TexturedRig<Device> textured) {
    Puppet::setRig(textured.rig());
    textured_ = std::move(textured);
  }

  /// Mirrors it left to right, and top to bottom, by setting the signs of its scale.
  void setFlip(bool x, bool y = false) {
    setScale({std::copysign(scale().x, x ? -1.0F : 1.0F), std::copysign(scale().y, y ? -1.0F : 1.0F)});
  }

  /// Draws the last pose, and leaves the renderer's state as it was. False if the renderer refused.
  bool draw() const {
    textured_.restoreLostPages();
    auto& shared = *textured_.shared_;
    typename Device::Painter painter(shared.device);
    shared.batcher.add(painter, drawList(), shared.pages);
    return shared.batcher.finish(painter);
  }

 private:
  TexturedRig<Device> textured_;
};

/// Updates and draws many characters, of any rigs, far faster than one by one. It owns none of them: give it any
/// container of characters, or of plain or smart pointers to them. Null pointers are passed over.
template <RenderDevice Device>
class Crowd {
 public:
  /// With a scheduler, which must outlive the crowd, updating is spread over its threads.
  explicit Crowd(Scheduler* scheduler = nullptr) : crowd_(scheduler) {}

  /// As `butai::Crowd::update`.
  template <std::ranges::input_range Characters>
  void update(Characters&& characters, Seconds dt) {
    members_.clear();
    for (auto&& character : characters) members_.push_back(address(character));
    crowd_.update(members_, dt);
  }

  /// Draws them in order, the first at the back. Neighbours with the same page and blend mode share a draw call.
  template <std::ranges::input_range Characters>
  bool draw(Characters&& characters) {
    std::optional<typename Device::Painter> painter;
    for (auto&& member : characters) {
      const Character<Device>* character = address(member);
      if (character == nullptr) continue;
      character->texturedRig().restoreLostPages();
      const auto& shared = *character->texturedRig().shared_;
      if (!painter) painter.emplace(shared.device);
      batcher_.add(*painter, character->drawList(), shared.pages);
    }
    return !painter || batcher_.finish(*painter);
  }

 private:
  template <class Member>
  static auto* address(Member& member) {
    if constexpr (std::derived_from<std::remove_const_t<Member>, Puppet>) {
      return &member;
    } else {
      return member ? &*member : nullptr;
    }
  }

  butai::Crowd crowd_;
  std::vector<Puppet*> members_;
  detail::Batcher<Device> batcher_;
};

}  // namespace butai::adapter
