#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "butai/core/files.hpp"
#include "tiled/element.hpp"

namespace butai::tiled {

/// Fails at `where` if the text is not base64.
[[nodiscard]] Bytes decodeBase64(std::string_view text, const Element& where);

/// Unpacks Zstandard a block at a time. Fails at `data`.
void inflateZstd(ByteView packed, const Element& data, const std::function<void(ByteView)>& take);

/// Calls `take` for each of the `count` gids in `data`, a layer's data or one chunk of it; `format` names the encoding
/// and the compression. Decompression stops at the first gid too many, so that a bomb costs nothing.
void readGids(const Element& format, const Element& data, std::size_t count,
              const std::function<void(std::uint32_t)>& take);

}  // namespace butai::tiled
