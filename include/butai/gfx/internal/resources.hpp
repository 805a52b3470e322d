#pragma once

#include <map>

#include "butai/gfx/internal/device.hpp"
#include "butai/gfx/texture.hpp"
#include "butai/image/image.hpp"

/// What the copies of a Texture, a Target or a Shader share. Their resources are made on first use.
namespace butai::gfx {

struct TextureData {
  IVec2 size{0, 0};
  Image waiting;  ///< Premultiplied pixels that are not all on the device yet.
  Image kept;     ///< The pixels that are there, if the device can be lost.
  int uploadedRows = 0;
  IVec2 alphaSize{0, 0};
  std::vector<std::uint8_t> alpha;  ///< Samples that stay when the pixels have gone to the device.
  std::vector<std::pair<IVec2, Image>> patches;
  bool hasMipmaps = false;
  Resource resource;
};

struct TargetData {
  Resource framebuffer;
  Resource depth;
  std::weak_ptr<TargetData> depthOwner;  ///< Whose `depth` the framebuffer was made with.
  int stencilLevel = 0;                  ///< How many masks are open on `depth`.
  int ignoredMasks = 0;                  ///< How many of the outermost hide nothing for the moment.
  bool opaque = false;                   ///< It was last cleared to an opaque colour, which no blend mode undoes.
};

struct ShaderData {
  std::string source;
  std::string file;
  std::map<unsigned, Program> programs;  ///< By `ShaderVariant::features`.
  std::optional<Error> error;
};

/// The texture of a DrawBatch's page, or null. Numbers from the top of the range count back from the last page, so that
/// those of a game's own images stay when a rig gains a page.
[[nodiscard]] inline const Texture* findPage(std::span<const Texture> pages, std::uint32_t page) {
  if (page >= pages.size()) page += static_cast<std::uint32_t>(pages.size());
  return page < pages.size() ? &pages[page] : nullptr;
}

/// Takes a word or one other character off the source, and passes over comments. Empty at the end.
std::string_view takeGlslToken(std::string_view& source);

}  // namespace butai::gfx
