/* The steps of a scenario. */

#include <stdlib.h>
#include <string.h>

#include "trace.h"

typedef struct Named {
  const char* name;
  int32_t value;
} Named;

/* The table ends with a null name. */
static int32_t valueNamed(const Named* table, const char* name) {
  while (table->name && strcmp(table->name, name) != 0) ++table;
  if (!table->name) fail(name, "is not a word of scenarios");
  return table->value;
}

static const cJSON* member(const cJSON* step, const char* key) {
  const cJSON* value = cJSON_GetObjectItemCaseSensitive(step, key);
  return cJSON_IsNull(value) ? NULL : value;
}

static double valueOf(const cJSON* value) { return cJSON_IsBool(value) ? cJSON_IsTrue(value) : value->valuedouble; }

static double number(const cJSON* step, const char* key, double otherwise) {
  return member(step, key) ? valueOf(member(step, key)) : otherwise;
}

static const char* text(const cJSON* step, const char* key) { return cJSON_GetStringValue(member(step, key)); }
static int32_t trackOf(const cJSON* step) { return (int32_t)number(step, "track", 0); }

static int32_t find(const Playback* on, int32_t list, const cJSON* step, const char* key) {
  return butai_rig_find(on->rig, list, text(step, key));
}

static int32_t setOptions(const Playback* on, ButaiEntry entry, const cJSON* step) {
  static const Named kOptions[] = {{"alpha", BUTAI_ENTRY_ALPHA},
                                   {"mixDuration", BUTAI_ENTRY_MIX_DURATION},
                                   {"delay", BUTAI_ENTRY_DELAY},
                                   {"timeScale", BUTAI_ENTRY_TIME_SCALE},
                                   {"trackTime", BUTAI_ENTRY_TRACK_TIME},
                                   {"trackEnd", BUTAI_ENTRY_TRACK_END},
                                   {"loop", BUTAI_ENTRY_LOOP},
                                   {"animationStart", BUTAI_ENTRY_LOOP_START_FIRING},
                                   {"animationEnd", BUTAI_ENTRY_LOOP_END},
                                   {"animationLast", BUTAI_ENTRY_LAST_TIME},
                                   {"eventThreshold", BUTAI_ENTRY_EVENT_THRESHOLD},
                                   {"attachmentThreshold", BUTAI_ENTRY_ATTACHMENT_THRESHOLD},
                                   {"drawOrderThreshold", BUTAI_ENTRY_DRAW_ORDER_THRESHOLD},
                                   {"alphaAttachmentThreshold", BUTAI_ENTRY_ATTACHMENT_ALPHA_THRESHOLD},
                                   {"additive", BUTAI_ENTRY_ADDITIVE},
                                   {"holdPrevious", BUTAI_ENTRY_HOLD_PREVIOUS},
                                   {"reverse", BUTAI_ENTRY_REVERSE},
                                   {"shortestRotation", BUTAI_ENTRY_SHORTEST_ROTATION},
                                   {NULL, 0}};
  const cJSON* options = member(step, "options");
  for (const cJSON* option = entry > 0 && options ? options->child : NULL; option; option = option->next)
    checked(butai_entry_set(on->puppet, entry, valueNamed(kOptions, option->string), valueOf(option)));
  return entry;
}

static int32_t setSkins(const Playback* on, const cJSON* step) {
  const cJSON* names = member(step, "names");
  int32_t count = cJSON_GetArraySize(names);
  int32_t* skins = allocate((size_t)count + 1, sizeof *skins);
  for (int i = 0; i < count; ++i)
    skins[i] = butai_rig_find(on->rig, BUTAI_SKINS, cJSON_GetStringValue(cJSON_GetArrayItem(names, i)));
  if (member(step, "name")) skins[count++] = find(on, BUTAI_SKINS, step, "name");
  const int32_t result = butai_puppet_set_skins(on->puppet, skins, count);
  free(skins);
  return result;
}

static int32_t resetPose(const Playback* on, const cJSON* step) {
  static const Named kParts[] = {{"bones", BUTAI_RESET_BONES}, {"slots", BUTAI_RESET_SLOTS}, {NULL, 0}};
  const char* only = text(step, "only");
  return butai_puppet_reset(on->puppet, only ? valueNamed(kParts, only) : BUTAI_RESET_BONES | BUTAI_RESET_SLOTS);
}

static int32_t place(const Playback* on, const cJSON* step) {
  static const Named kFields[] = {{"x", BUTAI_PUPPET_X},
                                  {"y", BUTAI_PUPPET_Y},
                                  {"scaleX", BUTAI_PUPPET_SCALE_X},
                                  {"scaleY", BUTAI_PUPPET_SCALE_Y},
                                  {NULL, 0}};
  for (const Named* field = kFields; field->name; ++field) {
    if (member(step, field->name)) checked(butai_puppet_set(on->puppet, field->value, number(step, field->name, 0)));
  }
  const cJSON* color = member(step, "color");
  for (int i = 0; i < cJSON_GetArraySize(color); ++i)
    checked(butai_puppet_set(on->puppet, BUTAI_PUPPET_RED + i, valueOf(cJSON_GetArrayItem(color, i))));
  return BUTAI_OK;
}

static int32_t poseBone(const Playback* on, const cJSON* step) {
  const int32_t bone = find(on, BUTAI_BONES, step, "name");
  ButaiBonePose pose;
  checked(butai_bone_pose(on->puppet, bone, &pose));
  pose.x = (float)number(step, "x", pose.x);
  pose.y = (float)number(step, "y", pose.y);
  pose.rotation = (float)number(step, "rotation", pose.rotation);
  pose.scale_x = (float)number(step, "scaleX", pose.scale_x);
  pose.scale_y = (float)number(step, "scaleY", pose.scale_y);
  return butai_bone_set_pose(on->puppet, bone, &pose);
}

static int32_t setMix(const Playback* on, const cJSON* step) {
  const double duration = number(step, "duration", 0);
  if (!member(step, "from")) return butai_puppet_set(on->puppet, BUTAI_PUPPET_DEFAULT_MIX, duration);
  return butai_puppet_set_mix(on->puppet, find(on, BUTAI_ANIMATIONS, step, "from"),
                              find(on, BUTAI_ANIMATIONS, step, "to"), duration);
}

static int32_t start(const Playback* on, const cJSON* step, int queued) {
  ButaiTrackOptions options;
  checked(butai_track_options_init(&options, sizeof options));
  if (queued) options.delay = number(step, "delay", 0);
  const int32_t animation = find(on, BUTAI_ANIMATIONS, step, "animation"), loop = (int32_t)number(step, "loop", 0);
  return setOptions(
      on, (queued ? butai_puppet_queue : butai_puppet_play)(on->puppet, trackOf(step), animation, loop, &options),
      step);
}

static int32_t advance(Playback* on, const cJSON* step) {
  static const Named kModes[] = {{"update", BUTAI_PHYSICS_UPDATE},
                                 {"none", BUTAI_PHYSICS_OFF},
                                 {"reset", BUTAI_PHYSICS_RESET},
                                 {"pose", BUTAI_PHYSICS_HOLD},
                                 {NULL, 0}};
  const char* mode = text(step, "physics");
  checked(butai_puppet_set(on->puppet, BUTAI_PUPPET_PHYSICS_MODE, valueNamed(kModes, mode ? mode : "update")));
  for (int left = (int)number(step, "frames", 1); left > 0; --left) {
    ++on->frame;
    checked(butai_puppet_update(on->puppet, number(step, "dt", 0)));
    printEvents(on);
  }
  return BUTAI_OK;
}

static int32_t resultOf(Playback* on, const char* op, const cJSON* step) {
  const ButaiPuppet puppet = on->puppet;
  const int32_t track = trackOf(step);
  const int allTracks = !member(step, "track");
  const double mix = number(step, "mix", 0);
  const float x = (float)number(step, "x", 0), y = (float)number(step, "y", 0);
  if (strcmp(op, "skin") == 0) return setSkins(on, step);
  if (strcmp(op, "attachment") == 0)
    return butai_slot_set_attachment(puppet, find(on, BUTAI_SLOTS, step, "slot"), text(step, "name"));
  if (strcmp(op, "setupPose") == 0) return resetPose(on, step);
  if (strcmp(op, "skeleton") == 0) return place(on, step);
  if (strcmp(op, "bone") == 0) return poseBone(on, step);
  if (strcmp(op, "mix") == 0) return setMix(on, step);
  if (strcmp(op, "timeScale") == 0) return butai_puppet_set(puppet, BUTAI_PUPPET_TIME_SCALE, number(step, "value", 1));
  if (strcmp(op, "set") == 0) return start(on, step, 0);
  if (strcmp(op, "add") == 0) return start(on, step, 1);
  if (strcmp(op, "setEmpty") == 0)
    return allTracks ? butai_puppet_fade_out_all(puppet, mix)
                     : setOptions(on, butai_puppet_fade_out(puppet, track, mix), step);
  if (strcmp(op, "addEmpty") == 0)
    return setOptions(on, butai_puppet_queue_fade_out(puppet, track, mix, number(step, "delay", 0)), step);
  if (strcmp(op, "clear") == 0) return allTracks ? butai_puppet_clear_all(puppet) : butai_puppet_clear(puppet, track);
  if (strcmp(op, "entry") == 0) return setOptions(on, butai_puppet_current(puppet, track), step);
  if (strcmp(op, "physicsTranslate") == 0) return butai_physics_move(puppet, x, y);
  if (strcmp(op, "physicsRotate") == 0) return butai_physics_turn(puppet, x, y, (float)number(step, "degrees", 0));
  if (strcmp(op, "advance") == 0) return advance(on, step);
  if (strcmp(op, "reset") == 0) {
    newPuppet(on);
  } else if (strcmp(op, "sample") == 0) {
    printSample(on, (int)number(step, "draw", 1));
  } else {
    fail(op, "is no op");
  }
  return BUTAI_OK;
}

void newPuppet(Playback* playback) {
  checked(butai_destroy(playback->puppet));
  playback->puppet = butai_puppet_create(playback->rig);
  checked(butai_puppet_imitate_spine_events(playback->puppet));
}

void performStep(Playback* playback, const cJSON* step) {
  const char* op = text(step, "op");
  checked(resultOf(playback, op ? op : "", step));
}
