#pragma once

#include <vector>

#include "gfx/pipeline.hpp"
#include "gfx/stream_buffer.hpp"

namespace butai::gfx {

/// Draws crowds while writing only their positions, which are a quarter of the bytes.
///
/// Each puppet has a home in the buffers, where it finds its UVs, colours and indices as it left them, in whatever
/// order puppets are drawn. Of a new revision, only what the list says has changed is sent. Homes are never freed one
/// by one: when the buffers are full, a new era begins in which each puppet that is drawn gets a new one.
class KeptGeometry {
 public:
  KeptGeometry(Device& device, Pipeline& pipeline, const DrawSettings& state);

  /// Whether a puppet can be drawn this way: in the plane, in one draw call, and for the first time in the frame.
  [[nodiscard]] bool accepts(const DrawList& list, std::span<const Texture> pages, const Affine3& transform,
                             const PuppetCache& cache) const;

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

  struct Counts {
    std::size_t vertices = 0, indices = 0;
  };

  void giveHome(const DrawList& list, PuppetCache& cache);
  void beginEra(const PuppetCache& waiting);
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
  /// They stay from frame to frame, since the surfaces hold their numbers.
  TextureSlots slots_;
  unsigned usedSlots_ = 0;       ///< A bit for each that this frame has drawn with.
  bool slotsRestarted_ = false;  ///< In this frame.
  IndexRanges ranges_;
  std::uint64_t era_ = 0, frame_ = 1;
  Counts taken_;                ///< By the homes of this era.
  Counts drawn_, drawnBefore_;  ///< The rooms of the puppets of this frame, and of the last.
};

}  // namespace butai::gfx
