#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <utility>

/// The standard library's sorts take 3 to 6 KB of WebAssembly for each type. The rig has a dozen, of short lists that
/// are mostly sorted once, so browsers get slower ones of a tenth of that size.
namespace butai::rig {

template <class Range, class Key = std::identity>
void sortBy(Range& items, Key key = {}) {
#ifdef __EMSCRIPTEN__
  std::ranges::make_heap(items, {}, key);
  std::ranges::sort_heap(items, {}, key);
#else
  std::ranges::sort(items, {}, key);
#endif
}

/// Sorts each half and merges them in place, by exchanging their middle parts. It takes n log^2 n steps.
template <class Item, class Less>
void mergeSort(Item* first, Item* middle, Item* end, const Less& less, bool halvesAreSorted) {
  if (first == middle || middle == end) return;
  if (!halvesAreSorted) {
    mergeSort(first, first + ((middle - first) / 2), middle, less, false);
    mergeSort(middle, middle + ((end - middle) / 2), end, less, false);
  }
  if (!less(*middle, *(middle - 1))) return;
  Item *low = first + ((middle - first) / 2), *high = middle + ((end - middle) / 2);
  if (middle - first >= end - middle) {
    high = std::lower_bound(middle, end, *low, less);
  } else {
    low = std::upper_bound(first, middle, *high, less);
  }
  for (const auto& [from, to] : {std::pair(low, middle), std::pair(middle, high), std::pair(low, high)})
    std::reverse(from, to);
  Item* const joint = low + (high - middle);
  mergeSort(first, low, joint, less, true);
  mergeSort(joint, high, end, less, true);
}

/// Items of equal key keep their order.
template <class Range, class Key>
void stableSortBy(Range& items, Key key) {
#ifdef __EMSCRIPTEN__
  const auto less = [&](const auto& a, const auto& b) { return std::invoke(key, a) < std::invoke(key, b); };
  auto* const first = std::data(items);
  mergeSort(first, first + (std::size(items) / 2), first + std::size(items), less, false);
#else
  std::ranges::stable_sort(items, {}, key);
#endif
}

}  // namespace butai::rig
