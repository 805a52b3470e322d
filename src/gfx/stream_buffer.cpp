#include "gfx/stream_buffer.hpp"

#include <algorithm>

namespace butai::gfx {
namespace {

constexpr std::size_t kSmallestStream = std::size_t{256} << 10;
/// Past this, a frame makes further draw calls rather than take more memory.
constexpr std::size_t kLargestStream = std::size_t{128} << 20;

}  // namespace

StreamBuffer::StreamBuffer(Device& device, std::size_t elementBytes)
    : device_(&device), buffer_(device.create(GlKind::Buffer)), elementBytes_(elementBytes) {
  grow(0);
}

void StreamBuffer::map() {
  mappedFrom_ = size_;
  const std::size_t bytes = (capacity_ - size_) * elementBytes_;
  if (device_->hasGl()) {
    const GLbitfield overlap = size_ == 0 ? GL_MAP_INVALIDATE_BUFFER_BIT : GL_MAP_UNSYNCHRONIZED_BIT;
    glBindBuffer(GL_COPY_WRITE_BUFFER, id());
    mapped_ = glMapBufferRange(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(size_ * elementBytes_),
                               static_cast<GLsizeiptr>(bytes), GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT | overlap);
    if (mapped_ != nullptr) return;
  }
  if (memory_.size() < bytes) memory_.resize(bytes);
  mapped_ = memory_.data();
}

void StreamBuffer::unmap() {
  if (mapped_ == nullptr) return;
  const bool wasStandIn = std::exchange(mapped_, nullptr) == memory_.data();
  if (!device_->hasGl()) return;
  const auto bytes = static_cast<GLsizeiptr>((size_ - mappedFrom_) * elementBytes_);
  glBindBuffer(GL_COPY_WRITE_BUFFER, id());
  if (wasStandIn) {
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(mappedFrom_ * elementBytes_), bytes, memory_.data());
  } else {
    glFlushMappedBufferRange(GL_COPY_WRITE_BUFFER, 0, bytes);
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
  }
}

void StreamBuffer::grow(std::size_t count) {
  const std::size_t wanted =
      std::clamp(2 * (size_ + count), kSmallestStream / elementBytes_, kLargestStream / elementBytes_);
  const std::size_t capacity = std::max({wanted, count, capacity_});
  rewind();
  if (std::exchange(capacity_, capacity) == capacity || !device_->hasGl()) return;
  glBindBuffer(GL_COPY_WRITE_BUFFER, id());
  glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity_ * elementBytes_), nullptr, GL_STREAM_DRAW);
}

}  // namespace butai::gfx
