#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "butai/core/affine3.hpp"
#include "butai/model/clips.hpp"
#include "butai/model/prototype.hpp"

namespace butai::model {

/// An affine transform as the three rows that a vertex shader multiplies by.
struct MatrixRows {
  std::array<Vec4, 3> rows{Vec4(1, 0, 0, 0), Vec4(0, 1, 0, 0), Vec4(0, 0, 1, 0)};

  /// To and from the usual form.
  [[nodiscard]] static MatrixRows from(const Affine3& transform);
  [[nodiscard]] Affine3 affine() const;
};

/// Where a ray met a model, in the model's space.
struct RayHit {
  float distance = 0;
  Vec3 point{0};
  Vec3 normal{0};  ///< The triangle's, of length 1 and turned toward the ray's origin.
  Index part = 0;
  Index triangle = 0;
};

/// One copy of a model, with its own tracks and pose. Use it from one thread at a time.
///
/// Tracks are those of a Puppet: any numbers from 0, higher ones laid over lower ones. What no clip moves is at rest.
/// A call with an unknown name or an invalid number does nothing, and tells the misuse handler.
class Instance {
 public:
  /// In the rest pose.
  explicit Instance(Prototype prototype = {});
  ~Instance();
  /// A moved-from instance may only be assigned to or destroyed. Handles follow the move.
  Instance(Instance&& other) noexcept;
  Instance& operator=(Instance&& other) noexcept;

  /// The model that it is a copy of.
  [[nodiscard]] const Prototype& prototype() const;
  /// Changes to another model, such as a reloaded one. Tracks and settings carry over where their names still exist.
  void setPrototype(Prototype prototype);

  /// Advances the tracks and poses the model, then gives the events to the handler.
  void update(Seconds dt);

  // ---- Tracks ----

  /// Starts a clip now, fading from what the track was playing and dropping its queue.
  ClipEntry play(int track, NameOrIndex clip, const TrackOptions& options = {});
  /// Starts a clip after the track's last one.
  ClipEntry queue(int track, NameOrIndex clip, const TrackOptions& options = {});
  /// Fades a track out, to the tracks below or the rest pose, and then empties it.
  ClipEntry fadeOut(int track, Seconds duration);
  /// Empties a track at once. The pose stays, until a clip moves it or the track is used again.
  void clear(int track);
  /// A track's current entry; a dead one if it is empty.
  [[nodiscard]] ClipEntry current(int track) const;

  /// The length of a crossfade, where no pair and no option gives one; 0 by default.
  void setDefaultMix(Seconds duration);
  void setMix(NameOrIndex from, NameOrIndex to, Seconds duration);
  /// The speed of all tracks.
  [[nodiscard]] double timeScale() const;
  void setTimeScale(double scale);

  /// The next event, oldest first. Those of an update that are not taken before the next one are dropped.
  [[nodiscard]] std::optional<ClipEvent> pollEvent();
  /// Called for each event after an update. It may do anything, even destroy the instance.
  void setEventHandler(std::function<void(const ClipEvent&)> handler);
  /// Replaces the default, which prints to stderr.
  void setMisuseHandler(std::function<void(const Error&)> handler);

  // ---- Settings ----

  /// Holds a morph target at a weight from the next update on, whatever the clips say. No weight lets go of it.
  void setMorphWeight(NameOrIndex target, std::optional<float> weight);
  /// Shows or hides the parts that have this name or are on a node that has. Bounds and rays pass over hidden ones.
  void setPartVisible(std::string_view name, bool visible);
  [[nodiscard]] bool partVisible(Index part) const;

  // ---- The pose of the last update. An Index must be one of the description's. ----

  /// From a node's space to the model's.
  [[nodiscard]] Affine3 nodeTransform(Index node) const;
  /// What takes a part's vertices to the model's space: one matrix for each joint of its skin, or else its node's.
  [[nodiscard]] std::span<const MatrixRows> matrices(Index part) const;
  /// The weight of each morph target of a part's mesh.
  [[nodiscard]] std::span<const float> morphWeights(Index part) const;
  /// A part's vertices, morphed and skinned, in the model's space.
  [[nodiscard]] std::vector<Vec3> posedVertices(Index part) const;

  /// The exact box around the posed triangles, after a transform that may have perspective. Visits every vertex.
  [[nodiscard]] Box bounds(const Mat4& transform = Mat4(1)) const;
  /// A box that holds a posed part, found from its joints alone: for culling.
  [[nodiscard]] Box looseBounds(Index part) const;
  /// The nearest posed triangle that a ray meets, from either side.
  [[nodiscard]] std::optional<RayHit> raycast(const Ray& ray) const;

 private:
  struct State;

  std::shared_ptr<State> state_;
};

}  // namespace butai::model
