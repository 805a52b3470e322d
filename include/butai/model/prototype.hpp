#pragma once

#include <memory>
#include <string_view>

#include "butai/core/name_or_index.hpp"
#include "butai/model/description.hpp"

namespace butai::model {

struct Compiled;

/// A checked model, ready to be posed. It never changes, so copies share it and threads may too.
class Prototype {
 public:
  /// A model with nothing in it.
  Prototype();

  /// `Description::load`, then `create`.
  [[nodiscard]] static Result<Prototype> load(std::string_view path, const FileSource& files = diskFiles());
  /// Checks a description and compiles its clips. A clip with no name becomes "animation_" and its number.
  [[nodiscard]] static Result<Prototype> create(Description description);

  /// What it was made from.
  [[nodiscard]] const Description& description() const;
  /// How many triangles all its parts have.
  [[nodiscard]] std::size_t triangleCount() const;

  /// The first of that name, as a position in the description's list. The error suggests the nearest name.
  [[nodiscard]] Result<Index> findClip(NameOrIndex clip) const;
  [[nodiscard]] Result<Index> findNode(NameOrIndex node) const;
  [[nodiscard]] Result<Index> findMaterial(NameOrIndex material) const;

  /// Whether both are the same loaded model.
  friend bool operator==(const Prototype&, const Prototype&) = default;

 private:
  friend class Instance;
  explicit Prototype(std::shared_ptr<const Compiled> compiled) : compiled_(std::move(compiled)) {}

  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace butai::model
