#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "butai/core/error.hpp"
#include "butai/image/image.hpp"

namespace butai::gfx {

enum class GlKind : std::uint8_t { Texture, Framebuffer, Renderbuffer, Buffer, VertexArray, Sampler, Program };

/// OpenGL objects that wait for the device's thread to delete them. It may outlive the device.
struct Graveyard {
  std::mutex mutex;
  std::vector<std::pair<GlKind, unsigned>> objects;
};

/// Owns an OpenGL object, and may be dropped on any thread and at any time. Get one from `Device::create`.
class GlObject {
 public:
  GlObject() = default;
  GlObject(std::shared_ptr<Graveyard> graveyard, GlKind kind, unsigned id)
      : graveyard_(std::move(graveyard)), kind_(kind), id_(id) {}
  GlObject(GlObject&& other) noexcept = default;
  GlObject& operator=(GlObject&& other) noexcept;
  ~GlObject();

  [[nodiscard]] unsigned id() const { return graveyard_ ? id_ : 0; }
  [[nodiscard]] const Graveyard* graveyard() const { return graveyard_.get(); }

 private:
  std::shared_ptr<Graveyard> graveyard_;
  GlKind kind_ = GlKind::Texture;
  unsigned id_ = 0;
};

/// Storage that another thread makes. The rest belongs to that thread until `isSettled`.
struct TextureStorage {
  GlObject texture;
  bool hasLevels = false;
  bool isMade = false;
  std::atomic<bool> isSettled = false;
};

struct TextureData {
  IVec2 size{0, 0};
  Image waiting;  ///< Premultiplied pixels that are not all on the device yet.
  int uploadedRows = 0;
  IVec2 alphaSize{0, 0};
  std::vector<std::uint8_t> alpha;  ///< Samples that stay when the pixels have gone to the device.
  std::vector<std::pair<IVec2, Image>> patches;
  bool hasMipmaps = false;
  bool isFixedToOneLevel = false;
  std::shared_ptr<TextureStorage> ordered;
  GlObject object;
};

struct TargetData {
  GlObject framebuffer;
  GlObject depth;
  unsigned attachedDepth = 0;
  bool opaque = false;  ///< It was last cleared to an opaque colour, which no blend mode undoes.
};

/// A linked 2D program and the places of the uniforms that all of them have.
struct FlatProgram {
  GlObject object;
  int clipFromWorld = -1;
  int time = -1;
};

struct ShaderData {
  std::string source;
  std::string file;
  std::array<FlatProgram, 4> programs;  ///< For batches of up to 1, 2, 4 and 8 textures.
  std::optional<Error> error;
};

}  // namespace butai::gfx
