#include "butai/core/internal/downloads.hpp"

namespace butai {

const Downloads* Downloads::ofDisk() { return nullptr; }

}  // namespace butai
