#pragma once

#include <cstddef>
#include <vector>

#include "gfx/device.hpp"

namespace butai::gfx {

/// A buffer on the device that is filled from its start in each frame, through mapped memory: write it in order and
/// never read it. With no device it is ordinary memory.
class StreamBuffer {
 public:
  StreamBuffer(Device& device, std::size_t elementBytes);

  [[nodiscard]] GLuint id() const { return buffer_.id(); }
  /// Counts elements.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool fits(std::size_t count) const { return size_ + count <= capacity_; }

  /// Room for elements that fit.
  template <class Element>
  [[nodiscard]] Element* append(std::size_t count) {
    if (mapped_ == nullptr) map();
    Element* first = static_cast<Element*>(mapped_) + (size_ - mappedFrom_);
    size_ += count;
    return first;
  }

  /// Hands what was appended to the device. It must come before a draw call, `rewind` and `grow`.
  void unmap();
  /// Starts again from the first element, without waiting for draws that use the old content.
  void rewind() { size_ = 0; }
  /// Rewinds, with twice the room for what it held and `count` more.
  void grow(std::size_t count);

 private:
  void map();

  Device* device_;
  GlObject buffer_;
  std::size_t elementBytes_;
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
  std::size_t mappedFrom_ = 0;
  void* mapped_ = nullptr;
  std::vector<std::byte> memory_;  ///< Stands in where there is no device, or mapping fails.
};

}  // namespace butai::gfx
