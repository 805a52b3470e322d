#include "gfx/texel_textures.hpp"

#include <algorithm>

namespace butai::gfx {
namespace {

constexpr std::size_t kRow = TexelTexture::kRow;
constexpr std::size_t kFewestRows = 16;
/// 128 MB. Past this, a frame makes further draw calls rather than take more memory.
constexpr std::size_t kMostRows = 8192;
/// Few enough to stay in the processor's cache between being written and being sent.
constexpr std::size_t kStagedRows = 4;

std::size_t rowsFor(std::size_t texels) { return std::max<std::size_t>((texels + kRow - 1) / kRow, 1); }

}  // namespace

void TexelTexture::allocate(DrawContext& context, std::size_t wanted) {
  Device& device = *context.device;
  const std::size_t rows = std::min({std::max({rowsFor(wanted), capacity_ / kRow, kFewestRows}), kMostRows,
                                     static_cast<std::size_t>(device.largestSide())});
  if (!device.owns(texture_)) texture_ = device.create(ResourceKind::Texture);
  device.allocateTexture(texture_, PixelFormat::Rgba32U, {kRow, rows}, nullptr);
  capacity_ = rows * kRow;
}

void TexelTexture::write(DrawContext& context, std::size_t address, std::span<const Texel> texels) const {
  const std::size_t first = address / kRow, rows = texels.size() / kRow, rest = texels.size() % kRow;
  Device& device = *context.device;
  if (rows > 0) device.writeTexture(texture_, PixelFormat::Rgba32U, {0, first}, {kRow, rows}, texels.data());
  if (rest > 0) device.writeTexture(texture_, PixelFormat::Rgba32U, {0, first + rows}, {rest, 1}, &texels[rows * kRow]);
  context.stats.bufferBytes += texels.size_bytes();
}

void TexelStream::makeStagingRoom(std::size_t count) {
  const std::size_t whole = staged_ / kRow * kRow;
  if (whole > 0) {
    textures_[current_].write(*context_, sent_, std::span(staging_).first(whole));
    sent_ += whole;
    staged_ -= whole;
    std::copy_n(staging_.data() + whole, staged_, staging_.data());
  }
  if (kRow + count > staging_.size()) staging_.resize(std::max(2 * (kRow + count), (kStagedRows + 1) * kRow));
}

const Resource& TexelStream::send() {
  const TexelTexture& texture = textures_[current_];
  texture.write(*context_, std::exchange(sent_, 0), std::span(staging_).first(std::exchange(staged_, 0)));
  return texture.resource();
}

std::optional<std::uint32_t> MeshTexture::find(const rig::PackedMeshes& meshes) {
  const auto entry = std::ranges::lower_bound(entries_, meshes.serial, {}, &Entry::serial);
  if (entry == entries_.end() || entry->serial != meshes.serial) return std::nullopt;
  entry->lastFrame = frame_;
  return entry->address;
}

bool MeshTexture::hasRoomFor(const rig::PackedMeshes& meshes) const {
  return size_ + (rowsFor(meshes.texels.size()) * kRow) <= texture_.capacity();
}

std::uint32_t MeshTexture::add(const rig::PackedMeshes& meshes) {
  const auto room = static_cast<std::uint32_t>(rowsFor(meshes.texels.size()) * kRow);
  if (!hasRoomFor(meshes)) {
    std::size_t inUse = room;
    for (const Entry& entry : entries_) inUse += entry.lastFrame + 1 >= frame_ ? entry.room : 0;
    texture_.allocate(*context_, 2 * inUse);
    entries_.clear();
    size_ = 0;
  }
  const auto address = static_cast<std::uint32_t>(std::exchange(size_, size_ + room));
  texture_.write(*context_, address, meshes.texels);
  entries_.insert(std::ranges::lower_bound(entries_, meshes.serial, {}, &Entry::serial),
                  {meshes.serial, frame_, address, room});
  return address;
}

}  // namespace butai::gfx
