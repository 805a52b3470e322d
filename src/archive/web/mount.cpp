// A page mounts no archives, and so links no libzip unless the game opens some: web/page/files.js fills the disk.

#include "butai/archive/internal/mount.hpp"

#include <zlib.h>

#include "butai/core/internal/page.hpp"

/// A read cannot wait for the browser's own decompressor, which is asynchronous.
BUTAI_FOR_PAGE("butai_inflate") bool inflateForPage(const Bytef* packed, uLong packedSize, Bytef* plain, uLong size) {
  uLongf written = size;
  return uncompress(plain, &written, packed, packedSize) == Z_OK && written == size;
}

namespace butai::archive {

Result<std::shared_ptr<const FileSource>> mountBeside(const std::string& /*folder*/) { return nullptr; }

}  // namespace butai::archive
