// Slots: what they show, their colours and their shapes.

#include <algorithm>

#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

Slot slotOf(ButaiPuppet puppet, std::int32_t slot) { return puppetOf(puppet).slot(byIndex(slot)); }

bool isChannelFrom(std::int32_t red, std::int32_t property) { return property >= red && property < red + 4; }

double slotProperty(const Slot& slot, std::int32_t property) {
  if (isChannelFrom(BUTAI_SLOT_RED, property)) return channelOf(slot.color(), property - BUTAI_SLOT_RED);
  if (isChannelFrom(BUTAI_SLOT_TINT_RED, property)) return channelOf(slot.tint(), property - BUTAI_SLOT_TINT_RED);
  if (property == BUTAI_SLOT_ORDER) return static_cast<double>(slot.order());
  if (property == BUTAI_SLOT_ATTACHMENT) return attachmentOf(slot);
  if (property == BUTAI_SLOT_VISIBLE) return slot.visible();
  refuseValue("a ButaiSlotProperty", property);
}

const Slot& setSlotProperty(const Slot& slot, std::int32_t property, double value) {
  if (isChannelFrom(BUTAI_SLOT_RED, property))
    return slot.setColor(withChannel(slot.color(), property - BUTAI_SLOT_RED, value));
  if (isChannelFrom(BUTAI_SLOT_TINT_RED, property))
    return slot.setTint(withChannel(slot.tint(), property - BUTAI_SLOT_TINT_RED, value));
  if (property == BUTAI_SLOT_VISIBLE) return slot.setVisible(flagOf(value));
  refuseValue("a ButaiSlotProperty to set", property);
}

std::optional<LooseImage> looseImageOf(const ButaiImage* image) {
  if (image == nullptr) return std::nullopt;
  checkStructSize(image->size, sizeof *image, "the image");
  if (image->page < 0) refuseValue("an image's page", image->page);
  const auto [a, b, c, d, x, y] = image->placement;
  const bool placed = a != 0 || b != 0 || c != 0 || d != 0 || x != 0 || y != 0;
  return LooseImage{.page = static_cast<std::uint32_t>(image->page),
                    .size = {image->width, image->height},
                    .placement = placed ? Affine{a, b, c, d, x, y} : Affine{}};
}

}  // namespace

std::int32_t attachmentOf(const Slot& slot) {
  const std::optional<std::size_t> shown = slot.attachment();
  return shown ? static_cast<std::int32_t>(*shown) : -1;
}

extern "C" {

double butai_slot_get(ButaiPuppet puppet, int32_t slot, int32_t property) {
  return call([&] { return slotProperty(slotOf(puppet, slot), property); });
}

int32_t butai_slot_set(ButaiPuppet puppet, int32_t slot, int32_t property, double value) {
  return call([&] { setSlotProperty(slotOf(puppet, slot), property, value); });
}

int32_t butai_slot_set_attachment(ButaiPuppet puppet, int32_t slot, const char* key) {
  return call([&] { slotOf(puppet, slot).setAttachment(textOr(key)); });
}

int32_t butai_slot_set_image(ButaiPuppet puppet, int32_t slot, const ButaiImage* image) {
  return call([&] { slotOf(puppet, slot).setImage(looseImageOf(image)); });
}

int32_t butai_slot_replace_image(ButaiPuppet puppet, int32_t slot, const ButaiImage* image, const char* key) {
  return call([&] {
    std::optional<ReplacementImage> replacement;
    if (const std::optional<LooseImage> loose = looseImageOf(image))
      replacement = {.page = loose->page, .pixels = loose->size, .placement = loose->placement};
    slotOf(puppet, slot).replaceImage(replacement, textOr(key));
  });
}

int32_t butai_slot_point(ButaiPuppet puppet, int32_t slot, const char* key, float point[3]) {
  return call([&] {
    const std::span out = arrayOf(point, 3, "the point");
    const std::optional<PointPose> pose = slotOf(puppet, slot).point(textOr(key));
    if (pose)
      std::ranges::copy(std::initializer_list<float>{pose->position.x, pose->position.y, pose->rotation}, out.begin());
    return pose.has_value();
  });
}

int32_t butai_slot_vertices(ButaiPuppet puppet, int32_t slot, float* vertices, int32_t capacity) {
  return call([&] {
    std::vector<Vec2>& all = get<PuppetObject>(puppet).outline;
    slotOf(puppet, slot).vertices(all);
    const std::size_t written = std::min(all.size(), arrayOf(vertices, capacity, "the vertices").size());
    if (written > 0) std::memcpy(vertices, all.data(), written * sizeof(Vec2));
    return all.size();
  });
}
}

}  // namespace butai::capi
