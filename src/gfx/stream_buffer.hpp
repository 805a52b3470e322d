#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "butai/gfx/internal/device.hpp"

namespace butai::gfx {

/// A buffer on the device that is filled anew in each frame: write each piece once, from its start, and never read it.
/// Writes go to mapped memory, or where the device maps none, to a staging copy.
class StreamBuffer {
 public:
  StreamBuffer(Device& device, ResourceKind kind, std::size_t elementBytes);

  [[nodiscard]] const Resource& resource() const { return buffer_; }
  /// Counts the elements written since it was rewound.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool fits(std::size_t count) const { return size_ + count <= capacity_; }

  /// Room for elements that fit.
  template <class Element>
  [[nodiscard]] Element* append(std::size_t count) {
    if (memory_ == nullptr) open(size_);
    return static_cast<Element*>(memory_) + (std::exchange(size_, size_ + count) - openFrom_);
  }
  /// The same anywhere within the capacity. What earlier draws used may be lost. Do not mix it with `append`.
  template <class Element>
  [[nodiscard]] Element* place(std::size_t first, std::size_t count) {
    if (memory_ == nullptr) open(0);
    const std::size_t offset = first * sizeof(Element);
    if (written_.empty() || written_.back().first + written_.back().count != offset) written_.push_back({offset, 0});
    written_.back().count += count * sizeof(Element);
    size_ += count;
    return static_cast<Element*>(memory_) + first;
  }

  /// Hands what was written to the device. It must come before a draw call, `rewind` and `grow`.
  void send();
  /// Starts again from the first element, without waiting for draws that use the old content.
  void rewind() { size_ = wholeMaps_ = 0; }
  /// Rewinds, with room for `least` elements, and unless that is huge for `wanted`.
  void reserve(std::size_t least, std::size_t wanted);
  /// Rewinds, with twice the room for what it held and `count` more.
  void grow(std::size_t count) { reserve(count, 2 * (size_ + count)); }

 private:
  /// Gives `memory_` the elements from `first` on.
  void open(std::size_t first);
  void joinPieces();

  Device* device_;
  Resource buffer_;
  std::size_t elementBytes_;
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
  std::size_t openFrom_ = 0;
  std::size_t wholeMaps_ = 0;   ///< Since it was rewound.
  std::vector<Range> written_;  ///< In bytes, by `place`, since the last `send`.
  void* memory_ = nullptr;
  std::vector<std::byte> staging_;
};

}  // namespace butai::gfx
