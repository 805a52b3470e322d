#include "characters/slot_images.hpp"

#include <algorithm>
#include <utility>

#include "characters/character_system.hpp"

namespace butai {
namespace {

class TextureSource final : public SlotImageSource {
 public:
  explicit TextureSource(Asset<Texture> asset) : asset_(std::move(asset)) {}
  Texture texture() override { return asset_ ? *asset_ : Texture(); }

 private:
  Asset<Texture> asset_;
};

}  // namespace

SlotImages::Entry& SlotImages::freeEntry() {
  const auto unused = std::ranges::find_if(entries_, [](const Entry& entry) { return !entry.source; });
  return unused != entries_.end() ? *unused : entries_.emplace_back();
}

void SlotImages::apply(const Entry& entry) {
  pages_.clear();
  if (entry.isLoose || !rig_) return;
  const Result<std::size_t> slot = puppet_->rig().findSlot(entry.slot);
  if (!slot) {
    if (entry.source) scene_->warnOnce({&slot.error(), 1});
    return;
  }
  const SlotImageOptions& options = entry.options;
  // A rig's y is up.
  const ReplacementImage image = {pageOf(entry), entry.texture.size(), options.size,
                                  Affine::from({options.offset.x, -options.offset.y}, -options.rotation)};
  // Taken off first, so that a picture whose place is refused does not show in the last one's.
  const Slot target = puppet_->slot(*slot);
  target.replaceImage(std::nullopt, options.attachment);
  if (entry.texture) target.replaceImage(image, options.attachment);
}

void SlotImages::set(std::string_view slot, std::shared_ptr<SlotImageSource> source, const SlotImageOptions& options) {
  const auto known = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.source && !entry.isLoose && entry.slot == slot && entry.options.attachment == options.attachment;
  });
  Entry& entry = known != entries_.end() ? *known : freeEntry();
  entry.texture = source->texture();
  entry.source = std::move(source);
  entry.slot = slot;
  entry.options = options;
  apply(entry);
}

void SlotImages::clear(std::string_view slot, std::string_view attachment) {
  for (Entry& entry : entries_) {
    if (!entry.source || entry.isLoose || entry.slot != slot) continue;
    if (!attachment.empty() && entry.options.attachment != attachment) continue;
    entry.source = nullptr;
    entry.texture = {};
    apply(entry);
  }
}

LooseImage SlotImages::addLoose(const Asset<Texture>& texture) {
  const auto known = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.isLoose && texture && entry.texture == *texture; });
  Entry& entry = known != entries_.end() ? *known : freeEntry();
  if (!entry.source) {
    entry = {.source = std::make_shared<TextureSource>(texture), .isLoose = true};
    entry.texture = entry.source->texture();
    apply(entry);
  }
  return {pageOf(entry), entry.texture.size()};
}

void SlotImages::changeRig(std::shared_ptr<const TexturedRig> rig) {
  rig_ = std::move(rig);
  pages_.clear();
  for (const Entry& entry : entries_) {
    if (entry.source) apply(entry);
  }
}

void SlotImages::takePicturesOf(const SlotImages* saved) {
  pages_.clear();
  entries_.clear();
  if (saved != nullptr) entries_ = saved->entries_;
}

std::span<const Texture> SlotImages::pagesToDraw(const Canvas& canvas) {
  for (Entry& entry : entries_) {
    if (!entry.source) continue;
    if (Texture now = entry.source->texture(); now != entry.texture) {
      entry.texture = std::move(now);
      apply(entry);
    }
    entry.source->prepare(canvas);
  }
  if (!pages_.empty()) return pages_;
  if (rig_) pages_ = rig_->pages;
  for (std::size_t i = entries_.size(); i-- > 0;) {
    // An empty texture would draw white.
    if (!entries_[i].texture && !blank_) blank_ = Texture(Image::filled({1, 1}));
    pages_.push_back(entries_[i].texture ? entries_[i].texture : blank_);
  }
  return pages_;
}

SlotImages& Character::slotImages() {
  if (!shared_->images) {
    shared_ = CharacterSystem::unsharedFor(shared_->textured);
    shared_->images = std::make_unique<SlotImages>(scene(), puppet_, version_ > 0 ? shared_->textured : nullptr);
  }
  return *shared_->images;
}

void Character::setSlotImage(std::string_view slot, const AssetArg<Texture>& image, const SlotImageOptions& options) {
  if (alive()) slotImages().set(slot, std::make_shared<TextureSource>(image.get(scene().assets())), options);
}

void Character::clearSlotImage(std::string_view slot, std::string_view attachment) {
  if (shared_->images) shared_->images->clear(slot, attachment);
}

LooseImage Character::addImage(const AssetArg<Texture>& image) {
  return alive() ? slotImages().addLoose(image.get(scene().assets())) : LooseImage{};
}

}  // namespace butai
