/* The lines of a trace. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "trace.h"

static const char* nameOf(const Playback* on, int32_t list, int32_t index) {
  return checkedText(butai_rig_name(on->rig, list, index));
}

static const char* animationName(const Playback* on, int32_t animation) {
  return animation < 0 ? "<empty>" : nameOf(on, BUTAI_ANIMATIONS, animation);
}

static double entryValue(const Playback* on, ButaiEntry entry, int32_t property) {
  return checkedNumber(butai_entry_get(on->puppet, entry, property));
}

static const char* entryName(const Playback* on, ButaiEntry entry) {
  return animationName(on, (int32_t)entryValue(on, entry, BUTAI_ENTRY_ANIMATION));
}

static cJSON* addObject(cJSON* array) {
  cJSON* object = cJSON_CreateObject();
  cJSON_AddItemToArray(array, object);
  return object;
}

static cJSON* beginLine(const Playback* on, const char* type) {
  cJSON* line = cJSON_CreateObject();
  cJSON_AddStringToObject(line, "type", type);
  cJSON_AddNumberToObject(line, "frame", on->frame);
  return line;
}

static void endLine(cJSON* line) {
  char* text = cJSON_PrintUnformatted(line);
  puts(text);
  cJSON_free(text);
  cJSON_Delete(line);
}

void printEvents(const Playback* playback) {
  static const char* const kTypes[] = {"start", "interrupt", "complete", "end", "dispose", "event"};
  ButaiEvent event = {.size = sizeof event};
  while (checked(butai_puppet_poll(playback->puppet, &event))) {
    cJSON* line = beginLine(playback, kTypes[event.type]);
    cJSON_AddNumberToObject(line, "track", event.track);
    cJSON_AddStringToObject(line, "animation", animationName(playback, event.animation));
    if (event.type == BUTAI_EVENT_USER) {
      cJSON_AddStringToObject(line, "name", event.name);
      cJSON_AddNumberToObject(line, "time", event.time);
      cJSON_AddNumberToObject(line, "int", event.int_value);
      cJSON_AddNumberToObject(line, "float", event.float_value);
      cJSON_AddStringToObject(line, "string", event.string_value);
    }
    if (event.audio[0]) {
      cJSON_AddNumberToObject(line, "volume", event.volume);
      cJSON_AddNumberToObject(line, "balance", event.balance);
    }
    endLine(line);
  }
}

static void addChain(const Playback* on, cJSON* names, ButaiEntry entry, int32_t link) {
  for (ButaiEntry other = (ButaiEntry)entryValue(on, entry, link); other;
       other = (ButaiEntry)entryValue(on, other, link))
    cJSON_AddItemToArray(names, cJSON_CreateString(entryName(on, other)));
}

static void addTracks(const Playback* on, cJSON* tracks) {
  const int32_t count = checked(butai_puppet_tracks(on->puppet, NULL, 0));
  ButaiEntry* entries = allocate((size_t)count, sizeof *entries);
  checked(butai_puppet_tracks(on->puppet, entries, count));
  for (const ButaiEntry* entry = entries; entry < entries + count; ++entry) {
    cJSON* track = addObject(tracks);
    cJSON_AddNumberToObject(track, "track", entryValue(on, *entry, BUTAI_ENTRY_TRACK));
    cJSON_AddStringToObject(track, "animation", entryName(on, *entry));
    cJSON_AddNumberToObject(track, "trackTime", entryValue(on, *entry, BUTAI_ENTRY_TRACK_TIME));
    cJSON_AddNumberToObject(track, "animationTime", entryValue(on, *entry, BUTAI_ENTRY_ANIMATION_TIME));
    addChain(on, cJSON_AddArrayToObject(track, "mixingFrom"), *entry, BUTAI_ENTRY_MIXING_FROM);
    addChain(on, cJSON_AddArrayToObject(track, "queued"), *entry, BUTAI_ENTRY_NEXT);
  }
  free(entries);
}

static void addBones(const Playback* on, cJSON* bones) {
  const int32_t count = checked(butai_rig_count(on->rig, BUTAI_BONES));
  ButaiAffine* world = allocate((size_t)count, sizeof *world);
  checked(butai_bone_world(on->puppet, 0, count, world));
  for (int32_t i = 0; i < count; ++i) {
    const float numbers[] = {world[i].a, world[i].b, world[i].c, world[i].d, world[i].x, world[i].y};
    if (checked(butai_bone_active(on->puppet, i)))
      cJSON_AddItemToObject(bones, nameOf(on, BUTAI_BONES, i), cJSON_CreateFloatArray(numbers, 6));
  }
  free(world);
}

static void addColor(cJSON* drawn, const char* key, const uint8_t* bytes, int channels) {
  cJSON* color = cJSON_AddArrayToObject(drawn, key);
  for (int i = 0; i < channels; ++i) cJSON_AddItemToArray(color, cJSON_CreateNumber(bytes[i] / 255.0));
}

static int32_t vertexAt(const ButaiDrawList* list, const ButaiPart* part, int32_t index) {
  return list->batches[part->batch].first_vertex + list->indices[part->first_index + index];
}

static void addWhole(cJSON* drawn, const ButaiDrawList* list, const ButaiPart* part) {
  const int32_t first = 2 * part->first_vertex, count = 2 * part->vertex_count;
  cJSON_AddItemToObject(drawn, "vertices", cJSON_CreateFloatArray(list->positions + first, count));
  cJSON_AddItemToObject(drawn, "uvs", cJSON_CreateFloatArray(list->uvs + first, count));
  cJSON* triangles = cJSON_AddArrayToObject(drawn, "triangles");
  for (int32_t i = 0; i < part->index_count; ++i)
    cJSON_AddItemToArray(triangles, cJSON_CreateNumber(vertexAt(list, part, i) - part->first_vertex));
}

/* Measures that do not depend on how a clipped shape was cut into triangles. */
static void addClipped(cJSON* clipped, const ButaiDrawList* list, const ButaiPart* part, const ButaiPart* end) {
  double area = 0, centroids[4] = {0}, bounds[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  for (; part < end; ++part) {
    for (int32_t at = 0; at < part->index_count; at += 3) {
      const int32_t corners[3] = {2 * vertexAt(list, part, at), 2 * vertexAt(list, part, at + 1),
                                  2 * vertexAt(list, part, at + 2)};
      const float *p = list->positions + corners[0], *q = list->positions + corners[1],
                  *r = list->positions + corners[2];
      const double size =
          fabs(((double)q[0] - p[0]) * ((double)r[1] - p[1]) - ((double)q[1] - p[1]) * ((double)r[0] - p[0])) / 2;
      if (size <= 0.001) continue;
      area += size;
      for (int i = 0; i < 6; ++i) {
        const int axis = i % 2, place = corners[i / 2] + axis;
        const double position = list->positions[place];
        centroids[axis] += position * size / 3;
        centroids[2 + axis] += list->uvs[place] * size / 3;
        bounds[axis] = fmin(bounds[axis], position);
        bounds[2 + axis] = fmax(bounds[2 + axis], position);
      }
    }
  }
  cJSON_AddNumberToObject(clipped, "area", area);
  if (area == 0) return;
  for (int i = 0; i < 4; ++i) centroids[i] /= area;
  cJSON_AddItemToObject(clipped, "centroid", cJSON_CreateDoubleArray(centroids, 2));
  cJSON_AddItemToObject(clipped, "uvCentroid", cJSON_CreateDoubleArray(centroids + 2, 2));
  cJSON_AddItemToObject(clipped, "bounds", cJSON_CreateDoubleArray(bounds, 4));
}

static void addDrawList(const Playback* on, cJSON* slots) {
  static const char* const kBlends[] = {"normal", "additive", "multiply", "screen"};
  ButaiDrawList list = {.size = sizeof list};
  checked(butai_puppet_draw_list(on->puppet, &list));
  ButaiPart* parts = allocate((size_t)list.part_count, sizeof *parts);
  checked(butai_puppet_draw_parts(on->puppet, parts, list.part_count));
  for (const ButaiPart *part = parts, *end = parts; part < parts + list.part_count; part = end) {
    while (end < parts + list.part_count && end->slot == part->slot) ++end;
    cJSON* drawn = addObject(slots);
    cJSON_AddStringToObject(drawn, "slot", nameOf(on, BUTAI_SLOTS, part->slot));
    cJSON_AddStringToObject(drawn, "attachment", nameOf(on, BUTAI_ATTACHMENTS, part->attachment));
    cJSON_AddStringToObject(drawn, "blend", kBlends[list.batches[part->batch].blend]);
    cJSON_AddStringToObject(drawn, "page", nameOf(on, BUTAI_PAGES, list.batches[part->batch].page));
    addColor(drawn, "color", list.colors + 4 * part->first_vertex, 4);
    if (checkedNumber(butai_rig_info(on->rig, BUTAI_INFO_SLOT_HAS_DARK, part->slot)) != 0)
      addColor(drawn, "dark", list.dark_colors + 4 * part->first_vertex, 3);
    if (part->clipped) {
      addClipped(cJSON_AddObjectToObject(drawn, "clipped"), &list, part, end);
    } else {
      addWhole(drawn, &list, part);
    }
  }
  free(parts);
}

void printSample(const Playback* playback, int withDrawList) {
  cJSON* line = beginLine(playback, "sample");
  addTracks(playback, cJSON_AddArrayToObject(line, "tracks"));
  addBones(playback, cJSON_AddObjectToObject(line, "bones"));
  if (withDrawList) addDrawList(playback, cJSON_AddArrayToObject(line, "draw"));
  endLine(line);
}
