#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "butai/scene/character.hpp"

namespace butai {

/// Where a slot's picture comes from.
class SlotImageSource {
 public:
  virtual ~SlotImageSource() = default;
  /// The whole picture as its file is now, and empty while that is missing.
  [[nodiscard]] virtual Texture texture() = 0;
  /// Called before that is drawn.
  virtual void prepare(const Canvas& /*canvas*/) {}
};

/// The pictures that a game has given to one character, which it keeps on the puppet through reloads of either.
///
/// Their page numbers count down from the top of the range, and `gfx::findPage` reads those from the end of the list.
class SlotImages {
 public:
  /// `rig` is the puppet's, or null while its file is missing.
  SlotImages(Scene& scene, Puppet& puppet, std::shared_ptr<const TexturedRig> rig)
      : scene_(&scene), puppet_(&puppet), rig_(std::move(rig)) {}

  void set(std::string_view slot, std::shared_ptr<SlotImageSource> source, const SlotImageOptions& options);
  /// With no attachment, all of the slot's.
  void clear(std::string_view slot, std::string_view attachment);
  [[nodiscard]] LooseImage addLoose(const Asset<Texture>& texture);

  /// To be called once the puppet has another rig.
  void changeRig(std::shared_ptr<const TexturedRig> rig);
  /// To be called once the puppet has been restored to when it had those. Null stands for none.
  void takePicturesOf(const SlotImages* saved);
  /// Takes in reloaded pictures, and returns them after the rig's pages.
  [[nodiscard]] std::span<const Texture> pagesToDraw(const Canvas& canvas);

 private:
  struct Entry {
    std::shared_ptr<SlotImageSource> source = {};  ///< Null where the page is free.
    Texture texture = {};
    bool isLoose = false;
    std::string slot = {};
    SlotImageOptions options = {};
  };

  [[nodiscard]] std::uint32_t pageOf(const Entry& entry) const {
    return ~static_cast<std::uint32_t>(&entry - entries_.data());
  }
  [[nodiscard]] Entry& freeEntry();
  /// Gives the puppet an entry's picture, or takes it off if it has none.
  void apply(const Entry& entry);

  Scene* scene_;
  Puppet* puppet_;
  std::shared_ptr<const TexturedRig> rig_;
  std::vector<Entry> entries_;
  std::vector<Texture> pages_;  ///< Empty when it must be made again.
  Texture blank_;
};

}  // namespace butai
