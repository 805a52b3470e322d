#pragma once

#include <map>

#include "model/read/fbx/document.hpp"
#include "model/read/phong_material.hpp"

namespace butai::model::fbx {

/// Adds a file's materials and pictures to a model, each when it is first used.
class MaterialTable {
 public:
  MaterialTable(Document& document, std::string_view file, Description& model);

  /// `material` may be null. Version 6 gives a `texture` to faces rather than to their material.
  [[nodiscard]] Index indexOf(const Object* material, const Object* texture);
  [[nodiscard]] const PhongMaterial& operator[](Index material) const { return stated_[material]; }

 private:
  [[nodiscard]] PhongMaterial read(const Object& material);
  void setMap(PhongMaterial& material, std::size_t map, const Object& texture);
  [[nodiscard]] Bytes contentOf(const Object& video);

  Document& document_;
  std::string_view file_;
  Description& model_;
  std::vector<PhongMaterial> stated_;
  std::map<std::pair<const Object*, const Object*>, Index> materials_;
  std::map<std::string, Index> pictures_;
  std::map<std::string, const Object*> embedded_;  // By file name: of the videos that share one, only one has content.
};

}  // namespace butai::model::fbx
