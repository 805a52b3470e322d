#pragma once

#include <map>
#include <vector>

#include <imgui.h>

#include "butai/gfx/renderer.hpp"
#include "butai/scene/node.hpp"

namespace butai::tool {

[[nodiscard]] inline ImVec2 toGui(Vec2 point) { return {point.x, point.y}; }

/// Dear ImGui as a node: fed from the scene's Input, and drawn with the Renderer. Call ImGui between `begin` and `end`.
class Gui final : public Node {
 public:
  explicit Gui(Scene& scene);
  ~Gui() override;

  void begin(Seconds elapsed);
  void end();

  /// Names a texture for ImGui, until the next `begin`.
  [[nodiscard]] ImTextureID borrow(const Texture& texture);
  /// The window's pixels to one logical pixel.
  [[nodiscard]] float density() const { return density_; }

 private:
  void addFonts();
  void feedInput() const;
  void updateTexture(ImTextureData& data);
  void drawCommand(gfx::Renderer& renderer, const ImDrawList& list, const ImDrawCmd& command);
  void draw(Canvas& canvas) override;

  std::vector<Bytes> fonts_;
  std::map<ImTextureID, Texture> textures_;
  std::vector<ImTextureID> borrowed_;
  ImTextureID lastId_ = 0;
  float density_ = 1;
  std::vector<gfx::Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace butai::tool
