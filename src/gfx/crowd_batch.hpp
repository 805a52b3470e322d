#pragma once

#include <vector>

#include "gfx/pipeline.hpp"
#include "gfx/stream_buffer.hpp"

namespace butai::gfx {

using detail::PuppetCache;

/// Draws crowds while writing only their positions, which are a quarter of the bytes.
///
/// Each puppet has an allocation in the buffers, where it finds its UVs, colours and indices as it left them, in
/// whatever order puppets are drawn. Of a new revision, only what the list says has changed is sent. Allocations are
/// never freed one by one: when the buffers are full, a new generation begins, and those of older ones are void.
class CrowdBatch {
 public:
  CrowdBatch(DrawContext& context, Pipeline& pipeline);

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
  class RetainedBuffer {
   public:
    RetainedBuffer(DrawContext& context, ResourceKind kind)
        : context_(&context), buffer_(context.device->create(kind)) {}

    [[nodiscard]] const Resource& resource() const { return buffer_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    /// Drops the content.
    void allocate(std::size_t capacity);
    [[nodiscard]] Element* change(std::size_t first, std::size_t count);
    void send();

   private:
    DrawContext* context_;
    Resource buffer_;
    std::size_t capacity_ = 0;
    std::vector<Element> staging_;
    std::size_t first_ = 0;
    std::size_t staged_ = 0;
  };

  struct Counts {
    std::size_t vertices = 0, indices = 0;
  };

  void allocate(const DrawList& list, PuppetCache& cache);
  void beginGeneration(const PuppetCache& waiting);
  /// Gives the puppet's pages slots, and returns a hash of them; none if they do not all fit.
  std::optional<std::uint64_t> assignSlots(const DrawList& list, std::span<const Texture> pages);
  void rewriteStyles(const DrawList& list, std::span<const Texture> pages, Color tint, const PuppetCache& cache,
                     VertexRange range);
  void rewriteIndices(const DrawList& list, const PuppetCache& cache, std::uint32_t first);

  DrawContext* context_;
  Pipeline* pipeline_;
  StreamBuffer positions_;
  RetainedBuffer<VertexStyle> styles_;
  RetainedBuffer<std::uint32_t> indices_;
  Resource vertexArray_;
  const Texture white_;
  /// They stay from frame to frame, since the styles hold their numbers.
  TextureSlots slots_;
  unsigned usedSlots_ = 0;       ///< A bit for each that this frame has drawn with.
  bool slotsRestarted_ = false;  ///< In this frame.
  std::vector<Range> ranges_;    ///< Of indices, which the next flush draws.
  std::uint64_t generation_ = 0, frame_ = 1;
  Counts allocated_;            ///< In this generation.
  Counts drawn_, drawnBefore_;  ///< The allocations of the puppets of this frame, and of the last.
};

}  // namespace butai::gfx
