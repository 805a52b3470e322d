#pragma once

#include <functional>

#include "butai/core/files.hpp"

/// Unpacks zlib or gzip data.
namespace butai {

/// Hands over the bytes block by block. The error's cause is zlib's word for the damage.
[[nodiscard]] Result<> inflateInBlocks(ByteView packed, const std::function<void(ByteView)>& take);

/// All at once, unless there are more than `mostBytes`.
[[nodiscard]] Result<Bytes> inflated(ByteView packed, std::size_t mostBytes);

}  // namespace butai
