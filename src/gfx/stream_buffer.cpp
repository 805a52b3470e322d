#include "gfx/stream_buffer.hpp"

#include <algorithm>

namespace butai::gfx {
namespace {

constexpr std::size_t kSmallestStream = std::size_t{256} << 10;
/// Past this, a frame makes further draw calls rather than take more memory.
constexpr std::size_t kLargestStream = std::size_t{128} << 20;
/// Mapping from the start costs the driver a whole new buffer each time, so a frame's later pieces are staged.
constexpr std::size_t kMostWholeMaps = 4;

}  // namespace

StreamBuffer::StreamBuffer(Device& device, ResourceKind kind, std::size_t elementBytes)
    : device_(&device), buffer_(device.create(kind)), elementBytes_(elementBytes) {
  grow(0);
}

void StreamBuffer::open(std::size_t first) {
  openFrom_ = first;
  const Range rest{first * elementBytes_, (capacity_ - first) * elementBytes_};
  if (first > 0 || wholeMaps_++ < kMostWholeMaps) memory_ = device_->mapBuffer(buffer_, rest);
  if (memory_ != nullptr) return;
  staging_.resize(std::max(staging_.size(), rest.count));
  memory_ = staging_.data();
}

/// One call for all is quicker, unless a driver that copies would copy far more than was written.
void StreamBuffer::joinPieces() {
  std::size_t first = written_.front().first, end = 0, bytes = 0;
  for (const Range piece : written_) {
    first = std::min(first, piece.first);
    end = std::max(end, piece.first + piece.count);
    bytes += piece.count;
  }
  if (end - first <= 4 * bytes) written_.assign(1, {first, end - first});
}

void StreamBuffer::send() {
  if (memory_ == nullptr) return;
  if (written_.empty()) written_.push_back({0, (size_ - openFrom_) * elementBytes_});
  joinPieces();
  if (std::exchange(memory_, nullptr) != staging_.data()) {
    device_->unmapBuffer(buffer_, written_);
  } else {
    for (const auto [first, count] : written_) {
      device_->writeBuffer(buffer_, {(openFrom_ * elementBytes_) + first, count}, staging_.data() + first);
    }
  }
  written_.clear();
}

void StreamBuffer::reserve(std::size_t least, std::size_t wanted) {
  const std::size_t capacity =
      std::max({std::clamp(wanted, kSmallestStream / elementBytes_, kLargestStream / elementBytes_), least, capacity_});
  rewind();
  if (std::exchange(capacity_, capacity) == capacity) return;
  device_->allocateBuffer(buffer_, BufferUsage::Stream, capacity_ * elementBytes_, nullptr);
}

}  // namespace butai::gfx
