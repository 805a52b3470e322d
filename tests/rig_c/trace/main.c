/* rig-c-trace SCENARIO prints the scenario's trace, as `butai trace` does. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "trace.h"

void fail(const char* what, const char* why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(1);
}

int32_t checked(int32_t result) {
  if (result < 0) fail("a call failed", butai_last_error());
  return result;
}

double checkedNumber(double result) {
  if (isnan(result)) fail("a call failed", butai_last_error());
  return result;
}

const char* checkedText(const char* result) {
  if (!result) fail("a call failed", butai_last_error());
  return result;
}

void* allocate(size_t count, size_t size) {
  void* memory = calloc(count + 1, size);
  if (!memory) fail("calloc", "out of memory");
  return memory;
}

static cJSON* readJson(const char* path) {
  FILE* file = fopen(path, "rb");
  const long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  if (size < 0 || fseek(file, 0, SEEK_SET) != 0) fail(path, "cannot be read");
  char* text = allocate((size_t)size, 1);
  cJSON* json = cJSON_ParseWithLength(text, fread(text, 1, (size_t)size, file));
  if (!json) fail(path, "is not JSON");
  free(text);
  fclose(file);
  return json;
}

/* The path of the file that the scenario names under `key`, for `free`; null if it names none. */
static char* pathBeside(const char* path, const cJSON* scenario, const char* key) {
  const char* name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(scenario, key));
  if (!name) return NULL;
  const char* slash = strrchr(path, '/');
  const size_t size = strlen(path) + strlen(name) + 1;
  char* joined = allocate(size, 1);
  snprintf(joined, size, "%.*s%s", slash && name[0] != '/' ? (int)(slash + 1 - path) : 0, path, name);
  return joined;
}

int main(int argc, char** argv) {
  if (argc != 2) fail("usage", "rig-c-trace SCENARIO");
  cJSON* scenario = readJson(argv[1]);
  char* skeleton = pathBeside(argv[1], scenario, "skeleton");
  char* atlas = pathBeside(argv[1], scenario, "atlas");
  const cJSON* scale = cJSON_GetObjectItemCaseSensitive(scenario, "scale");
  Playback playback = {checked(butai_rig_load_from_disk(skeleton, atlas, scale ? (float)scale->valuedouble : 1, 0)), 0,
                       0};
  newPuppet(&playback);

  const cJSON* steps = cJSON_GetObjectItemCaseSensitive(scenario, "steps");
  for (const cJSON* step = steps ? steps->child : NULL; step; step = step->next) {
    performStep(&playback, step);
    printEvents(&playback);
  }

  checked(butai_destroy(playback.puppet));
  checked(butai_destroy(playback.rig));
  free(atlas);
  free(skeleton);
  cJSON_Delete(scenario);
  return butai_object_count();
}
