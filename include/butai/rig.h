/* Butai's Spine runtime for C99, and for any language that can call C. See docs/c-api.md.
 *
 * Results  A negative int32_t, a NaN or a null text is a failure, which butai_last_error() explains. The call then
 *          has changed nothing. A failed result that is passed straight on as an id or an index keeps its message.
 * Ids      They are positive and never used twice. One that is stale, or of another kind, is an error.
 * Texts    UTF-8, ending in a zero byte. Those of a rig last until it and all its puppets are destroyed.
 * Structs  One that begins with `size` may grow at its end: set `size` to its sizeof. The others never change.
 * Threads  Any number may use a rig at once. Any other object takes one at a time. Destroy nothing that is in use.
 * Units    Seconds, degrees, and colours from 0 to 1 with straight alpha. A flag is 0 or 1. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

typedef int32_t ButaiFiles;
typedef int32_t ButaiAtlas;
typedef int32_t ButaiRig;
typedef int32_t ButaiPuppet;
typedef int32_t ButaiEntry; /* It is passed with its puppet, and never destroyed. 0 is none. */
typedef int32_t ButaiCrowd;
typedef int32_t ButaiSnapshot;

/* ---- The library ---- */

enum { BUTAI_API_VERSION = 1 };

enum ButaiStatus {
  BUTAI_OK = 0,
  BUTAI_ERROR_NOT_FOUND = -2, /* A file, or something that a file refers to. */
  BUTAI_ERROR_READ_FAILED = -3,
  BUTAI_ERROR_MALFORMED = -4,
  BUTAI_ERROR_UNSUPPORTED = -5,
  BUTAI_ERROR_LIMIT_EXCEEDED = -6, /* Also when memory runs out, which can leave a call half done. */
  BUTAI_ERROR_UNKNOWN_NAME = -7,   /* Or an index past the end of its list. */
  BUTAI_ERROR_INVALID_ARGUMENT = -8,
  BUTAI_ERROR_INVALID_ID = -9,
  BUTAI_ERROR_INTERNAL = -10
};

/* The library's BUTAI_API_VERSION. A later one only adds to an earlier one. */
int32_t butai_api_version(void);
/* The instruction set that rigs run on, such as "AVX2". */
const char* butai_simd_target(void);
/* This thread's latest failure: its message, which lasts until the next one, and its ButaiStatus. */
const char* butai_last_error(void);
int32_t butai_last_status(void);

/* Destroys files, an atlas, a rig, a puppet, a crowd or a snapshot. A rig's puppets go on working. 0 is passed over. */
int32_t butai_destroy(int32_t id);
/* How many of those there are, for finding leaks. */
int32_t butai_object_count(void);

/* ---- Loading. Nothing is kept of the arguments ---- */

enum ButaiLoadFlag {
  BUTAI_LOAD_PREMULTIPLIED = 1, /* These two override what the atlas says about its pages. */
  BUTAI_LOAD_STRAIGHT = 2,
  BUTAI_LOAD_ALLOW_MISSING_REGIONS = 4, /* They draw from an added last page whose path is empty. */
  BUTAI_LOAD_PORTABLE = 8               /* The same bits on every processor and in a browser, at some cost in speed. */
};

/* `name` stands for the file in messages, and the pages' paths start from its folder. It may be null. */
ButaiAtlas butai_atlas_parse(const void* text, uint32_t size, const char* name);
int32_t butai_atlas_page_count(ButaiAtlas atlas);
/* The text lasts as long as the atlas. */
const char* butai_atlas_page_path(ButaiAtlas atlas, int32_t page);
/* Old atlases state no size, which is then 0 by 0, and must be set before a rig is loaded. */
int32_t butai_atlas_page_size(ButaiAtlas atlas, int32_t page, int32_t size[2]);
int32_t butai_atlas_set_page_size(ButaiAtlas atlas, int32_t page, int32_t width, int32_t height);

/* Reads a JSON or binary export of Spine 1.x to 4.3. `scale` multiplies every length. `name` may be null. */
ButaiRig butai_rig_from_memory(const void* skeleton, uint32_t size, const char* name, ButaiAtlas atlas, float scale,
                               int32_t flags);

/* A set of files in memory, found in any letter case. */
ButaiFiles butai_files_create(void);
int32_t butai_files_add(ButaiFiles files, const char* path, const void* content, uint32_t size);
/* Loads from such a set, or from the disk. With a null `atlasPath` the atlas is looked for beside the skeleton. Only
 * the images of pages that state no size are read. */
ButaiRig butai_rig_load(ButaiFiles files, const char* path, const char* atlasPath, float scale, int32_t flags);
ButaiRig butai_rig_load_from_disk(const char* path, const char* atlasPath, float scale, int32_t flags);
/* 1 if a file's content is meant to be a Spine skeleton, of any version and in any condition. */
int32_t butai_is_skeleton(const void* content, uint32_t size);

/* Builds every animation's tables now, rather than when it is first played. */
int32_t butai_rig_prepare(ButaiRig rig);

/* ---- What a rig holds. Everything else takes these by index ---- */

enum ButaiList {
  BUTAI_ANIMATIONS = 0,
  BUTAI_SKINS = 1,
  BUTAI_BONES = 2,
  BUTAI_SLOTS = 3,
  BUTAI_CONSTRAINTS = 4,
  BUTAI_ATTACHMENTS = 5,
  BUTAI_EVENTS = 6,
  BUTAI_PAGES = 7,
  BUTAI_WARNINGS = 8 /* What was odd about the files. A warning's name is its message. */
};

int32_t butai_rig_count(ButaiRig rig, int32_t list);
const char* butai_rig_name(ButaiRig rig, int32_t list, int32_t index);
/* The first index of that name, or an error that suggests the nearest. */
int32_t butai_rig_find(ButaiRig rig, int32_t list, const char* name);

enum ButaiBlend { BUTAI_BLEND_NORMAL = 0, BUTAI_BLEND_ADDITIVE = 1, BUTAI_BLEND_MULTIPLY = 2, BUTAI_BLEND_SCREEN = 3 };
enum ButaiFilter { BUTAI_FILTER_NEAREST = 0, BUTAI_FILTER_LINEAR = 1 };
enum ButaiConstraintKind {
  BUTAI_CONSTRAINT_IK = 0,
  BUTAI_CONSTRAINT_TRANSFORM = 1,
  BUTAI_CONSTRAINT_PATH = 2,
  BUTAI_CONSTRAINT_PHYSICS = 3,
  BUTAI_CONSTRAINT_SLIDER = 4
};
enum ButaiAttachmentKind {
  BUTAI_ATTACHMENT_REGION = 0,
  BUTAI_ATTACHMENT_MESH = 1,
  BUTAI_ATTACHMENT_BOUNDING_BOX = 2,
  BUTAI_ATTACHMENT_PATH = 3,
  BUTAI_ATTACHMENT_POINT = 4,
  BUTAI_ATTACHMENT_CLIPPING = 5
};

/* The word after INFO says which list the index is of. For RIG it is 0. */
enum ButaiInfo {
  BUTAI_INFO_RIG_BINARY = 100,
  BUTAI_INFO_ANIMATION_DURATION = 101,
  BUTAI_INFO_ANIMATION_EVENT_KEYS = 102, /* How many. */
  BUTAI_INFO_BONE_PARENT = 103,          /* -1 for none; otherwise earlier in the list. */
  BUTAI_INFO_BONE_LENGTH = 104,
  BUTAI_INFO_SLOT_BONE = 105,
  BUTAI_INFO_SLOT_BLEND = 106,
  BUTAI_INFO_SLOT_HAS_DARK = 107,
  BUTAI_INFO_CONSTRAINT_KIND = 108,
  BUTAI_INFO_ATTACHMENT_KIND = 109,
  BUTAI_INFO_ATTACHMENT_SKIN = 110,
  BUTAI_INFO_ATTACHMENT_SLOT = 111,
  BUTAI_INFO_ATTACHMENT_VERTICES = 112,
  BUTAI_INFO_EVENT_INT = 113,
  BUTAI_INFO_EVENT_FLOAT = 114,
  BUTAI_INFO_EVENT_VOLUME = 115,
  BUTAI_INFO_EVENT_BALANCE = 116,
  BUTAI_INFO_PAGE_WIDTH = 117,
  BUTAI_INFO_PAGE_HEIGHT = 118,
  BUTAI_INFO_PAGE_PREMULTIPLIED = 119, /* -1 if the atlas does not say: see butai_rig_page_alpha. */
  BUTAI_INFO_PAGE_MINIFY = 120,        /* A ButaiFilter, as are the next two. */
  BUTAI_INFO_PAGE_MAGNIFY = 121,
  BUTAI_INFO_PAGE_MIPMAPS = 122, /* -1 for none. */
  BUTAI_INFO_PAGE_REPEAT_X = 123,
  BUTAI_INFO_PAGE_REPEAT_Y = 124,
  BUTAI_INFO_RIG_PORTABLE = 125
};
double butai_rig_info(ButaiRig rig, int32_t info, int32_t index);

enum ButaiText {
  BUTAI_TEXT_RIG_VERSION = 200, /* Of the editor that exported it, such as "4.2.22". */
  BUTAI_TEXT_RIG_PATH = 201,
  BUTAI_TEXT_RIG_ATLAS_PATH = 202,
  BUTAI_TEXT_ATTACHMENT_KEY = 203, /* What animations and butai_slot_set_attachment call it. */
  BUTAI_TEXT_EVENT_STRING = 204,
  BUTAI_TEXT_EVENT_AUDIO = 205,
  BUTAI_TEXT_PAGE_PATH = 206
};
const char* butai_rig_text(ButaiRig rig, int32_t text, int32_t index);

/* ---- Alpha. Pixels are 8-bit RGBA with no gaps between rows ---- */

enum ButaiAlphaEvidence {
  BUTAI_ALPHA_STRAIGHT = 0,
  BUTAI_ALPHA_PREMULTIPLIED = 1,
  BUTAI_ALPHA_EITHER = 2,
  BUTAI_ALPHA_UNCLEAR = 3
};
/* What an image's pixels say about how its alpha is stored. */
int32_t butai_examine_alpha(const void* pixels, int32_t width, int32_t height);
/* 1 if a page is premultiplied, going by the atlas and then by the `evidence` for each of the first `count` pages.
 * Unless `warning` is null, it gets null, or a text if that is only a guess. That lasts until the thread's next one.
 */
int32_t butai_rig_page_alpha(ButaiRig rig, int32_t page, const int32_t* evidence, int32_t count, const char** warning);
int32_t butai_premultiply(void* pixels, int32_t width, int32_t height);

/* ---- Puppets: the instances of a rig ---- */

/* In the setup pose, with no skin but the default one, and y up. */
ButaiPuppet butai_puppet_create(ButaiRig rig);
ButaiRig butai_puppet_rig(ButaiPuppet puppet);
/* Changes to another rig, such as a reloaded one. State carries over by name; indices are then the new rig's. */
int32_t butai_puppet_set_rig(ButaiPuppet puppet, ButaiRig rig);

/* Animates, poses and skins. */
int32_t butai_puppet_update(ButaiPuppet puppet, double dt);
/* The two halves of that, for code that changes bones between them. */
int32_t butai_puppet_animate(ButaiPuppet puppet, double dt);
int32_t butai_puppet_pose(ButaiPuppet puppet);

enum ButaiPhysicsMode {
  BUTAI_PHYSICS_UPDATE = 0,
  BUTAI_PHYSICS_OFF = 1,
  BUTAI_PHYSICS_HOLD = 2, /* Show the present offsets and simulate nothing. */
  BUTAI_PHYSICS_RESET = 3 /* Come to rest first, then as UPDATE. */
};

enum ButaiPuppetProperty {
  BUTAI_PUPPET_X = 300, /* Physics feels a change of position. */
  BUTAI_PUPPET_Y = 301,
  BUTAI_PUPPET_SCALE_X = 302, /* A negative scale flips. */
  BUTAI_PUPPET_SCALE_Y = 303,
  BUTAI_PUPPET_Y_DOWN = 304,
  BUTAI_PUPPET_RED = 305, /* These four multiply every slot's colour. */
  BUTAI_PUPPET_GREEN = 306,
  BUTAI_PUPPET_BLUE = 307,
  BUTAI_PUPPET_ALPHA = 308,
  BUTAI_PUPPET_TIME_SCALE = 309,
  BUTAI_PUPPET_DEFAULT_MIX = 310, /* The length of a crossfade, where nothing else gives one. */
  BUTAI_PUPPET_PHYSICS_MODE = 311,
  BUTAI_PUPPET_SKIN_ON_UPDATE = 312, /* When 0, skinning waits until the draw list is asked for. */
  BUTAI_PUPPET_ROOT_MOTION_X = 313,  /* Read-only: see butai_puppet_set_root_motion. */
  BUTAI_PUPPET_ROOT_MOTION_Y = 314
};
double butai_puppet_get(ButaiPuppet puppet, int32_t property);
int32_t butai_puppet_set(ButaiPuppet puppet, int32_t property, double value);

/* Moves it without physics feeling that. */
int32_t butai_puppet_teleport(ButaiPuppet puppet, float x, float y);

/* Wears skins over the default one; later ones win. A count of 0 takes all off. */
int32_t butai_puppet_set_skins(ButaiPuppet puppet, const int32_t* skins, int32_t count);
/* Returns how many are worn, and writes up to `capacity` of them. Other calls with a capacity do likewise. */
int32_t butai_puppet_skins(ButaiPuppet puppet, int32_t* skins, int32_t capacity);

enum ButaiResetFlag {
  BUTAI_RESET_BONES = 1, /* To the setup pose, with the constraints. */
  BUTAI_RESET_SLOTS = 2, /* To the setup pose, with the draw order. */
  BUTAI_RESET_PHYSICS = 4
};
int32_t butai_puppet_reset(ButaiPuppet puppet, int32_t flags);

/* ---- Tracks: any numbers from 0, higher ones laid over lower ones ---- */

/* Start from butai_track_options_init. */
typedef struct ButaiTrackOptions {
  uint32_t size;
  int32_t reverse;
  int32_t additive;
  float alpha;
  double mix; /* The length of the fade in; if negative, that for the pair of animations. */
  /* Playing: the wait before it starts. Queueing: if positive, how long after the previous entry's start this one takes
   * over; otherwise an offset from the moment at which the fade ends just as the previous entry does. */
  double delay;
  double time; /* The track time to begin at. */
  double time_scale;
  double start; /* The part of the animation that plays. A negative end is the animation's own. */
  double end;
} ButaiTrackOptions;
/* Writes the defaults, and `size`. */
int32_t butai_track_options_init(ButaiTrackOptions* options, uint32_t size);

/* Starts an animation now, fading from what the track was playing and dropping its queue. `options` may be null. */
ButaiEntry butai_puppet_play(ButaiPuppet puppet, int32_t track, int32_t animation, int32_t loop,
                             const ButaiTrackOptions* options);
/* Starts it after the track's last one. */
ButaiEntry butai_puppet_queue(ButaiPuppet puppet, int32_t track, int32_t animation, int32_t loop,
                              const ButaiTrackOptions* options);
/* Fades a track out, now or after its last animation, and then empties it. */
ButaiEntry butai_puppet_fade_out(ButaiPuppet puppet, int32_t track, double duration);
ButaiEntry butai_puppet_queue_fade_out(ButaiPuppet puppet, int32_t track, double duration, double delay);
int32_t butai_puppet_fade_out_all(ButaiPuppet puppet, double duration);
/* Empties a track at once. The pose stays as it is. */
int32_t butai_puppet_clear(ButaiPuppet puppet, int32_t track);
int32_t butai_puppet_clear_all(ButaiPuppet puppet);
/* The length of the crossfade from one animation to another. */
int32_t butai_puppet_set_mix(ButaiPuppet puppet, int32_t from, int32_t to, double duration);

/* A track's current entry, or 0. */
ButaiEntry butai_puppet_current(ButaiPuppet puppet, int32_t track);
/* The current entry of each track that has one, lowest first. */
int32_t butai_puppet_tracks(ButaiPuppet puppet, ButaiEntry* entries, int32_t capacity);

enum ButaiMixCurve {
  BUTAI_CURVE_LINEAR = 0,
  BUTAI_CURVE_SMOOTH = 1,
  BUTAI_CURVE_EASE_IN = 2,
  BUTAI_CURVE_EASE_OUT = 3
};

/* TrackEntry, in butai/rig/tracks.hpp, describes each. */
enum ButaiEntryProperty {
  BUTAI_ENTRY_TRACK = 400,       /* Read-only, as are the next three. */
  BUTAI_ENTRY_MIXING_FROM = 401, /* An entry, or 0. */
  BUTAI_ENTRY_NEXT = 402,        /* An entry, or 0. */
  BUTAI_ENTRY_FINISHED = 403,
  BUTAI_ENTRY_ANIMATION = 404, /* -1 for a fade out. */
  BUTAI_ENTRY_LOOP = 405,
  BUTAI_ENTRY_DELAY = 406,
  BUTAI_ENTRY_TRACK_TIME = 407,
  BUTAI_ENTRY_ANIMATION_TIME = 408,
  BUTAI_ENTRY_TRACK_END = 409,
  BUTAI_ENTRY_LOOP_START = 410,
  BUTAI_ENTRY_LOOP_START_FIRING = 411, /* The same, but once set so, the event keys before it fire. */
  BUTAI_ENTRY_LOOP_END = 412,
  BUTAI_ENTRY_LAST_TIME = 413,
  BUTAI_ENTRY_TIME_SCALE = 414,
  BUTAI_ENTRY_ALPHA = 415,
  BUTAI_ENTRY_MIX_DURATION = 416,
  BUTAI_ENTRY_MIX_TIME = 417,
  BUTAI_ENTRY_MIX_CURVE = 418,
  BUTAI_ENTRY_REVERSE = 419,
  BUTAI_ENTRY_ADDITIVE = 420,
  BUTAI_ENTRY_HOLD_PREVIOUS = 421,
  BUTAI_ENTRY_SHORTEST_ROTATION = 422,
  BUTAI_ENTRY_EVENT_THRESHOLD = 423,
  BUTAI_ENTRY_ATTACHMENT_THRESHOLD = 424,
  BUTAI_ENTRY_DRAW_ORDER_THRESHOLD = 425,
  BUTAI_ENTRY_ATTACHMENT_ALPHA_THRESHOLD = 426
};
/* 1 while it plays, fades or waits; 0, and no error, once it or its puppet is gone. */
int32_t butai_entry_alive(ButaiPuppet puppet, ButaiEntry entry);
double butai_entry_get(ButaiPuppet puppet, ButaiEntry entry, int32_t property);
int32_t butai_entry_set(ButaiPuppet puppet, ButaiEntry entry, int32_t property, double value);
/* Makes the next update choose afresh which way each bone turns. */
int32_t butai_entry_reset_rotation_directions(ButaiPuppet puppet, ButaiEntry entry);

/* ---- Events ---- */

enum ButaiEventType {
  BUTAI_EVENT_START = 0,
  BUTAI_EVENT_INTERRUPT = 1,
  BUTAI_EVENT_COMPLETE = 2,
  BUTAI_EVENT_END = 3,
  BUTAI_EVENT_DISPOSE = 4,
  BUTAI_EVENT_USER = 5 /* One that the animator keyed. */
};

typedef struct ButaiEvent {
  uint32_t size;
  int32_t type;
  ButaiPuppet puppet;
  ButaiEntry entry; /* The id that it had, if it is gone. */
  int32_t track;
  int32_t animation; /* -1 for a fade out. */
  /* The rest is for BUTAI_EVENT_USER. The texts are never null. */
  double time; /* The key's time in its animation. */
  int32_t int_value;
  float float_value;
  float volume;
  float balance;
  const char* name;
  const char* string_value;
  const char* audio;
} ButaiEvent;

/* Takes the oldest event: 1, or 0 if there is none. Those of an update that are not taken before the next are dropped.
 */
int32_t butai_puppet_poll(ButaiPuppet puppet, ButaiEvent* event);
/* One of an animation's event keys, in order of time. Its puppet, entry and track are 0. */
int32_t butai_rig_event_key(ButaiRig rig, int32_t animation, int32_t key, ButaiEvent* event);
/* Only for comparing traces with Spine's own runtimes: events are then lost and repeated where they are there. */
int32_t butai_puppet_imitate_spine_events(ButaiPuppet puppet);

/* ---- Bones ---- */

/* From a bone's space to the puppet's: (p, q) is at (a p + b q + x, c p + d q + y). */
typedef struct ButaiAffine {
  float a, b, c, d, x, y;
} ButaiAffine;

/* Relative to the parent, with y up and counter-clockwise degrees, as in the editor. */
typedef struct ButaiBonePose {
  float x, y, rotation, scale_x, scale_y, shear_x, shear_y;
} ButaiBonePose;

/* 0 while it belongs to a skin that is not worn. */
int32_t butai_bone_active(ButaiPuppet puppet, int32_t bone);
/* The transforms of `count` bones from `first` on, as last posed. */
int32_t butai_bone_world(ButaiPuppet puppet, int32_t first, int32_t count, ButaiAffine* world);
/* The animated pose. What is set stays until an animation keys it. */
int32_t butai_bone_pose(ButaiPuppet puppet, int32_t bone, ButaiBonePose* pose);
int32_t butai_bone_set_pose(ButaiPuppet puppet, int32_t bone, const ButaiBonePose* pose);

enum ButaiOverrideFlag {
  BUTAI_OVERRIDE_POSITION = 1,
  BUTAI_OVERRIDE_ROTATION = 2,
  BUTAI_OVERRIDE_SCALE = 4,
  BUTAI_OVERRIDE_SHEAR = 8,
  BUTAI_OVERRIDE_ADDITIVE = 16 /* Add to the animated values (and multiply the scale) rather than replace them. */
};
/* Holds the values that `flags` names against the animations, with the weight `alpha`. */
int32_t butai_bone_override(ButaiPuppet puppet, int32_t bone, const ButaiBonePose* pose, int32_t flags, float alpha);
/* Holds its origin at a point of the puppet's space. */
int32_t butai_bone_pin(ButaiPuppet puppet, int32_t bone, float x, float y);
/* Ends an override and a pin. */
int32_t butai_bone_clear_override(ButaiPuppet puppet, int32_t bone);

/* ---- Constraints, physics and root motion ---- */

/* Holds a constraint's mix against the animations, until it is cleared. */
int32_t butai_constraint_set_mix(ButaiPuppet puppet, int32_t constraint, float mix);
int32_t butai_constraint_clear_mix(ButaiPuppet puppet, int32_t constraint);
/* Makes an IK constraint reach for a point of the puppet's space, until it is cleared. */
int32_t butai_constraint_aim(ButaiPuppet puppet, int32_t constraint, float x, float y, float mix);
int32_t butai_constraint_clear_aim(ButaiPuppet puppet, int32_t constraint);

/* For a puppet that is drawn through an outer transform: lets physics feel that it moved, or turned about a point. */
int32_t butai_physics_move(ButaiPuppet puppet, float x, float y);
int32_t butai_physics_turn(ButaiPuppet puppet, float x, float y, float degrees);
/* The directions, with y up, in which wind and gravity pull: (1, 0) and (0, -1) at first. */
int32_t butai_physics_set_forces(ButaiPuppet puppet, float windX, float windY, float gravityX, float gravityY);

/* Keeps a bone at its setup position along the flagged axes, and reports each update's keyed movement instead. With
 * neither axis, that is turned off. */
int32_t butai_puppet_set_root_motion(ButaiPuppet puppet, int32_t bone, int32_t alongX, int32_t alongY);

/* ---- Slots ---- */

enum ButaiSlotProperty {
  BUTAI_SLOT_ORDER = 500,      /* Read-only: its place in the draw order, 0 at the back. */
  BUTAI_SLOT_ATTACHMENT = 501, /* Read-only: an index into BUTAI_ATTACHMENTS, or -1. */
  BUTAI_SLOT_RED = 502,        /* The animated colour. What is set stays until an animation keys it. */
  BUTAI_SLOT_GREEN = 503,
  BUTAI_SLOT_BLUE = 504,
  BUTAI_SLOT_ALPHA = 505,
  BUTAI_SLOT_TINT_RED = 506, /* Multiplies that. Animations never undo a tint, nor hiding. */
  BUTAI_SLOT_TINT_GREEN = 507,
  BUTAI_SLOT_TINT_BLUE = 508,
  BUTAI_SLOT_TINT_ALPHA = 509,
  BUTAI_SLOT_VISIBLE = 510
};
double butai_slot_get(ButaiPuppet puppet, int32_t slot, int32_t property);
int32_t butai_slot_set(ButaiPuppet puppet, int32_t slot, int32_t property, double value);

/* Shows what the skins have under `key`, or nothing if it is null or empty, until an animation keys the slot. */
int32_t butai_slot_set_attachment(ButaiPuppet puppet, int32_t slot, const char* key);

/* A picture from outside the atlas. */
typedef struct ButaiImage {
  uint32_t size;
  int32_t page; /* Any number past the rig's pages. It comes back in the batches. */
  float width, height;
  ButaiAffine placement; /* About its middle. All zeros stands for no transform. */
} ButaiImage;
/* Draws a picture on the slot's bone in place of the attachment. Null gives the slot back. */
int32_t butai_slot_set_image(ButaiPuppet puppet, int32_t slot, const ButaiImage* image);
/* Puts a picture on the slot's regions and meshes, or only on those under `key`. Animations still show, hide and deform
 * them. Null gives them their own back. */
int32_t butai_slot_replace_image(ButaiPuppet puppet, int32_t slot, const ButaiImage* image, const char* key);

/* The x, y and rotation of the point under `key`, or with a null key the shown one: 1, or 0 if that is no point. */
int32_t butai_slot_point(ButaiPuppet puppet, int32_t slot, const char* key, float point[3]);
/* The shown attachment's vertices, unclipped, such as a bounding box's. It counts in vertices, of two floats each. */
int32_t butai_slot_vertices(ButaiPuppet puppet, int32_t slot, float* vertices, int32_t capacity);

/* ---- Bounds and hit tests, in the puppet's space. None needs an update first ---- */

typedef struct ButaiRect {
  float x, y, width, height;
} ButaiRect;

enum ButaiBoundsKind {
  BUTAI_BOUNDS_DRAWN = 0, /* Around the triangles of the draw list. */
  BUTAI_BOUNDS_LOOSE = 1, /* Holds those, and never skins: for culling. */
  BUTAI_BOUNDS_SETUP = 2  /* As it would be in the setup pose. */
};
int32_t butai_puppet_bounds(ButaiPuppet puppet, int32_t kind, ButaiRect* bounds);
/* Over a whole animation, sampled at 60 Hz. */
int32_t butai_puppet_animation_bounds(ButaiPuppet puppet, int32_t animation, ButaiRect* bounds);

/* Each returns 1 for a hit, and then writes the slot unless that is null; or 0. They find the first bounding box that
 * holds a point, the first whose outline a segment crosses, and the frontmost drawn triangle at a point. */
int32_t butai_puppet_hit_box(ButaiPuppet puppet, float x, float y, int32_t* slot);
int32_t butai_puppet_hit_segment(ButaiPuppet puppet, float x1, float y1, float x2, float y2, int32_t* slot);
int32_t butai_puppet_hit_triangles(ButaiPuppet puppet, float x, float y, int32_t* slot);

/* ---- Drawing ---- */

/* Triangles that one draw call can take. There are at most 65,535 vertices. */
typedef struct ButaiBatch {
  ButaiRig rig;
  int32_t page;
  int32_t blend;
  int32_t has_dark; /* Whether some slot in it has a dark colour. */
  int32_t first_vertex, vertex_count;
  int32_t first_index, index_count;
} ButaiBatch;

/* Indexed triangles, back to front. Draw them without depth test or face culling. For a premultiplied texel (c, a), the
 * premultiplied result is rgb = color.a * (c * color.rgb + (a - c) * dark.rgb) and alpha = color.a * a. */
typedef struct ButaiDrawList {
  uint32_t size;
  uint32_t revision; /* For one puppet or crowd: while this stays the same, only `positions` has changed. */
  int32_t vertex_count, index_count, batch_count, part_count;
  const float* positions;     /* x and y. */
  const float* uvs;           /* From 0 to 1, with v down the page. */
  const uint8_t* colors;      /* RGBA, with straight alpha. */
  const uint8_t* dark_colors; /* The same; null if no slot of the rig has one. */
  const uint16_t* indices;    /* Counted from their batch's first vertex. */
  const ButaiBatch* batches;
} ButaiDrawList;

/* What one slot drew. Unless it is clipped, its vertices and triangles are in the file's order. */
typedef struct ButaiPart {
  int32_t slot;
  int32_t attachment; /* An index into BUTAI_ATTACHMENTS, or -1 for a picture that stands in for none. */
  int32_t batch;
  int32_t clipped;
  int32_t first_vertex, vertex_count;
  int32_t first_index, index_count;
} ButaiPart;

/* Points into the puppet's own memory, until it is next changed or updated. */
int32_t butai_puppet_draw_list(ButaiPuppet puppet, ButaiDrawList* list);
int32_t butai_puppet_draw_parts(ButaiPuppet puppet, ButaiPart* parts, int32_t capacity);

/* ---- Snapshots, for rollback and replays ---- */

/* An empty one. */
ButaiSnapshot butai_snapshot_create(void);
/* Copies all of a puppet's state but BUTAI_PUPPET_SKIN_ON_UPDATE. It allocates only if there is more to hold than there
 * was. The snapshot outlives the puppet and the rig. */
int32_t butai_puppet_save(ButaiPuppet puppet, ButaiSnapshot snapshot);
/* Makes a puppet what it, or another of the same rig, was: the same calls then give the same bits. The ids of the
 * snapshot's entries work with it, and no others. Any number of threads may restore from one snapshot at once. */
int32_t butai_puppet_restore(ButaiPuppet puppet, ButaiSnapshot snapshot);

/* ---- Many puppets in one call. Stale ids in a list are passed over ---- */

/* Working memory that owns no puppets. It starts `threads` threads, which work beside the caller's. */
ButaiCrowd butai_crowd_create(int32_t threads);
/* Updates each once, much faster than one by one and with the same bits. Returns how many ids were live. */
int32_t butai_crowd_update(ButaiCrowd crowd, const ButaiPuppet* puppets, int32_t count, double dt);
/* Joins their triangles, in the list's order, into as few batches as that allows, with no parts. The memory is the
 * crowd's, until its next such call. */
int32_t butai_crowd_draw_list(ButaiCrowd crowd, const ButaiPuppet* puppets, int32_t count, ButaiDrawList* list);

/* Sets a ButaiPuppetProperty of each to its own value. It stops at the first value that it refuses. */
int32_t butai_puppets_set(const ButaiPuppet* puppets, int32_t count, int32_t property, const double* values);
/* Takes up to `capacity` events, puppet by puppet, and returns how many it took. Set the `size` of the first. */
int32_t butai_puppets_poll(const ButaiPuppet* puppets, int32_t count, ButaiEvent* events, int32_t capacity);
/* Each one's own draw list, with nothing copied; an empty one for a stale id. Set the `size` of the first. */
int32_t butai_puppets_draw_lists(const ButaiPuppet* puppets, int32_t count, ButaiDrawList* lists);
/* Saves each into, or restores it from, its own snapshot. They stop at the first that fails. */
int32_t butai_puppets_save(const ButaiPuppet* puppets, int32_t count, const ButaiSnapshot* snapshots);
int32_t butai_puppets_restore(const ButaiPuppet* puppets, int32_t count, const ButaiSnapshot* snapshots);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif
