#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "gfx/device.hpp"

namespace butai::gfx {

/// A buffer on the device that is filled anew in each frame, through mapped memory: write each piece once, from its
/// start, and never read it. With no device it is ordinary memory.
class StreamBuffer {
 public:
  StreamBuffer(Device& device, std::size_t elementBytes);

  [[nodiscard]] GLuint id() const { return buffer_.id(); }
  /// Counts the elements written since it was rewound.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool fits(std::size_t count) const { return size_ + count <= capacity_; }

  /// Room for elements that fit.
  template <class Element>
  [[nodiscard]] Element* append(std::size_t count) {
    if (mapped_ == nullptr) map(size_, size_ == 0 ? GL_MAP_INVALIDATE_BUFFER_BIT : GL_MAP_UNSYNCHRONIZED_BIT);
    return static_cast<Element*>(mapped_) + (std::exchange(size_, size_ + count) - mappedFrom_);
  }
  /// The same anywhere within the capacity. What earlier draws used may be lost. Do not mix it with `append`.
  template <class Element>
  [[nodiscard]] Element* place(std::size_t first, std::size_t count) {
    if (mapped_ == nullptr) mapWhole();
    if (written_.empty() || written_.back().end != first) written_.push_back({first, first});
    written_.back().end += count;
    size_ += count;
    return static_cast<Element*>(mapped_) + first;
  }

  /// Hands what was written to the device. It must come before a draw call, `rewind` and `grow`.
  void unmap();
  /// Starts again from the first element, without waiting for draws that use the old content.
  void rewind() { size_ = wholeMaps_ = 0; }
  /// Rewinds, with room for `least` elements, and unless that is huge for `wanted`.
  void reserve(std::size_t least, std::size_t wanted);
  /// Rewinds, with twice the room for what it held and `count` more.
  void grow(std::size_t count) { reserve(count, 2 * (size_ + count)); }

 private:
  struct Piece {
    std::size_t first, end;
  };

  void map(std::size_t first, GLbitfield overlap);
  void mapWhole();
  void useStandIn(std::size_t first);
  void joinPieces();

  Device* device_;
  GlObject buffer_;
  std::size_t elementBytes_;
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
  std::size_t mappedFrom_ = 0;
  std::size_t wholeMaps_ = 0;   ///< Since it was rewound.
  std::vector<Piece> written_;  ///< By `place`, since it was mapped.
  void* mapped_ = nullptr;
  std::vector<std::byte> memory_;  ///< Stands in where there is no device, or no mapping.
};

}  // namespace butai::gfx
