#include <array>
#include <memory>
#include <new>

#include <zstd.h>

#include "butai/core/internal/text.hpp"
#include "tiled/layer_data.hpp"

namespace butai::tiled {

void inflateZstd(ByteView packed, const Element& data, const std::function<void(ByteView)>& take) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_inBuffer input{packed.data(), packed.size(), 0};
  std::array<std::uint8_t, 16'384> block;
  for (std::size_t wanted = 1; wanted != 0 || input.pos < input.size;) {
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    wanted = ZSTD_decompressStream(context.get(), &output, &input);
    const bool starved = wanted != 0 && input.pos == input.size && output.pos < output.size;
    if (ZSTD_isError(wanted) != 0 || starved) {
      data.fail("the compressed layer data is damaged: " +
                (ZSTD_isError(wanted) != 0 ? lowerAscii(ZSTD_getErrorName(wanted)) : "it ends early"));
    }
    take(ByteView(block).first(output.pos));
  }
}

}  // namespace butai::tiled
