#include "butai/core/limits.hpp"
#include "butai/gfx/internal/device.hpp"

namespace butai::gfx {
namespace {

class NullDevice final : public Device {
 public:
  int largestSide() const override { return limits::kImageSide; }
  bool hasMultiDraw() const override { return true; }
  Resource create(ResourceKind kind) override { return adopt(kind, 0); }
  void deleteDropped() override {}
  void allocateBuffer(const Resource&, BufferUsage, std::size_t, const void*) override {}
  void writeBuffer(const Resource&, Range, const void*) override {}
  void* mapBuffer(const Resource&, Range) override { return nullptr; }
  void unmapBuffer(const Resource&, std::span<const Range>) override {}
  Resource makeVertexArray(std::span<const VertexAttribute>, const Resource&) override {
    return create(ResourceKind::VertexArray);
  }
  void allocateTexture(const Resource&, PixelFormat, IVec2, const void*) override {}
  void writeTexture(const Resource&, PixelFormat, IVec2, IVec2, const void*) override {}
  void makeMipmaps(const Resource&) override {}
  void bindTexture(unsigned, const Resource&, const Sampling&, bool) override {}
  Resource makeFramebuffer(const Resource&, const Resource&) override { return create(ResourceKind::Framebuffer); }
  void setTarget(const Resource&, IVec2) override {}
  void setStencil(const Stencil&) override {}
  void clearStencil() override {}
  void clearColor(Color, const std::optional<Rect>&) override {}
  void clearDepth() override {}
  void readPixels(IVec2, IVec2, Rgba8*) override {}
  void present(IVec2, const Rect&, Filter) override {}
  Result<Program> makeProgram(const ProgramSource&, std::string_view) override {
    return Program{create(ResourceKind::Program)};
  }
  void useProgram(const Program&, std::span<const Vec4>) override {}
  void setUniform(const UniformSlot&, const UniformSlot::Numbers&) override {}
  void draw(const RenderState&, const Resource&, std::span<const Range>, std::size_t) override {}
};

}  // namespace

std::unique_ptr<Device> makeNullDevice() { return std::make_unique<NullDevice>(); }

}  // namespace butai::gfx
