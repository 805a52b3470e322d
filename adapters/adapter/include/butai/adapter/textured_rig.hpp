#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "butai/adapter/batcher.hpp"
#include "butai/rig/rig.hpp"

namespace butai::adapter {

template <RenderDevice Device>
class Character;
template <RenderDevice Device>
class Crowd;

/// The contents of a rig's files. Nothing refers to them after loading.
struct RigFiles {
  ByteView skeleton = {};
  std::string_view atlas = {};
  std::vector<ByteView> pages = {};  ///< The image files, in the atlas's order.
};

/// A rig with its pages as textures. Copies and characters share them, and the last to go frees them.
/// Use it on the renderer's thread.
template <RenderDevice Device>
class TexturedRig {
 public:
  /// Reads a skeleton, its atlas and its pages from `options.files`, or else from the disk.
  [[nodiscard]] static Result<TexturedRig> load(Device device, std::string_view path, const RigOptions& options = {}) {
    return Rig::load(path, options).and_then([&](const Rig& rig) { return withPages(device, rig, options); });
  }

  /// The same from memory.
  [[nodiscard]] static Result<TexturedRig> fromMemory(Device device, const RigFiles& files, RigOptions options = {}) {
    const Result<Atlas> atlas = Atlas::parse(files.atlas, options.atlas.empty() ? "atlas" : options.atlas);
    if (!atlas) return failure(atlas.error());
    MemoryFiles images;
    for (std::size_t i = 0; i < files.pages.size() && i < atlas->pages.size(); ++i) {
      images.add(atlas->pages[i].path, Bytes(files.pages[i].begin(), files.pages[i].end()));
    }
    options.files = &images;
    return Rig::fromMemory(files.skeleton, files.atlas, options).and_then([&](const Rig& rig) {
      return withPages(device, rig, options);
    });
  }

  /// Adds textures to a rig that is loaded already, perhaps on another thread.
  [[nodiscard]] static Result<TexturedRig> withPages(Device device, const Rig& rig, const RigOptions& options = {}) {
    TexturedRig textured(std::make_shared<Shared>(std::move(device), rig));
    for (const AtlasPage& page : rig.pages()) {
      detail::PageSource source{page.path, std::nullopt, page.sampling,
                                options.premultiplied ? options.premultiplied : page.premultiplied};
      if (!page.path.empty()) {
        Result<Bytes> content = (options.files != nullptr ? *options.files : diskFiles()).read(page.path);
        if (content) {
          source.content = std::move(*content);
        } else if (!options.allowMissingRegions || content.error().code != ErrorCode::NotFound) {
          if (content.error().remedy.empty()) content.error().remedy = "it is a page of " + rig.atlasPath();
          return failure(content.error());
        }
      }
      if (const Result<> added = textured.add(std::move(source)); !added) return failure(added.error());
    }
    return textured.settleAlpha().map([&] { return textured; });
  }

  /// The names of its animations, skins and so on.
  [[nodiscard]] const Rig& rig() const { return shared_->rig; }

  /// What was odd about its files: the rig's own warnings, and each page whose alpha had to be guessed.
  [[nodiscard]] std::span<const Error> warnings() const { return shared_->warnings; }

  /// A page's premultiplied texture. It lasts until `setPremultiplied` or `addImage`.
  [[nodiscard]] const typename Device::Texture& texture(std::size_t page) const {
    restoreLostPages();
    return shared_->pages.at(page).light;
  }

  /// Whether the image files are taken to have their colour multiplied by alpha.
  [[nodiscard]] bool premultiplied() const {
    return std::ranges::all_of(std::span(shared_->pages).first(rig().pages().size()),
                               &detail::Page<Device>::wasPremultiplied);
  }

  /// Makes the textures again under the other reading, for all characters of this rig. A failure changes nothing.
  [[nodiscard]] Result<> setPremultiplied(bool premultiplied) const {
    std::vector<detail::Page<Device>> pages;
    for (std::size_t i = 0; i < rig().pages().size(); ++i) {
      detail::PageSource source = shared_->sources[i];
      source.premultiplied = premultiplied;
      Result<detail::Page<Device>> page = detail::Page<Device>::make(shared_->device, source, hasDark());
      if (!page) return failure(page.error());
      pages.push_back(std::move(*page));
    }
    std::ranges::move(pages, shared_->pages.begin());
    return {};
  }

  /// Adds an image file with straight alpha, and gives its number for `LooseImage::page`.
  [[nodiscard]] Result<std::uint32_t> addImage(ByteView file) const {
    return add({"image", Bytes(file.begin(), file.end()), Sampling(), false}).map([&] {
      return static_cast<std::uint32_t>(shared_->pages.size() - 1);
    });
  }

 private:
  friend class Character<Device>;
  friend class Crowd<Device>;

  struct Shared {
    Shared(Device ownDevice, Rig ownRig) : device(std::move(ownDevice)), rig(std::move(ownRig)) {}

    Device device;
    Rig rig;
    std::vector<Error> warnings;
    std::vector<detail::PageSource> sources;
    std::vector<detail::Page<Device>> pages;
    detail::Batcher<Device> batcher;  ///< For characters that are drawn alone.
  };

  explicit TexturedRig(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {}

  [[nodiscard]] bool hasDark() const { return std::ranges::any_of(rig().slots(), &SlotInfo::hasDark); }

  [[nodiscard]] Result<> add(detail::PageSource source) const {
    Result<detail::Page<Device>> page = detail::Page<Device>::make(shared_->device, source, hasDark());
    if (!page) return failure(page.error());
    shared_->pages.push_back(std::move(*page));
    shared_->sources.push_back(std::move(source));
    return {};
  }

  /// One that cannot be made stays lost, and drawing with it is refused.
  void restoreLostPages() const {
    for (std::size_t i = 0; i < shared_->pages.size(); ++i) {
      detail::Page<Device>& lost = shared_->pages[i];
      if (!lost.isLost()) continue;
      detail::PageSource& source = shared_->sources[i];
      source.premultiplied = lost.wasPremultiplied;
      if (auto page = detail::Page<Device>::make(shared_->device, source, hasDark())) lost = std::move(*page);
    }
  }

  /// A page whose own pixels tell nothing follows the others, which are known only once all are loaded.
  [[nodiscard]] Result<> settleAlpha() const {
    shared_->warnings.assign(rig().warnings().begin(), rig().warnings().end());
    std::vector<AlphaEvidence> evidence;
    for (const detail::Page<Device>& page : shared_->pages) evidence.push_back(page.evidence);
    const std::vector<PageAlpha> readings = resolvePageAlpha(rig().pages(), evidence);
    for (std::size_t i = 0; i < readings.size(); ++i) {
      const auto& [premultiplied, warning] = readings[i];
      if (warning) shared_->warnings.push_back(*warning);
      detail::PageSource& source = shared_->sources[i];
      if (source.premultiplied || premultiplied == shared_->pages[i].wasPremultiplied) continue;
      source.premultiplied = premultiplied;
      Result<detail::Page<Device>> page = detail::Page<Device>::make(shared_->device, source, hasDark());
      if (!page) return failure(page.error());
      shared_->pages[i] = std::move(*page);
    }
    return {};
  }

  std::shared_ptr<Shared> shared_;
};

}  // namespace butai::adapter
