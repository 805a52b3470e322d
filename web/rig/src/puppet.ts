import { Bone } from "./bone.ts";
import { DrawList } from "./draw-list.ts";
import type { Rig } from "./rig.ts";
import { c, check, choice, intAt, ints, listed, requireFinite, scratch, struct } from "./runtime/calls.ts";
import { readColor, Slot, writeColor } from "./slot.ts";
import { Snapshot } from "./snapshot.ts";
import { deliverEvents, TrackPlayer } from "./track-player.ts";
import { type Color, itemAt, type Key, type Point, type Rect } from "./values.ts";

const physicsModes = ["update", "off", "hold", "reset"] as const;
/** "hold" shows the present offsets and simulates nothing. "reset" comes to rest before each update. */
export type PhysicsMode = (typeof physicsModes)[number];

/** As ButaiPuppetProperty. A point's y follows its x. */
const property = {
  position: 300,
  scale: 302,
  yDown: 304,
  color: 305,
  physics: 311,
  skinOnUpdate: 312,
  rootMotion: 313,
};
const rect = ["x", "y", "width", "height"] as const;

/**
 * One character: the tracks, pose and triangles of an instance of a rig. "The puppet's space" is the one that it is
 * placed in. A call with an unknown name or a number that is not finite throws a `RigError`, and changes nothing.
 */
export class Puppet extends TrackPlayer {
  #drawList: DrawList | undefined;
  readonly #bones: Bone[] = [];
  readonly #slots: Slot[] = [];

  /** In the setup pose, with no skin but the default one, and y up. */
  // eslint-disable-next-line @typescript-eslint/no-useless-constructor -- It makes the constructor public.
  constructor(rig: Rig) {
    super(rig);
  }

  /** Animates by so many seconds, poses and skins, then calls the listeners. A `Crowd` does this for many, faster. */
  update(dt: number): void {
    check(c.butai_puppet_update(this.id, dt));
    if (this.listeners) deliverEvents([this]);
  }

  /** The two halves of `update`, for code that changes bones between them. */
  animate(dt: number): void {
    check(c.butai_puppet_animate(this.id, dt));
  }

  pose(): void {
    check(c.butai_puppet_pose(this.id));
    if (this.listeners) deliverEvents([this]);
  }

  /** The triangles of the last pose. It is the same object each time, and holds until the puppet is next changed. */
  drawList(): DrawList {
    return (this.#drawList ??= new DrawList(this)).refresh();
  }

  /** Copies its whole state. Filling a snapshot again allocates nothing. */
  snapshot(into = new Snapshot()): Snapshot {
    check(c.butai_puppet_save(this.id, into.id));
    return into;
  }

  /** Afterwards the same calls give the same bits. In the puppet that was saved, the entries of that time live again. */
  restore(snapshot: Snapshot): void {
    check(c.butai_puppet_restore(this.id, snapshot.id));
  }

  /** When off, skinning waits until `drawList` is called, so a puppet that is not drawn costs less. */
  get skinOnUpdate(): boolean {
    return this.read(property.skinOnUpdate) !== 0;
  }

  set skinOnUpdate(on: boolean) {
    this.write(property.skinOnUpdate, on ? 1 : 0);
  }

  /** Physics feels a change of position, but not a `teleport`. */
  get position(): Readonly<Point> {
    return this.#point(property.position);
  }

  set position(position: Point) {
    this.#setPoint(property.position, "the position", position);
  }

  teleport({ x, y }: Point): void {
    check(c.butai_puppet_teleport(this.id, x, y));
  }

  /** A negative scale flips. */
  get scale(): Readonly<Point> {
    return this.#point(property.scale);
  }

  set scale(scale: Point) {
    this.#setPoint(property.scale, "the scale", scale);
  }

  /** Whether y runs down in the puppet's space. */
  get yDown(): boolean {
    return this.read(property.yDown) !== 0;
  }

  set yDown(down: boolean) {
    this.write(property.yDown, down ? 1 : 0);
  }

  /** Multiplies every slot's colour. */
  get color(): Readonly<Color> {
    return readColor((channel) => this.read(property.color + channel));
  }

  set color(color: Color) {
    writeColor(color, (channel, value) => this.write(property.color + channel, value));
  }

  /** The names of the skins that it wears. */
  get skins(): string[] {
    const worn = listed(4, (to, capacity) => c.butai_puppet_skins(this.id, to, capacity), intAt);
    return worn.map((index) => itemAt(this.rig.skins, index).name);
  }

  /** Wears skins over the default one; later ones win. Call `resetSlots` to show their setup attachments. */
  setSkins(...skins: Key[]): void {
    const indices = skins.map((skin) => this.rig.indexOf("skins", skin));
    const address = scratch(4 * indices.length);
    ints.set(indices, address >> 2);
    check(c.butai_puppet_set_skins(this.id, address, indices.length));
  }

  /** Back to the setup pose: everything; bones and constraints; slots and the draw order. */
  resetPose(): void {
    check(c.butai_puppet_reset(this.id, 3));
  }

  resetBones(): void {
    check(c.butai_puppet_reset(this.id, 1));
  }

  resetSlots(): void {
    check(c.butai_puppet_reset(this.id, 2));
  }

  bone(bone: Key): Bone {
    const index = this.rig.indexOf("bones", bone);
    return (this.#bones[index] ??= new Bone(this, index));
  }

  slot(slot: Key): Slot {
    const index = this.rig.indexOf("slots", slot);
    return (this.#slots[index] ??= new Slot(this, index));
  }

  /** Holds a constraint's mix against the animations. Null gives it back. */
  setConstraintMix(constraint: Key, mix: number | null): void {
    const index = this.rig.indexOf("constraints", constraint);
    check(
      mix === null ? c.butai_constraint_clear_mix(this.id, index) : c.butai_constraint_set_mix(this.id, index, mix),
    );
  }

  /** Makes an IK constraint reach for a point of the puppet's space. Null ends that. */
  aim(constraint: Key, point: Point | null, mix = 1): void {
    const index = this.rig.indexOf("constraints", constraint);
    if (point) check(c.butai_constraint_aim(this.id, index, point.x, point.y, mix));
    else check(c.butai_constraint_clear_aim(this.id, index));
  }

  /** The box around the triangles of the draw list. */
  bounds(): Rect {
    return struct(rect, (to) => c.butai_puppet_bounds(this.id, 0, to));
  }

  /** A box that holds `bounds()`, for culling. It never skins. */
  looseBounds(): Rect {
    return struct(rect, (to) => c.butai_puppet_bounds(this.id, 1, to));
  }

  /** The bounds that it would have in the setup pose, and over a whole animation. */
  setupBounds(): Rect {
    return struct(rect, (to) => c.butai_puppet_bounds(this.id, 2, to));
  }

  animationBounds(animation: Key): Rect {
    const index = this.rig.indexOf("animations", animation);
    return struct(rect, (to) => c.butai_puppet_animation_bounds(this.id, index, to));
  }

  /** The first slot whose bounding box holds a point or, with a second point, whose outline that segment crosses. */
  hitBoundingBox({ x, y }: Point, to?: Point): Slot | undefined {
    return this.#hit((slot) =>
      to ? c.butai_puppet_hit_segment(this.id, x, y, to.x, to.y, slot) : c.butai_puppet_hit_box(this.id, x, y, slot),
    );
  }

  /** The frontmost slot with a drawn triangle at a point. */
  hitTriangles({ x, y }: Point): Slot | undefined {
    return this.#hit((slot) => c.butai_puppet_hit_triangles(this.id, x, y, slot));
  }

  /** Keeps a bone at its setup position and reports its keyed movement in `rootMotion` instead. Null ends that. */
  setRootMotion(bone: Key | null, { x = true, y = true } = {}): void {
    const on = bone !== null;
    const index = on ? this.rig.indexOf("bones", bone) : 0;
    check(c.butai_puppet_set_root_motion(this.id, index, on && x ? 1 : 0, on && y ? 1 : 0));
  }

  /** How far that bone would have moved in the last update, in the puppet's space. */
  get rootMotion(): Point {
    return this.#point(property.rootMotion);
  }

  get physicsMode(): PhysicsMode {
    return itemAt(physicsModes, this.read(property.physics));
  }

  set physicsMode(mode: PhysicsMode) {
    this.write(property.physics, choice(physicsModes, mode));
  }

  /** Brings all physics to rest. */
  resetPhysics(): void {
    check(c.butai_puppet_reset(this.id, 4));
  }

  /** For a puppet that is drawn through an outer transform: lets physics feel that it moved, or turned about a point. */
  movePhysics({ x, y }: Point): void {
    check(c.butai_physics_move(this.id, x, y));
  }

  turnPhysics({ x, y }: Point, degrees: number): void {
    check(c.butai_physics_turn(this.id, x, y, degrees));
  }

  /** The directions, with y up, in which wind and gravity pull: (1, 0) and (0, -1) at first. */
  setPhysicsForces(wind: Point, gravity: Point): void {
    check(c.butai_physics_set_forces(this.id, wind.x, wind.y, gravity.x, gravity.y));
  }

  #point(x: number): Point {
    return { x: this.read(x), y: this.read(x + 1) };
  }

  #setPoint(first: number, what: string, { x, y }: Point): void {
    requireFinite(what, [x, y]);
    this.write(first, x);
    this.write(first + 1, y);
  }

  #hit(test: (slot: number) => number): Slot | undefined {
    const slot = scratch();
    return check(test(slot)) === 1 ? this.slot(intAt(slot)) : undefined;
  }
}
