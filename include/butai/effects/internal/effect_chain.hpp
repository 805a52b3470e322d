#pragma once

#include <cstdint>
#include <memory>

#include "butai/effects/post_effects.hpp"

namespace butai {

/// PostEffects as their owner draws with them. All is virtual, so that a game that sets none links none.
class EffectChain : public PostEffects {
 public:
  /// Whether the picture stands for the whole screen, even where nothing is drawn.
  enum class Subject : std::uint8_t { Subtree, Screen };

  [[nodiscard]] static std::unique_ptr<EffectChain> create(Assets& assets, Subject subject);

  /// False while no effect changes anything. Otherwise draw between `begin` and `end`, which nest.
  [[nodiscard]] virtual bool isActive() = 0;
  virtual void begin(gfx::Renderer& renderer, Vec2 screenSize) = 0;
  virtual void end(gfx::Renderer& renderer, Vec2 screenSize, float opacity) = 0;
};

}  // namespace butai
