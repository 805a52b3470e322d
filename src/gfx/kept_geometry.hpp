#pragma once

#include <vector>

#include "gfx/pipeline.hpp"
#include "gfx/stream_buffer.hpp"

namespace butai::gfx {

/// Draws crowds while writing only their positions, which are a quarter of the bytes.
///
/// Puppets lie in the buffers in the order in which they are drawn, each in room to spare whose triangles have no
/// area. One that lands where it did in the last frame, with the same revision, tint and texture slots, finds its
/// UVs, colours and indices still there. Of a new revision, only what the list says has changed is sent.
class KeptGeometry {
 public:
  KeptGeometry(Device& device, Pipeline& pipeline, const DrawSettings& state);

  /// Whether a puppet can be drawn this way: in the plane, and in one draw call.
  [[nodiscard]] static bool accepts(const DrawList& list, std::span<const Texture> pages, const Affine3& transform);

  void beginFrame();
  void flush();
  void add(const DrawList& list, std::span<const Texture> pages, const Affine& transform, Color tint,
           PuppetCache& cache);

 private:
  /// A buffer that keeps its content. Changes to neighbouring elements go to the device together.
  template <class Element>
  class KeptBuffer {
   public:
    explicit KeptBuffer(Device& device) : device_(&device), buffer_(device.create(GlKind::Buffer)) {}

    [[nodiscard]] GLuint id() const { return buffer_.id(); }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    /// Drops the content.
    void allocate(std::size_t capacity);
    [[nodiscard]] Element* change(std::size_t first, std::size_t count);
    void send();

   private:
    Device* device_;
    GlObject buffer_;
    std::size_t capacity_ = 0;
    std::vector<Element> staging_;
    std::size_t first_ = 0;
    std::size_t staged_ = 0;
  };

  void makeRoom(const PuppetCache& cache);
  /// Gives the puppet's pages slots, and returns a hash of them; none if they do not all fit.
  std::optional<std::uint64_t> assignSlots(const DrawList& list, std::span<const Texture> pages);
  void rewriteSurfaces(const DrawList& list, std::span<const Texture> pages, Color tint, const PuppetCache& cache,
                       VertexRange range);
  void rewriteIndices(const DrawList& list, const PuppetCache& cache, std::uint32_t first);

  Device* device_;
  Pipeline* pipeline_;
  const DrawSettings* state_;
  StreamBuffer positions_;
  KeptBuffer<Surface> surfaces_;
  KeptBuffer<std::uint32_t> indices_;
  GlObject vertexArray_;
  const Texture white_;
  TextureSlots slots_;
  std::uint64_t frame_ = 2;
  std::size_t firstIndex_ = 0;
  std::size_t nextIndex_ = 0;
};

}  // namespace butai::gfx
