#pragma once

#include <vector>

#include "model/read/fbx/nodes.hpp"
#include "model/read/polygon_mesh.hpp"

namespace butai::model::fbx {

/// A mesh's skin. The last joint is the mesh's own node, which moves the points that no bone holds.
struct SkinBinding {
  Skin skin = {};
  std::vector<Influences> points = {};  ///< Empty if the mesh has no skin.
};

[[nodiscard]] SkinBinding readSkin(Document& document, const Object& geometry, const NodeTree& nodes, Index node);

/// A mesh's blend shapes. Each is a morph target, also those that a slider only passes through.
class BlendShapes {
 public:
  BlendShapes(Document& document, const Object& geometry);

  [[nodiscard]] std::vector<MorphTarget> targets(std::span<const Corner> vertices, const Mat4& transform) const;
  /// One for each target.
  [[nodiscard]] std::vector<double> weightsAt(const Take& take, double time) const;
  void addChannel(const Take& take, Index node, Clip& clip) const;

 private:
  struct Shape {
    const Record* record;
    std::string name;
    double percent;  ///< Where on the slider it shows in full.
  };
  struct Slider {
    const Object* owner;
    std::string_view property;
    double rest;
    std::vector<Shape> shapes;
  };

  Document* document_;
  std::vector<Slider> sliders_;
};

}  // namespace butai::model::fbx
