// The functions of butai/rig.h that the package calls. The build exports those that are named here, and drops the rest.

/** An id, an index, a flag or an address. */
type Int = number;

export interface CApi {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: Int): Int;
  free(address: Int): void;
  heap_in_use(): Int;

  butai_last_error(): Int;
  butai_last_status(): Int;
  butai_destroy(id: Int): Int;
  butai_object_count(): Int;

  butai_is_skeleton(content: Int, size: Int): Int;
  butai_rig_load_from_disk(path: Int, atlasPath: Int, scale: number, flags: Int): Int;
  butai_rig_prepare(rig: Int): Int;
  butai_rig_count(rig: Int, list: Int): Int;
  butai_rig_name(rig: Int, list: Int, index: Int): Int;
  butai_rig_find(rig: Int, list: Int, name: Int): Int;
  butai_rig_info(rig: Int, info: Int, index: Int): number;
  butai_rig_text(rig: Int, text: Int, index: Int): Int;
  butai_rig_event_key(rig: Int, animation: Int, key: Int, event: Int): Int;
  butai_examine_alpha(pixels: Int, width: Int, height: Int): Int;
  butai_rig_page_alpha(rig: Int, page: Int, evidence: Int, count: Int, warning: Int): Int;

  butai_puppet_create(rig: Int): Int;
  butai_puppet_update(puppet: Int, dt: number): Int;
  butai_puppet_animate(puppet: Int, dt: number): Int;
  butai_puppet_pose(puppet: Int): Int;
  butai_puppet_get(puppet: Int, property: Int): number;
  butai_puppet_set(puppet: Int, property: Int, value: number): Int;
  butai_puppet_teleport(puppet: Int, x: number, y: number): Int;
  butai_puppet_set_skins(puppet: Int, skins: Int, count: Int): Int;
  butai_puppet_skins(puppet: Int, skins: Int, capacity: Int): Int;
  butai_puppet_reset(puppet: Int, flags: Int): Int;

  butai_puppet_play(puppet: Int, track: Int, animation: Int, loop: Int, options: Int): Int;
  butai_puppet_queue(puppet: Int, track: Int, animation: Int, loop: Int, options: Int): Int;
  butai_puppet_fade_out(puppet: Int, track: Int, duration: number): Int;
  butai_puppet_queue_fade_out(puppet: Int, track: Int, duration: number, delay: number): Int;
  butai_puppet_fade_out_all(puppet: Int, duration: number): Int;
  butai_puppet_clear(puppet: Int, track: Int): Int;
  butai_puppet_clear_all(puppet: Int): Int;
  butai_puppet_set_mix(puppet: Int, from: Int, to: Int, duration: number): Int;
  butai_puppet_current(puppet: Int, track: Int): Int;
  butai_puppet_tracks(puppet: Int, entries: Int, capacity: Int): Int;
  butai_puppet_poll(puppet: Int, event: Int): Int;
  butai_puppet_imitate_spine_events(puppet: Int): Int;
  butai_entry_alive(puppet: Int, entry: Int): Int;
  butai_entry_get(puppet: Int, entry: Int, property: Int): number;
  butai_entry_set(puppet: Int, entry: Int, property: Int, value: number): Int;
  butai_entry_reset_rotation_directions(puppet: Int, entry: Int): Int;

  butai_bone_active(puppet: Int, bone: Int): Int;
  butai_bone_world(puppet: Int, first: Int, count: Int, world: Int): Int;
  butai_bone_pose(puppet: Int, bone: Int, pose: Int): Int;
  butai_bone_set_pose(puppet: Int, bone: Int, pose: Int): Int;
  butai_bone_override(puppet: Int, bone: Int, pose: Int, flags: Int, alpha: number): Int;
  butai_bone_pin(puppet: Int, bone: Int, x: number, y: number): Int;
  butai_bone_clear_override(puppet: Int, bone: Int): Int;

  butai_constraint_set_mix(puppet: Int, constraint: Int, mix: number): Int;
  butai_constraint_clear_mix(puppet: Int, constraint: Int): Int;
  butai_constraint_aim(puppet: Int, constraint: Int, x: number, y: number, mix: number): Int;
  butai_constraint_clear_aim(puppet: Int, constraint: Int): Int;
  butai_physics_move(puppet: Int, x: number, y: number): Int;
  butai_physics_turn(puppet: Int, x: number, y: number, degrees: number): Int;
  butai_physics_set_forces(puppet: Int, windX: number, windY: number, gravityX: number, gravityY: number): Int;
  butai_puppet_set_root_motion(puppet: Int, bone: Int, alongX: Int, alongY: Int): Int;

  butai_slot_get(puppet: Int, slot: Int, property: Int): number;
  butai_slot_set(puppet: Int, slot: Int, property: Int, value: number): Int;
  butai_slot_set_attachment(puppet: Int, slot: Int, key: Int): Int;
  butai_slot_set_image(puppet: Int, slot: Int, image: Int): Int;
  butai_slot_replace_image(puppet: Int, slot: Int, image: Int, key: Int): Int;
  butai_slot_point(puppet: Int, slot: Int, key: Int, pose: Int): Int;
  butai_slot_vertices(puppet: Int, slot: Int, vertices: Int, capacity: Int): Int;

  butai_puppet_bounds(puppet: Int, kind: Int, bounds: Int): Int;
  butai_puppet_animation_bounds(puppet: Int, animation: Int, bounds: Int): Int;
  butai_puppet_hit_box(puppet: Int, x: number, y: number, slot: Int): Int;
  butai_puppet_hit_segment(puppet: Int, x1: number, y1: number, x2: number, y2: number, slot: Int): Int;
  butai_puppet_hit_triangles(puppet: Int, x: number, y: number, slot: Int): Int;

  butai_puppet_draw_list(puppet: Int, list: Int): Int;
  butai_puppet_draw_parts(puppet: Int, parts: Int, capacity: Int): Int;
  butai_snapshot_create(): Int;
  butai_puppet_save(puppet: Int, snapshot: Int): Int;
  butai_puppet_restore(puppet: Int, snapshot: Int): Int;
  butai_crowd_create(threads: Int): Int;
  butai_crowd_update(crowd: Int, puppets: Int, count: Int, dt: number): Int;
}
