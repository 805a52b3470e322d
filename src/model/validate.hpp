#pragma once

#include <vector>

#include "butai/core/internal/failure.hpp"
#include "butai/model/description.hpp"

namespace butai::model {

/// One of a material's maps, and where a mesh keeps the coordinates for it.
struct MapSlot {
  TextureUse Material::* use;
  std::vector<Vec2> Mesh::* uvs;
};
inline constexpr std::array<MapSlot, 4> kMaps = {{{&Material::texture, &Mesh::uvs},
                                                  {&Material::normalMap, &Mesh::normalMapUvs},
                                                  {&Material::emissionMap, &Mesh::emissionMapUvs},
                                                  {&Material::mask, &Mesh::maskUvs}}};

[[noreturn]] inline void refuse(std::string place, std::string cause, ErrorCode code = ErrorCode::Malformed) {
  throw Failure({.code = code, .place = std::move(place), .cause = std::move(cause)});
}

/// Counts what a model unpacks to, since a small file can name the same large array many times.
class NumberBudget {
 public:
  void spend(std::size_t numbers);

 private:
  std::size_t spent_ = 0;
};

/// How many numbers one value of a channel has.
[[nodiscard]] std::size_t widthOf(const Channel& channel, const Description& model);

/// Throws a Failure unless every index is in range, every list has the right length and every number is finite.
/// Returns the nodes in an order that has parents first.
[[nodiscard]] std::vector<Index> validate(const Description& model);

}  // namespace butai::model
