#include "text/bidi.hpp"

#include <algorithm>
#include <memory>
#include <new>
#include <type_traits>

#include <SheenBidi/SheenBidi.h>

namespace butai::text {

std::uint8_t findLevels(std::u32string_view paragraph, TextDirection direction, std::span<std::uint8_t> levels) {
  const SBCodepointSequence sequence{SBStringEncodingUTF32, const_cast<char32_t*>(paragraph.data()), paragraph.size()};
  const std::unique_ptr<std::remove_pointer_t<SBAlgorithmRef>, void (*)(SBAlgorithmRef)> algorithm(
      SBAlgorithmCreate(&sequence), SBAlgorithmRelease);
  SBLevel base = direction == TextDirection::Auto ? SBLevelDefaultLTR : direction == TextDirection::RightToLeft ? 1 : 0;
  // It stops at a few control characters that are no line ends here.
  for (std::size_t done = 0; done < paragraph.size();) {
    SBParagraphRef part =
        algorithm ? SBAlgorithmCreateParagraph(algorithm.get(), done, paragraph.size() - done, base) : nullptr;
    if (part == nullptr) throw std::bad_alloc();
    base = SBParagraphGetBaseLevel(part);
    std::copy_n(SBParagraphGetLevelsPtr(part), SBParagraphGetLength(part), levels.subspan(done).begin());
    done += SBParagraphGetLength(part);
    SBParagraphRelease(part);
  }
  return base == 1 ? 1 : 0;
}

}  // namespace butai::text
