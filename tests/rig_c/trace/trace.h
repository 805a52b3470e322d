/* Plays conformance scenarios through the C API. The first failure ends the program. */
#pragma once

#include <butai/rig.h>
#include <cjson/cJSON.h>

typedef struct Playback {
  ButaiRig rig;
  ButaiPuppet puppet;
  int frame;
} Playback;

/* Prints "what: why" and exits. */
void fail(const char* what, const char* why);
/* These pass on the result of a call, unless it is a failure. */
int32_t checked(int32_t result);
double checkedNumber(double result);
const char* checkedText(const char* result);
/* Zeroed memory, for `free`. */
void* allocate(size_t count, size_t size);

void newPuppet(Playback* playback);
void performStep(Playback* playback, const cJSON* step);

void printEvents(const Playback* playback);
void printSample(const Playback* playback, int withDrawList);
