#include "butai/rig/rig.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "rig/compile/compiled.hpp"
#include "rig/data/lookup.hpp"

namespace butai {
namespace {

template <class Info, class Find>
Result<std::size_t> findIn(const rig::RigData& data, std::string_view kind, const std::vector<Info>& known,
                           const NameOrIndex& wanted, const Find& placeOf) {
  Error error;
  if (wanted.index) {
    if (*wanted.index < known.size()) return *wanted.index;
    error = {.code = ErrorCode::UnknownName,
             .cause = fmt::format("no {} number {}: there are {}", kind, static_cast<std::ptrdiff_t>(*wanted.index),
                                  known.size())};
  } else {
    if (const std::int32_t place = placeOf(wanted.name); place != rig::kNone) return place;
    error = rig::unknownNameAmong(kind, wanted.name, known);
  }
  error.file = data.path;
  return failure(std::move(error));
}

auto lookUpIn(const rig::NameIndex& names) {
  return [&names](std::string_view name) { return names.find(name); };
}

}  // namespace

const std::string& Rig::path() const { return data_->path; }
const std::string& Rig::atlasPath() const { return data_->atlasPath; }
const std::string& Rig::version() const { return data_->versionText; }
bool Rig::binary() const { return data_->binary; }
bool Rig::portable() const { return data_->portable; }
std::span<const Error> Rig::warnings() const { return data_->warnings; }

std::span<const AtlasPage> Rig::pages() const { return data_->pages; }
std::span<const AnimationInfo> Rig::animations() const { return data_->animationInfos; }
std::span<const SkinInfo> Rig::skins() const { return data_->skinInfos; }
std::span<const BoneInfo> Rig::bones() const { return data_->boneInfos; }
std::span<const SlotInfo> Rig::slots() const { return data_->slotInfos; }
std::span<const ConstraintInfo> Rig::constraints() const { return data_->constraintInfos; }
std::span<const AttachmentInfo> Rig::attachments() const { return data_->attachmentInfos; }
std::span<const EventInfo> Rig::events() const { return data_->eventInfos; }

Result<std::size_t> Rig::findAnimation(NameOrIndex animation) const {
  return findIn(*data_, "animation", data_->animationInfos, animation, lookUpIn(data_->animationNames));
}

Result<std::size_t> Rig::findSkin(NameOrIndex skin) const {
  return findIn(*data_, "skin", data_->skinInfos, skin, lookUpIn(data_->skinNames));
}

Result<std::size_t> Rig::findBone(NameOrIndex bone) const {
  return findIn(*data_, "bone", data_->boneInfos, bone, lookUpIn(data_->boneNames));
}

Result<std::size_t> Rig::findSlot(NameOrIndex slot) const {
  return findIn(*data_, "slot", data_->slotInfos, slot, lookUpIn(data_->slotNames));
}

Result<std::size_t> Rig::findConstraint(NameOrIndex constraint) const {
  return findIn(*data_, "constraint", data_->constraintInfos, constraint, [this](std::string_view name) {
    const auto found = std::ranges::find(data_->constraintInfos, name, &ConstraintInfo::name);
    return found == data_->constraintInfos.end() ? rig::kNone
                                                 : static_cast<std::int32_t>(found - data_->constraintInfos.begin());
  });
}

void Rig::prepare() const {
  for (std::size_t animation = 0; animation < data_->animations.size(); ++animation) prepare(animation);
}

void Rig::prepare(NameOrIndex animation) const {
  const Result<std::size_t> index = findAnimation(animation);
  if (!index) return data_->reportMisuse(index.error());
  std::ignore = data_->compiled->binding(*data_->compiled->skinSet({})->program, *index);
}

}  // namespace butai
