// A user's program: loads a rig, and checks what it draws against numbers that the rig's file gives.

#include <cmath>
#include <cstdio>

#include <butai/adapter/character.hpp>
#include <butai/rig/puppet.hpp>

int main(int argc, char** argv) {
  const auto rig = butai::Rig::load(argv[argc - 1]);
  if (!rig) return std::fprintf(stderr, "%s\n", rig.error().message().c_str()), 1;
  butai::Puppet fox(*rig);
  const butai::Rect standing = fox.bounds();
  fox.play(0, "walk", {.loop = true});
  int footsteps = 0;
  fox.setEventHandler([&](const butai::TrackEvent& event) { footsteps += event.name == "footstep" ? 1 : 0; });
  for (int frame = 0; frame < 60; ++frame) fox.update(1.0 / 60);

  const std::size_t triangles = fox.drawList().indices.size() / 3;
  std::printf("%.0f units tall, %d footsteps, %zu triangles\n", standing.height, footsteps, triangles);
  // The fox is about 305 units tall, and steps at 0, 0.4 and 0.8 s.
  return std::abs(standing.height - 305) < 20 && footsteps == 3 && triangles > 100 ? 0 : 1;
}
