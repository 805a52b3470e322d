// What a rig holds: its lists, and their numbers and texts.

#include <algorithm>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

static_assert(static_cast<int>(Blend::Screen) == BUTAI_BLEND_SCREEN);
static_assert(static_cast<int>(Filter::Linear) == BUTAI_FILTER_LINEAR);
static_assert(static_cast<int>(ConstraintKind::Slider) == BUTAI_CONSTRAINT_SLIDER);
static_assert(static_cast<int>(AttachmentKind::Clipping) == BUTAI_ATTACHMENT_CLIPPING);

/// One list's names, whatever the type of its items.
struct NameList {
  template <class Item>
  NameList(std::span<const Item> all, std::string_view itemKind)
      : kind(itemKind), items(all.data()), count(all.size()), nameIn([](const void* first, std::size_t i) {
          const Item& item = static_cast<const Item*>(first)[i];
          if constexpr (std::is_same_v<Item, std::string>) {
            return &item;
          } else {
            return &item.name;
          }
        }) {}

  const std::string& operator[](std::size_t index) const { return *nameIn(items, index); }

  std::string_view kind;
  const void* items;
  std::size_t count;
  const std::string* (*nameIn)(const void*, std::size_t);
};

NameList listOf(ButaiRig id, std::int32_t list) {
  const RigObject& object = get<RigObject>(id);
  const Rig& rig = object.rig;
  switch (list) {
    case BUTAI_ANIMATIONS:
      return {rig.animations(), "animation"};
    case BUTAI_SKINS:
      return {rig.skins(), "skin"};
    case BUTAI_BONES:
      return {rig.bones(), "bone"};
    case BUTAI_SLOTS:
      return {rig.slots(), "slot"};
    case BUTAI_CONSTRAINTS:
      return {rig.constraints(), "constraint"};
    case BUTAI_ATTACHMENTS:
      return {rig.attachments(), "attachment"};
    case BUTAI_EVENTS:
      return {rig.events(), "event"};
    case BUTAI_PAGES:
      return {rig.pages(), "page"};
    case BUTAI_WARNINGS:
      return {std::span(object.warnings), "warning"};
    default:
      refuseValue("a ButaiList", list);
  }
}

std::size_t findName(const Rig& rig, const NameList& list, std::string_view name) {
  for (std::size_t i = 0; i < list.count; ++i) {
    if (list[i] == name) return i;
  }
  std::vector<std::string_view> names(list.count);
  for (std::size_t i = 0; i < list.count; ++i) names[i] = list[i];
  Error error = unknownName(list.kind, name, names);
  error.file = rig.path();
  throw Failure(std::move(error));
}

/// The item of each of a rig's lists at one index.
struct Items {
  template <class Item>
  const Item& of(std::span<const Item> list, std::string_view kind) const {
    return list[indexIn(list.size(), index, kind)];
  }
  [[nodiscard]] const AnimationInfo& animation() const { return of(rig.animations(), "animation"); }
  [[nodiscard]] const BoneInfo& bone() const { return of(rig.bones(), "bone"); }
  [[nodiscard]] const SlotInfo& slot() const { return of(rig.slots(), "slot"); }
  [[nodiscard]] const ConstraintInfo& constraint() const { return of(rig.constraints(), "constraint"); }
  [[nodiscard]] const AttachmentInfo& attachment() const { return of(rig.attachments(), "attachment"); }
  [[nodiscard]] const EventInfo& event() const { return of(rig.events(), "event"); }
  [[nodiscard]] const AtlasPage& page() const { return of(rig.pages(), "page"); }

  const Rig& rig;
  std::int32_t index;
};

template <class T>
double asNumber(T value) {
  return static_cast<int>(value);
}

template <class T>
double asNumber(const std::optional<T>& value) {
  return value ? asNumber(*value) : -1;
}

double eventKeyCount(const Items& items) {
  const std::size_t animation = indexIn(items.rig.animations().size(), items.index, "animation");
  return asNumber(rig::DirectAccess(Puppet(items.rig)).eventKeyCount(animation));
}

double numberAbout(const Items& items, std::int32_t info) {
  switch (info) {
    case BUTAI_INFO_RIG_BINARY:
      return asNumber(items.rig.binary());
    case BUTAI_INFO_RIG_PORTABLE:
      return asNumber(items.rig.portable());
    case BUTAI_INFO_ANIMATION_DURATION:
      return items.animation().duration;
    case BUTAI_INFO_ANIMATION_EVENT_KEYS:
      return eventKeyCount(items);
    case BUTAI_INFO_BONE_PARENT:
      return asNumber(items.bone().parent);
    case BUTAI_INFO_BONE_LENGTH:
      return items.bone().length;
    case BUTAI_INFO_SLOT_BONE:
      return asNumber(items.slot().bone);
    case BUTAI_INFO_SLOT_BLEND:
      return asNumber(items.slot().blend);
    case BUTAI_INFO_SLOT_HAS_DARK:
      return asNumber(items.slot().hasDark);
    case BUTAI_INFO_CONSTRAINT_KIND:
      return asNumber(items.constraint().kind);
    case BUTAI_INFO_ATTACHMENT_KIND:
      return asNumber(items.attachment().kind);
    case BUTAI_INFO_ATTACHMENT_SKIN:
      return asNumber(items.attachment().skin);
    case BUTAI_INFO_ATTACHMENT_SLOT:
      return asNumber(items.attachment().slot);
    case BUTAI_INFO_ATTACHMENT_VERTICES:
      return asNumber(items.attachment().vertexCount);
    case BUTAI_INFO_EVENT_INT:
      return items.event().intValue;
    case BUTAI_INFO_EVENT_FLOAT:
      return items.event().floatValue;
    case BUTAI_INFO_EVENT_VOLUME:
      return items.event().volume;
    case BUTAI_INFO_EVENT_BALANCE:
      return items.event().balance;
    case BUTAI_INFO_PAGE_WIDTH:
      return items.page().size.x;
    case BUTAI_INFO_PAGE_HEIGHT:
      return items.page().size.y;
    case BUTAI_INFO_PAGE_PREMULTIPLIED:
      return asNumber(items.page().premultiplied);
    case BUTAI_INFO_PAGE_MINIFY:
      return asNumber(items.page().sampling.minify);
    case BUTAI_INFO_PAGE_MAGNIFY:
      return asNumber(items.page().sampling.magnify);
    case BUTAI_INFO_PAGE_MIPMAPS:
      return asNumber(items.page().sampling.mipmaps);
    case BUTAI_INFO_PAGE_REPEAT_X:
      return asNumber(items.page().sampling.repeatX);
    case BUTAI_INFO_PAGE_REPEAT_Y:
      return asNumber(items.page().sampling.repeatY);
    default:
      refuseValue("a ButaiInfo", info);
  }
}

const std::string& textAbout(const Items& items, std::int32_t text) {
  switch (text) {
    case BUTAI_TEXT_RIG_VERSION:
      return items.rig.version();
    case BUTAI_TEXT_RIG_PATH:
      return items.rig.path();
    case BUTAI_TEXT_RIG_ATLAS_PATH:
      return items.rig.atlasPath();
    case BUTAI_TEXT_ATTACHMENT_KEY:
      return items.attachment().key;
    case BUTAI_TEXT_EVENT_STRING:
      return items.event().stringValue;
    case BUTAI_TEXT_EVENT_AUDIO:
      return items.event().audio;
    case BUTAI_TEXT_PAGE_PATH:
      return items.page().path;
    default:
      refuseValue("a ButaiText", text);
  }
}

}  // namespace

extern "C" {

int32_t butai_rig_count(ButaiRig rig, int32_t list) {
  return call([&] { return listOf(rig, list).count; });
}

const char* butai_rig_name(ButaiRig rig, int32_t list, int32_t index) {
  return call([&] {
    const NameList names = listOf(rig, list);
    return names[indexIn(names.count, index, names.kind)].c_str();
  });
}

int32_t butai_rig_find(ButaiRig rig, int32_t list, const char* name) {
  return call([&] {
    const NameList names = listOf(rig, list);
    return findName(rigOf(rig), names, requiredText(name, "a name"));
  });
}

double butai_rig_info(ButaiRig rig, int32_t info, int32_t index) {
  return call([&] { return numberAbout({rigOf(rig), index}, info); });
}

const char* butai_rig_text(ButaiRig rig, int32_t text, int32_t index) {
  return call([&] { return textAbout({rigOf(rig), index}, text).c_str(); });
}
}

}  // namespace butai::capi
