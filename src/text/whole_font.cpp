#include "text/whole_font.hpp"

#include "butai/core/internal/downloads.hpp"
#include "butai/core/internal/failure.hpp"
#include "text/face.hpp"

namespace butai::text {

const Face* WholeFont::face(bool isNeeded) {
  const std::scoped_lock lock(mutex_);
  if (face_ || !isNeeded) return face_.get();
  if (const Downloads* downloads = Downloads::ofDisk()) downloads->wait(record_.wholeFile);
  // The page tells the player of a download that fails, and the next letter tries again.
  face_ = guarded({}, [this] {
            return Face::decode(valueOrThrow(diskFiles().read(record_.wholeFile)), faceIndex_);
          }).value_or(nullptr);
  return face_.get();
}

}  // namespace butai::text
