#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/read/phong_material.hpp"

namespace butai::model::obj {

/// The materials of an OBJ file's MTL libraries. The first is for faces that name none.
class MaterialLibrary {
 public:
  MaterialLibrary();

  /// Adds those of one file.
  void read(ByteView content);
  /// The number of a material, which is added as a grey one if it is new.
  Index numberOf(std::string_view name);

  std::vector<PhongMaterial> materials;
  std::vector<Picture> pictures;

 private:
  void readMap(PhongMaterial& material, std::size_t map, std::string_view words);

  std::map<std::string, Index, std::less<>> materialNumbers_, pictureNumbers_;
};

}  // namespace butai::model::obj
