#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "butai/text/internal/subset_record.hpp"

namespace butai::text {

class Face;

/// The font that a subset was cut from. It is read when a letter first needs it. Safe on any thread.
class WholeFont {
 public:
  WholeFont(SubsetRecord record, int faceIndex) : record_(std::move(record)), faceIndex_(faceIndex) {}

  [[nodiscard]] bool covers(char32_t c) const { return !record_.wholeFile.empty() && record_.has(c); }
  [[nodiscard]] const std::vector<std::string>& familyNames() const { return record_.families; }
  /// Null until it has been read, which `isNeeded` brings about.
  [[nodiscard]] const Face* face(bool isNeeded);

 private:
  SubsetRecord record_;
  int faceIndex_;
  std::mutex mutex_;
  std::shared_ptr<const Face> face_;
};

}  // namespace butai::text
