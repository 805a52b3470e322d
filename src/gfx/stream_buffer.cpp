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

void StreamBuffer::useStandIn(std::size_t first) {
  mappedFrom_ = first;
  memory_.resize(std::max(memory_.size(), (capacity_ - first) * elementBytes_));
  mapped_ = memory_.data();
}

void StreamBuffer::map(std::size_t first, GLbitfield overlap) {
  if (!device_->hasGl()) return useStandIn(first);
  mappedFrom_ = first;
  glBindBuffer(GL_COPY_WRITE_BUFFER, id());
  mapped_ = glMapBufferRange(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(first * elementBytes_),
                             static_cast<GLsizeiptr>((capacity_ - first) * elementBytes_),
                             GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT | overlap);
  if (mapped_ == nullptr) useStandIn(first);
}

/// A range that an earlier draw reads must not be mapped unsynchronised, so the driver is asked for new storage. That
/// costs it a whole buffer each time, so later pieces are copied in.
void StreamBuffer::mapWhole() {
  constexpr std::size_t kMostInAFrame = 4;
  wholeMaps_++ < kMostInAFrame ? map(0, GL_MAP_INVALIDATE_BUFFER_BIT) : useStandIn(0);
}

/// One call for all is quicker, unless a driver that copies would copy far more than was written.
void StreamBuffer::joinPieces() {
  Piece all = written_.front();
  std::size_t count = 0;
  for (const Piece piece : written_) {
    all = {std::min(all.first, piece.first), std::max(all.end, piece.end)};
    count += piece.end - piece.first;
  }
  if (all.end - all.first <= 4 * count) written_.assign(1, all);
}

void StreamBuffer::unmap() {
  if (mapped_ == nullptr) return;
  const bool wasStandIn = std::exchange(mapped_, nullptr) == memory_.data();
  if (device_->hasGl()) {
    if (written_.empty()) written_.push_back({mappedFrom_, size_});
    joinPieces();
    glBindBuffer(GL_COPY_WRITE_BUFFER, id());
    for (const Piece piece : written_) {
      const auto offset = static_cast<GLintptr>((piece.first - mappedFrom_) * elementBytes_);
      const auto bytes = static_cast<GLsizeiptr>((piece.end - piece.first) * elementBytes_);
      if (wasStandIn) {
        glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(piece.first * elementBytes_), bytes,
                        memory_.data() + offset);
      } else {
        glFlushMappedBufferRange(GL_COPY_WRITE_BUFFER, offset, bytes);
      }
    }
    if (!wasStandIn) glUnmapBuffer(GL_COPY_WRITE_BUFFER);
  }
  written_.clear();
}

void StreamBuffer::reserve(std::size_t least, std::size_t wanted) {
  const std::size_t capacity =
      std::max({std::clamp(wanted, kSmallestStream / elementBytes_, kLargestStream / elementBytes_), least, capacity_});
  rewind();
  if (std::exchange(capacity_, capacity) == capacity || !device_->hasGl()) return;
  glBindBuffer(GL_COPY_WRITE_BUFFER, id());
  glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity_ * elementBytes_), nullptr, GL_STREAM_DRAW);
}

}  // namespace butai::gfx
