import type { Puppet } from "./puppet.ts";
import { c, check, floats, scratch, struct } from "./runtime/calls.ts";
import { itemAt, type Matrix, type Point } from "./values.ts";

/** A bone's transform relative to its parent, with y up and counter-clockwise degrees, as in the editor. */
export interface BonePose extends Point {
  rotation: number;
  scaleX: number;
  scaleY: number;
  shearX: number;
  shearY: number;
}

/** Values that take the place of a bone's animated ones on every update, before constraints run. */
export interface BoneOverride {
  position?: Point;
  rotation?: number;
  scale?: Point;
  shear?: Point;
  /** Their weight; 1 by default. */
  alpha?: number;
  /** Add to the animated values (and multiply the scale) rather than replace them. */
  additive?: boolean;
}

const poseFields = ["x", "y", "rotation", "scaleX", "scaleY", "shearX", "shearY"] as const;
const matrixFields = ["a", "b", "c", "d", "x", "y"] as const;

function writePose(values: number[]): number {
  const address = scratch();
  floats.set(values, address >> 2);
  return address;
}

/** One bone of one puppet. */
export class Bone {
  readonly name: string;
  /** Its place in `Rig.bones`. */
  readonly index: number;
  readonly #puppet: Puppet;

  /** @internal */
  constructor(puppet: Puppet, index: number) {
    this.#puppet = puppet;
    this.index = index;
    this.name = itemAt(puppet.rig.bones, index).name;
  }

  /** False while it belongs to a skin that is not worn. */
  get active(): boolean {
    return check(c.butai_bone_active(this.#puppet.id, this.index)) === 1;
  }

  /** From the bone's space to the puppet's, as last posed. */
  get world(): Matrix {
    return struct(matrixFields, (to) => c.butai_bone_world(this.#puppet.id, this.index, 1, to));
  }

  /** The animated pose. What is assigned stays until an animation keys it; what is left out is kept. */
  get pose(): Readonly<BonePose> {
    return struct(poseFields, (to) => c.butai_bone_pose(this.#puppet.id, this.index, to));
  }

  set pose(changes: Partial<BonePose>) {
    const old = this.pose;
    const pose = writePose(poseFields.map((field) => changes[field] ?? old[field]));
    check(c.butai_bone_set_pose(this.#puppet.id, this.index, pose));
  }

  /** Holds values against the animations until it is cleared. It replaces an earlier override. */
  setOverride({ position, rotation, scale, shear, alpha = 1, additive = false }: BoneOverride): void {
    const pair = (point?: Point) => (point ? [point.x, point.y] : [0, 0]);
    const pose = writePose([...pair(position), rotation ?? 0, ...pair(scale), ...pair(shear)]);
    const given = [position, rotation !== undefined, scale, shear, additive];
    const flags = given.reduce((sum: number, each, bit) => sum | (each ? 1 << bit : 0), 0);
    check(c.butai_bone_override(this.#puppet.id, this.index, pose, flags, alpha));
  }

  /** Holds its origin at a point of the puppet's space, wherever its parent goes, until it is cleared. */
  pin({ x, y }: Point): void {
    check(c.butai_bone_pin(this.#puppet.id, this.index, x, y));
  }

  /** Ends an override and a pin. */
  clearOverride(): void {
    check(c.butai_bone_clear_override(this.#puppet.id, this.index));
  }
}
