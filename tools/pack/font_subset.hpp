#pragma once

#include <optional>
#include <string>

#include "butai/core/files.hpp"
#include "pack/letters.hpp"

namespace butai::tool {

/// Whether it is a TrueType or OpenType font, or a collection of them, that Butai can draw with.
[[nodiscard]] bool isUsableFont(const Bytes& content);

/// A usable font cut down to what it takes to draw `letters` exactly as the whole does. `wholeFile` is where a game
/// will find the whole, if anywhere. None if the font forbids it, cannot be cut, or would be little smaller.
[[nodiscard]] std::optional<Bytes> fontSubset(ByteView font, const Letters& letters, const std::string& wholeFile);

}  // namespace butai::tool
