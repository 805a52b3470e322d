// A puppet's life, frame, properties and skins.

#include <algorithm>
#include <array>

#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

static_assert(static_cast<int>(PhysicsMode::Reset) == BUTAI_PHYSICS_RESET);

constexpr std::array kChannels = {&Color::r, &Color::g, &Color::b, &Color::a};

double puppetProperty(const PuppetObject& object, std::int32_t property) {
  const Puppet& puppet = object.puppet;
  switch (property) {
    case BUTAI_PUPPET_X:
      return puppet.position().x;
    case BUTAI_PUPPET_Y:
      return puppet.position().y;
    case BUTAI_PUPPET_SCALE_X:
      return puppet.scale().x;
    case BUTAI_PUPPET_SCALE_Y:
      return puppet.scale().y;
    case BUTAI_PUPPET_Y_DOWN:
      return puppet.yDown();
    case BUTAI_PUPPET_RED:
    case BUTAI_PUPPET_GREEN:
    case BUTAI_PUPPET_BLUE:
    case BUTAI_PUPPET_ALPHA:
      return channelOf(puppet.color(), property - BUTAI_PUPPET_RED);
    case BUTAI_PUPPET_TIME_SCALE:
      return puppet.timeScale();
    case BUTAI_PUPPET_DEFAULT_MIX:
      return object.direct.defaultMix();
    case BUTAI_PUPPET_PHYSICS_MODE:
      return static_cast<int>(object.direct.physicsMode());
    case BUTAI_PUPPET_SKIN_ON_UPDATE:
      return object.direct.skinningOnUpdate();
    case BUTAI_PUPPET_ROOT_MOTION_X:
      return puppet.rootMotion().x;
    case BUTAI_PUPPET_ROOT_MOTION_Y:
      return puppet.rootMotion().y;
    default:
      refuseValue("a ButaiPuppetProperty", property);
  }
}

void setPuppetProperty(Puppet& puppet, std::int32_t property, double value) {
  switch (property) {
    case BUTAI_PUPPET_X:
      return puppet.setPosition({value, puppet.position().y});
    case BUTAI_PUPPET_Y:
      return puppet.setPosition({puppet.position().x, value});
    case BUTAI_PUPPET_SCALE_X:
      return puppet.setScale({value, puppet.scale().y});
    case BUTAI_PUPPET_SCALE_Y:
      return puppet.setScale({puppet.scale().x, value});
    case BUTAI_PUPPET_Y_DOWN:
      return puppet.setYDown(flagOf(value));
    case BUTAI_PUPPET_RED:
    case BUTAI_PUPPET_GREEN:
    case BUTAI_PUPPET_BLUE:
    case BUTAI_PUPPET_ALPHA:
      return puppet.setColor(withChannel(puppet.color(), property - BUTAI_PUPPET_RED, value));
    case BUTAI_PUPPET_TIME_SCALE:
      return puppet.setTimeScale(value);
    case BUTAI_PUPPET_DEFAULT_MIX:
      return puppet.setDefaultMix(value);
    case BUTAI_PUPPET_PHYSICS_MODE:
      return puppet.setPhysicsMode(
          static_cast<PhysicsMode>(choiceOf(value, BUTAI_PHYSICS_RESET, "a ButaiPhysicsMode")));
    case BUTAI_PUPPET_SKIN_ON_UPDATE:
      return puppet.setSkinningOnUpdate(flagOf(value));
    default:
      refuseValue("a ButaiPuppetProperty to set", property);
  }
}

}  // namespace

double channelOf(const Color& color, std::int32_t channel) { return color.*kChannels[channel]; }

Color withChannel(Color color, std::int32_t channel, double value) {
  color.*kChannels[channel] = static_cast<float>(value);
  return color;
}

extern "C" {

ButaiPuppet butai_puppet_create(ButaiRig rig) {
  return call([&] { return add(std::make_unique<PuppetObject>(get<RigObject>(rig))); });
}

ButaiRig butai_puppet_rig(ButaiPuppet puppet) {
  return call([&] { return get<PuppetObject>(puppet).rig; });
}

int32_t butai_puppet_set_rig(ButaiPuppet puppet, ButaiRig rig) {
  return call([&] {
    auto& object = get<PuppetObject>(puppet);
    object.puppet.setRig(rigOf(rig));
    object.rig = rig;
    object.batchesRevision.reset();
  });
}

int32_t butai_puppet_update(ButaiPuppet puppet, double dt) {
  return call([&] { puppetOf(puppet).update(dt); });
}

int32_t butai_puppet_animate(ButaiPuppet puppet, double dt) {
  return call([&] { puppetOf(puppet).animate(dt); });
}

int32_t butai_puppet_pose(ButaiPuppet puppet) {
  return call([&] { puppetOf(puppet).pose(); });
}

double butai_puppet_get(ButaiPuppet puppet, int32_t property) {
  return call([&] { return puppetProperty(get<PuppetObject>(puppet), property); });
}

int32_t butai_puppet_set(ButaiPuppet puppet, int32_t property, double value) {
  return call([&] { setPuppetProperty(puppetOf(puppet), property, value); });
}

int32_t butai_puppets_set(const ButaiPuppet* puppets, int32_t count, int32_t property, const double* values) {
  return call([&] {
    const std::span ids = arrayOf(puppets, count, "the puppets");
    const std::span each = arrayOf(values, count, "the values");
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (auto* object = find<PuppetObject>(ids[i])) setPuppetProperty(object->puppet, property, each[i]);
    }
  });
}

int32_t butai_puppet_teleport(ButaiPuppet puppet, float x, float y) {
  return call([&] { puppetOf(puppet).teleport({x, y}); });
}

int32_t butai_puppet_set_skins(ButaiPuppet puppet, const int32_t* skins, int32_t count) {
  return call([&] {
    Puppet& wearer = puppetOf(puppet);
    std::vector<NameOrIndex> indices;
    for (const int32_t skin : arrayOf(skins, count, "the skins")) indices.push_back(byIndex(skin));
    wearer.setSkins(indices);
  });
}

int32_t butai_puppet_skins(ButaiPuppet puppet, int32_t* skins, int32_t capacity) {
  return call([&] {
    const std::span<const std::size_t> worn = puppetOf(puppet).skins();
    return fill(skins, capacity, worn.size(), [&](std::size_t i) { return static_cast<int32_t>(worn[i]); });
  });
}

int32_t butai_puppet_reset(ButaiPuppet puppet, int32_t flags) {
  return call([&] {
    Puppet& target = puppetOf(puppet);
    choiceOf(flags, BUTAI_RESET_BONES | BUTAI_RESET_SLOTS | BUTAI_RESET_PHYSICS, "the reset flags");
    if ((flags & BUTAI_RESET_BONES) != 0) target.resetBones();
    if ((flags & BUTAI_RESET_SLOTS) != 0) target.resetSlots();
    if ((flags & BUTAI_RESET_PHYSICS) != 0) target.resetPhysics();
  });
}
}

}  // namespace butai::capi
