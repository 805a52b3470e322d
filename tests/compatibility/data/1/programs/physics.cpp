// Rigid bodies, a character controller, a moving platform and triggers. Tap a crate to knock it away.

#include <butai/butai.hpp>
#include <butai/physics/physics.hpp>

using namespace butai;

namespace {

class Yard : public Stage {
  void create() override {
    space_ = add<Layer3D>();
    physics_ = space_->add<Physics>({.gravity = Vec3(0, -16, 0)});
    physics_->addStatic(addBlock({0, -0.5F, 0}, {24, 1, 16}, 0x7cb86a));

    auto lift = addBlock({-4, 0.1F, -1}, {2.4F, 0.3F, 2.4F}, 0x8492ad);
    lift->run(repeatForever(ease(sequence(moveBy({0, 2, 0}, 2s), moveBy({0, -2, 0}, 2s)), Ease::InOutSine)));
    physics_->addKinematic(lift);

    for (int row = 0; row < 4; ++row) {
      for (int column = row; column < 4; ++column) addCrate(Vec3((column * 1.1) - (row * 0.55), 1 + (row * 1.3), -3));
    }
    for (const Vec3 place : {Vec3(-4, 3.4F, -1), Vec3(-1.5F, 0.6F, 2), Vec3(4, 1.8F, 1)}) addPearl(place);

    cub_ = space_->add<Model>("models/kit.glb", {.shading = Shading::Toon, .outline = Outline{.width = 1.5F}});
    cub_->setDefaultMix(150ms);
    walker_ = physics_->addWalker(cub_, {.height = 1.1F, .radius = 0.28F});
    space_->camera().follow(cub_, {.offset = {0, 4, 9}, .aim = {0, 1, 0}, .lag = 150ms});
    add<Text>("Arrows: walk    Space: jump    Tap: knock a crate", {.outline = {.width = 2}})->setPosition({640, 690});
  }

  void update(Seconds /*elapsed*/) override {
    const Vec3 way(input().strength(Key::Right) - input().strength(Key::Left), 0,
                   input().strength(Key::Down) - input().strength(Key::Up));
    const bool moving = way != Vec3(0);
    walker_.walk(moving ? glm::normalize(way) * 3.5F : way);
    if (moving) cub_->setRotation({0, glm::degrees(std::atan2(way.x, way.z)), 0});
    if (input().pressed(Key::Space)) walker_.jump(1.4F);
    if (cub_->position3().y < -10) cub_->setPosition({0, 3, 0});

    const std::string_view clip = !walker_.grounded() ? "cheer" : (moving ? "walk" : "idle");
    if (cub_->current(0).animation() != clip) cub_->play(0, clip, {.loop = true});
  }

  Ref<Model> addBlock(Vec3 position, Vec3 size, std::uint32_t color) {
    auto block = space_->add<Model>(model::box(size));
    block->setPosition(position);
    block->setColor(Color::rgb(color));
    return block;
  }

  void addCrate(Vec3 position) {
    auto crate = space_->add<Model>("models/crate.glb");
    crate->setPosition(position);
    const Body body = physics_->addDynamic(crate, {.mass = 5});
    crate->onPointer([body](const PointerEvent& event) {
      if (event.type == PointerEvent::Type::Down) body.applyImpulse(event.hit.normal * -40.0F, event.hit.point);
    });
  }

  void addPearl(Vec3 position) {
    auto pearl = space_->add<Model>(model::sphere(0.25F));
    pearl->setPosition(position);
    pearl->setColor(Color::rgb(0xffe066));
    const Body trigger = physics_->addTrigger(pearl);
    trigger.onEnter([=, this](const Contact& contact) {
      if (contact.other != walker_) return;
      trigger.remove();
      pearl->run(sequence(parallel(moveBy({0, 1.5F, 0}, 300ms), fadeOut(300ms)), removeSelf()));
    });
  }

  Ref<Layer3D> space_;
  Ref<Physics> physics_;
  Ref<Model> cub_;
  Walker walker_;
};

}  // namespace

int main() {
  App app({.title = "Physics", .background = Color::rgb(0x9fd3e8)});
  app.change<Yard>();
  return app.run();
}
