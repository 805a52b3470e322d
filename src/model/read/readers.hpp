#pragma once

#include <string>
#include <string_view>

#include "butai/core/internal/failure.hpp"
#include "butai/model/description.hpp"

namespace butai::json {
class Value;
}

/// One reader for each format. They throw Failure, and leave the paths of pictures as the file spells them.
namespace butai::model {

/// The file being read, and where to find those that it names.
struct Source {
  std::string_view path;
  ByteView content;
  const FileSource& files;
};

[[nodiscard]] Description readC3b(ByteView content);
[[nodiscard]] Description readC3t(json::Value root);
[[nodiscard]] Description readGlb(const Source& source);
/// `binary` is the buffer of a GLB file.
[[nodiscard]] Description readGltf(json::Value root, const Source& source, ByteView binary = {});
[[nodiscard]] Description readObj(const Source& source);
[[nodiscard]] Description readFbx(const Source& source);
[[nodiscard]] Description readDirectX(const Source& source);

/// One of a material's maps, and where a mesh keeps the coordinates for it.
struct MapSlot {
  TextureUse Material::* use;
  std::vector<Vec2> Mesh::* uvs;
};
inline constexpr std::array<MapSlot, 4> kMaps = {{{&Material::texture, &Mesh::uvs},
                                                  {&Material::normalMap, &Mesh::normalMapUvs},
                                                  {&Material::emissionMap, &Mesh::emissionMapUvs},
                                                  {&Material::mask, &Mesh::maskUvs}}};

/// Finds a file that the model names, also where it has moved beside the model or its letter case has changed, as
/// happens to art that is passed between machines. Empty if it is nowhere.
[[nodiscard]] std::string locate(const Source& source, std::string_view named);

/// A string of a format that states no encoding. Bytes that are not UTF-8 become "%XX", so that names stay apart and
/// can be printed.
[[nodiscard]] std::string printable(std::string_view stored);

[[noreturn]] inline void refuse(std::string place, std::string cause, ErrorCode code = ErrorCode::Malformed) {
  throw Failure({.code = code, .place = std::move(place), .cause = std::move(cause)});
}

/// Adds to a list and returns the new element's position.
template <class T>
Index append(std::vector<T>& list, T element) {
  list.push_back(std::move(element));
  return static_cast<Index>(list.size() - 1);
}

/// Counts what a model unpacks to, since a small file can name the same large array many times.
class NumberBudget {
 public:
  void spend(std::size_t numbers);

 private:
  std::size_t spent_ = 0;
};

}  // namespace butai::model
