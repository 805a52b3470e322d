#include "gfx/skinned_batch.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "gfx/vertex_styler.hpp"

namespace butai::gfx {
namespace {

constexpr std::uint32_t kChunkQuads = rig::kGroupSize;
constexpr std::uint32_t kLooseChunk = 1U << 30, kPlainChunk = 2U << 30;
constexpr int kFirstQuadShift = 5, kLastQuadShift = 10, kGroupShift = 15;
constexpr std::size_t kHeaderTexels = 3, kPlainQuadTexels = 8;
constexpr std::size_t kMostPlainQuads = 1024;

static_assert(std::endian::native == std::endian::little, "the shader takes a colour's bytes from a word");
static_assert(rig::PackedPose::kAdditive == kAdditiveBit << 24);

std::uint32_t rangeOf(unsigned slot, std::uint32_t first, std::uint32_t end) {
  return slot | (first << kFirstQuadShift) | ((end - 1) << kLastQuadShift);
}

Texel texelOf(Vec3 point, std::uint32_t word) {
  return {std::bit_cast<std::uint32_t>(point.x), std::bit_cast<std::uint32_t>(point.y),
          std::bit_cast<std::uint32_t>(point.z), word};
}

Resource quadIndices(Device& device) {
  std::array<std::uint32_t, std::size_t{6} * kChunkQuads> indices = {};
  constexpr std::array<std::uint32_t, 6> kCorners = {0, 1, 2, 2, 3, 0};
  for (std::uint32_t i = 0; i < indices.size(); ++i) indices[i] = (i / 6 * 4) + kCorners[i % 6];
  Resource buffer = device.create(ResourceKind::IndexBuffer);
  device.allocateBuffer(buffer, BufferUsage::Static, sizeof indices, indices.data());
  return buffer;
}

}  // namespace

SkinnedBatch::SkinnedBatch(DrawContext& context, Pipeline& pipeline)
    : context_(&context),
      pipeline_(&pipeline),
      indices_(quadIndices(*context.device)),
      vertexArray_(context.device->makeVertexArray({}, indices_)),
      meshes_(context),
      frame_(context) {}

void SkinnedBatch::beginFrame() {
  flush();
  frame_.takeFirstTexture();
  meshes_.beginFrame();
}

void SkinnedBatch::draw() {
  const std::size_t firstChunk = frame_.size();
  for (std::span<const Texel> left = std::span(chunks_).first(chunkCount_); !left.empty();) {
    const std::size_t count = std::min(left.size(), TexelTexture::kRow);
    std::copy_n(left.begin(), count, frame_.append(count));
    left = left.subspan(count);
  }
  const ChunkSource source = {vertexArray_, std::size_t{6} * kChunkQuads, frame_.send(), meshes_.resource()};
  for (std::size_t i = 0; i < calls_.size(); ++i) {
    const Call& call = calls_[i];
    const std::size_t end = i + 1 < calls_.size() ? calls_[i + 1].firstChunk : chunkCount_;
    pipeline_->drawChunks(source, {firstChunk + call.firstChunk, end - call.firstChunk}, call.slots, call.blend);
  }
  if (!calls_.empty()) coverage.flush(*context_);
  chunkCount_ = 0;
  calls_.clear();
  extendsChunk_ = false;
  ++serial_;
}

void SkinnedBatch::makeRoom(std::size_t texels) {
  if (fits(texels)) return;
  const std::size_t wanted = 2 * (frame_.size() + chunkCount_ + texels);
  if (!empty()) draw();
  frame_.grow(wanted);
}

inline unsigned SkinnedBatch::slotFor(const Texture& texture, Blend blend) {
  if (!calls_.empty() && calls_.back().blend == blend && pipeline_->mayOverlap(blend)) {
    if (const unsigned slot = calls_.back().slots.slotOf(texture); slot != TextureSlots::kFull) return slot;
  }
  extendsChunk_ = false;
  return calls_.emplace_back(Call{chunkCount_, blend, {}}).slots.slotOf(texture);
}

inline Texel* SkinnedBatch::appendChunks(std::size_t count) {
  if (chunkCount_ + count > chunks_.size()) chunks_.resize(2 * (chunkCount_ + count));
  return chunks_.data() + std::exchange(chunkCount_, chunkCount_ + count);
}

inline std::uint32_t SkinnedBatch::sendParts(const rig::PackedPose& pose) {
  SentParts& sent = sentParts_[pose.partsHash % sentParts_.size()];
  if (sent.batch != serial_ || sent.hash != pose.partsHash) {
    sent = {pose.partsHash, serial_, static_cast<std::uint32_t>(frame_.size())};
    std::ranges::copy(pose.parts, frame_.append(pose.parts.size()));
  }
  return sent.address;
}

void SkinnedBatch::sendRecord(PackedPuppet& puppet, std::size_t chunks) {
  const rig::PackedPose& pose = puppet.pose;
  std::optional<std::uint32_t> meshes = meshes_.find(*pose.meshes);
  if (!meshes) {
    if (!meshes_.hasRoomFor(*pose.meshes)) flush();
    meshes = meshes_.add(*pose.meshes);
  }
  makeRoom(pose.parts.size() + kHeaderTexels + pose.record.size() + chunks);
  puppet.sentIn = serial_;
  puppet.parts = sendParts(pose);
  puppet.record = static_cast<std::uint32_t>(frame_.size() + kHeaderTexels);
  Texel* const out = frame_.append(kHeaderTexels + pose.record.size());
  const Affine3& toWorld = puppet.transform;
  out[0] = texelOf(toWorld.x, std::bit_cast<std::uint32_t>(VertexStyler(puppet.tint, 0, Blend::Normal).tint()));
  out[1] = texelOf(toWorld.y, *meshes);
  out[2] = texelOf(toWorld.origin, 0);
  std::memcpy(out + kHeaderTexels, pose.record.data(), pose.record.size_bytes());
  if (coverage.area == nullptr) return;
  const Rect box = puppet.puppet.looseBounds();
  for (const float x : {box.x, box.high().x}) {
    for (const float y : {box.y, box.high().y}) coverage.measured(toWorld * Vec3(x, y, 0));
  }
}

inline void SkinnedBatch::addRun(PackedPuppet& puppet, const rig::PackedRun& run) {
  const Texture* const page = findPage(puppet.pages, run.page);
  if (page == nullptr) {
    puppet.lacksPage = true;
    return;
  }
  const unsigned slot = slotFor(*page, run.blend);
  const std::uint32_t record = puppet.record, parts = puppet.parts;
  // Those of a loose run begin with its first quad, and the others are the pose's groups.
  const std::uint32_t first = run.loose ? 0 : run.first, last = first + run.quads - 1;
  const std::uint32_t firstGroup = first / kChunkQuads, count = (last / kChunkQuads) + 1 - firstGroup;
  const std::uint32_t whole = rangeOf(slot, 0, kChunkQuads);
  Texel* const chunks = appendChunks(count);
  if (run.loose) {
    const std::uint32_t part = record + run.first;
    for (std::uint32_t i = 0; i < count; ++i)
      chunks[i] = {record | kLooseChunk, part, part + 1 + (4 * kChunkQuads * i), whole};
  } else {
    const rig::QuadGroup* const groups = puppet.pose.groups + firstGroup;
    for (std::uint32_t i = 0; i < count; ++i)
      chunks[i] = {record, groups[i].starts, parts + groups[i].before, whole | ((firstGroup + i) << kGroupShift)};
  }
  // Written whole, since reading them back would wait for the cache.
  const std::uint32_t from = first % kChunkQuads;
  chunks[0][3] = rangeOf(slot, from, kChunkQuads) | (firstGroup << kGroupShift);
  chunks[count - 1][3] =
      rangeOf(slot, count == 1 ? from : 0, (last % kChunkQuads) + 1) | (last / kChunkQuads << kGroupShift);
  context_->stats.triangles += run.triangles;
}

void SkinnedBatch::addPuppet(PackedPuppet& puppet, std::span<const rig::PackedRun> runs) {
  std::size_t chunks = 0;
  for (const rig::PackedRun& run : runs) chunks += run.quads > 0 ? (run.quads / kChunkQuads) + 2 : 0;
  if (chunks == 0) return;
  if (puppet.sentIn != serial_ || !fits(chunks)) sendRecord(puppet, chunks);
  for (const rig::PackedRun& run : runs) {
    if (run.quads > 0) addRun(puppet, run);
  }
  extendsChunk_ = false;
  plainRoom_ = kMostPlainQuads;
}

inline SkinnedBatch::PlainRoom SkinnedBatch::reservePlain(const Paint& paint, std::size_t quads) {
  makeRoom((quads * kPlainQuadTexels) + (quads / kChunkQuads) + 1);
  const unsigned slot = slotFor(paint.texture != nullptr ? *paint.texture : white_,
                                paint.blend == Blend::Additive ? Blend::Normal : paint.blend);
  plainRoom_ -= quads;
  auto address = static_cast<std::uint32_t>(frame_.size());
  for (auto left = static_cast<std::uint32_t>(quads); left > 0;) {
    std::uint32_t held = extendsChunk_ ? (chunks_[chunkCount_ - 1][3] >> kLastQuadShift) + 1 : kChunkQuads;
    if (held == kChunkQuads) {
      *appendChunks(1) = {kPlainChunk, 0, address, 0};
      held = 0;
    }
    const std::uint32_t taken = std::min(left, kChunkQuads - held);
    chunks_[chunkCount_ - 1][3] = rangeOf(0, 0, held + taken);
    extendsChunk_ = true;
    address += taken * std::uint32_t{kPlainQuadTexels};
    left -= taken;
  }
  return {frame_.append(quads * kPlainQuadTexels), slot};
}

inline void SkinnedBatch::writeCorner(Texel*& out, Vec3 position, Vec2 uv, Rgba8 color, Rgba8 dark) {
  *out++ = texelOf(coverage.measured(position), std::bit_cast<std::uint32_t>(color));
  *out++ = {std::bit_cast<std::uint32_t>(uv.x), std::bit_cast<std::uint32_t>(uv.y), std::bit_cast<std::uint32_t>(dark),
            0};
}

inline void SkinnedBatch::writeQuad(Texel*& out, Vec3 corner, Vec3 across, Vec3 down, const Rect& uv, Rgba8 color,
                                    Rgba8 dark) {
  const Vec2 high = uv.high();
  writeCorner(out, corner, {uv.x, uv.y}, color, dark);
  writeCorner(out, corner + across, {high.x, uv.y}, color, dark);
  writeCorner(out, corner + across + down, high, color, dark);
  writeCorner(out, corner + down, {uv.x, high.y}, color, dark);
  context_->stats.triangles += 2;
}

void SkinnedBatch::addRect(const Paint& paint, const Affine3& transform, const Rect& area, const Rect& uv) {
  auto [out, slot] = reservePlain(paint, 1);
  const VertexStyler styler(paint.tint, slot, paint.blend);
  writeQuad(out, transform.origin + transform.x * area.x + transform.y * area.y, transform.x * area.width,
            transform.y * area.height, uv, styler.tint(), styler.dark(paint.dark));
}

void SkinnedBatch::addQuads(const Paint& paint, const Affine3& transform, std::span<const Quad> quads) {
  if (quads.empty()) return;
  auto [out, slot] = reservePlain(paint, quads.size());
  const VertexStyler styler(paint.tint, slot, paint.blend);
  for (const Quad& quad : quads) {
    writeQuad(out, transform * quad.corner, transform.direction(quad.across), transform.direction(quad.down), quad.uv,
              styler.color(quad.color), styler.dark(paint.dark));
  }
}

void SkinnedBatch::addTriangles(const Paint& paint, const Affine3& transform, std::span<const Vertex> vertices,
                                std::span<const std::uint32_t> indices) {
  const std::size_t triangles = indices.size() / 3;
  if (vertices.empty() || triangles == 0) return;
  auto [out, slot] = reservePlain(paint, triangles);
  const VertexStyler styler(paint.tint, slot, paint.blend);
  for (std::size_t corner = 0; corner < 4 * triangles; ++corner) {
    const std::size_t index = indices[(corner / 4 * 3) + (corner % 4 % 3)];
    const Vertex& vertex = vertices[std::min(index, vertices.size() - 1)];
    writeCorner(out, transform.origin + transform.x * vertex.position.x + transform.y * vertex.position.y, vertex.uv,
                styler.color(vertex.color), styler.dark(paint.dark));
  }
  context_->stats.triangles += triangles;
}

}  // namespace butai::gfx
