// Settles how each page of an atlas stores its alpha.

#include <algorithm>

#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "butai/rig/atlas.hpp"

namespace butai {

std::vector<PageAlpha> resolvePageAlpha(std::span<const AtlasPage> pages, std::span<const AlphaEvidence> evidence) {
  using enum AlphaEvidence;
  std::vector<AlphaEvidence> known(evidence.begin(), evidence.end());
  known.resize(pages.size(), Unclear);
  for (std::size_t i = 0; i < pages.size(); ++i) {
    // A page with no path stands in for missing regions.
    const std::optional<bool> stated = pages[i].premultiplied;
    if (stated) known[i] = pages[i].path.empty() ? Either : *stated ? Premultiplied : Straight;
  }
  const bool anyStraight = std::ranges::count(known, Straight) > 0;
  const bool anyPremultiplied = std::ranges::count(known, Premultiplied) > 0;
  std::vector<PageAlpha> readings;
  for (const AtlasPage& page : pages) {
    const AlphaEvidence own = known[readings.size()];
    PageAlpha& reading = readings.emplace_back();
    if (page.premultiplied || own == Straight || own == Premultiplied) {
      reading.premultiplied = page.premultiplied.value_or(own == Premultiplied);
    } else if (anyStraight != anyPremultiplied) {
      reading.premultiplied = anyPremultiplied;  // The pages of an atlas are packed alike.
    } else if (own == Unclear && lowerAscii(path::fileName(page.name)).find("-pma") == std::string::npos) {
      reading.warning = {.file = page.path,
                         .cause =
                             "neither its atlas nor its pixels tell whether its alpha is premultiplied; it is "
                             "taken to be, and if it is not, its half-clear parts are drawn too bright",
                         .remedy = "add the line \"pma: true\" or \"pma: false\" below the page's name in the atlas"};
    }
  }
  return readings;
}

}  // namespace butai
