#pragma once

#include <memory>

#include "butai/core/workers.hpp"
#include "gfx/device.hpp"

namespace butai::gfx {

/// A thread for the two parts of uploading a large picture that cannot be cut into pieces: making its storage, and
/// giving its memory back to the system.
class Errands {
 public:
  /// Without a context, it makes no storage.
  explicit Errands(std::unique_ptr<SharedContext> context);

  /// Whether the current context's driver makes storage slowly, and can do so on another thread.
  [[nodiscard]] static bool driverNeedsContext();

  [[nodiscard]] bool makesStorage() const { return context_ != nullptr; }
  /// Gives a new texture immutable storage, with room for mipmaps or without.
  [[nodiscard]] std::shared_ptr<TextureStorage> makeStorage(GlObject texture, IVec2 size, bool mipmaps);
  void discard(Image image);

 private:
  std::unique_ptr<SharedContext> context_;
  Workers thread_{1};
};

}  // namespace butai::gfx
