#pragma once

#include <cstddef>

/// Input past these sizes is refused with ErrorCode::LimitExceeded.
namespace butai::limits {

inline constexpr std::size_t kFileBytes = std::size_t{256} << 20;
inline constexpr std::size_t kNesting = 256;  ///< Levels of JSON or XML.
inline constexpr std::size_t kBones = 65'535;
inline constexpr std::size_t kSlots = 65'535;
inline constexpr std::size_t kAttachmentVertices = 65'535;
inline constexpr std::size_t kImageSide = 16'384;
inline constexpr std::size_t kMapCells = 64'000'000;
inline constexpr std::size_t kEmitters = 256;              ///< In one particle effect.
inline constexpr std::size_t kModelNumbers = 256'000'000;  ///< In the vertices and keys of a model, once unpacked.
inline constexpr std::size_t kSheetRegions = 65'535;
inline constexpr std::size_t kSheetClipFrames = 1'000'000;  ///< In all of a sheet's tags, with their repeats.
inline constexpr std::size_t kFontPages = 256;
inline constexpr std::size_t kGlyphSide = 2'048;  ///< In a bitmap font.

}  // namespace butai::limits
