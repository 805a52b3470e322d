#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace butai::rig {

/// An absent index.
inline constexpr std::int32_t kNone = -1;

/// Finds indices by name, with no allocation for each entry. A scope keeps equal names apart.
class NameIndex {
 public:
  /// Adds a name, unless it is there already. Returns the index that it then has.
  std::int32_t add(std::string_view name, std::int32_t index, std::uint64_t scope = 0);

  /// The index, or kNone.
  [[nodiscard]] std::int32_t find(std::string_view name, std::uint64_t scope = 0) const;

 private:
  struct Entry {
    std::uint64_t hash = 0;
    std::uint64_t scope = 0;
    std::size_t start = 0;
    std::uint32_t length = 0;
    std::int32_t index = kNone;
  };

  [[nodiscard]] std::size_t placeOf(std::uint64_t hash, std::string_view name, std::uint64_t scope) const;
  void grow();

  std::vector<Entry> table_;
  std::string names_;
  std::size_t count_ = 0;
};

}  // namespace butai::rig
