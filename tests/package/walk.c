/* A user's program in C: walks the fox on two threads, and checks what it draws, its events and an error. */

#include <butai/rig.h>
#include <stdio.h>
#include <string.h>

enum { FoxCount = 64 };

int main(int argc, char** argv) {
  const ButaiRig rig = butai_rig_load_from_disk(argv[argc - 1], NULL, 1, 0);
  const ButaiCrowd crowd = butai_crowd_create(1);
  ButaiPuppet foxes[FoxCount];
  for (int i = 0; i < FoxCount; ++i) {
    foxes[i] = butai_puppet_create(rig);
    if (butai_puppet_play(foxes[i], 0, butai_rig_find(rig, BUTAI_ANIMATIONS, "walk"), 1, NULL) < 0)
      return fprintf(stderr, "%s\n", butai_last_error()), 1;
  }

  int footsteps = 0;
  ButaiEvent event = {.size = sizeof event};
  for (int frame = 0; frame < 60; ++frame) {
    butai_crowd_update(crowd, foxes, FoxCount, 1.0 / 60);
    while (butai_puppet_poll(foxes[0], &event) > 0) footsteps += strcmp(event.name, "footstep") == 0;
  }
  ButaiDrawList list = {.size = sizeof list};
  butai_puppet_draw_list(foxes[0], &list);
  const int refused = butai_rig_find(rig, BUTAI_ANIMATIONS, "wolk") < 0 && strstr(butai_last_error(), "\"walk\"");
  butai_destroy(crowd);

  printf("%d footsteps, %d triangles, on %s\n", footsteps, list.index_count / 3, butai_simd_target());
  /* The fox steps at 0, 0.4 and 0.8 s. */
  return footsteps == 3 && list.index_count > 300 && refused ? 0 : 1;
}
