#pragma once

#include <span>
#include <vector>

#include "butai/ui/widget.hpp"

// Where the focus can go.
namespace butai::ui {

/// The widgets under a node that can take it, in reading order. Those in a list or in another screen are left out.
[[nodiscard]] std::vector<Ref<Widget>> focusableUnder(const Node& scope);
/// Whether there are any.
[[nodiscard]] bool holdsFocusable(const Node& scope);

/// The best of the candidates in a direction, or null. One that is scrolled out of view is reached only from inside
/// its area. With `around`, the search starts beyond the opposite edge.
[[nodiscard]] Widget* nearestToward(std::span<const Ref<Widget>> candidates, const Widget& from, IVec2 direction,
                                    bool around = false);

}  // namespace butai::ui
