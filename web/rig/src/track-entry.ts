import { c, check, checkReal, choice } from "./runtime/calls.ts";
import type { TrackPlayer } from "./track-player.ts";
import { itemAt, type Key } from "./values.ts";

const mixCurves = ["linear", "smooth", "easeIn", "easeOut"] as const;
export type MixCurve = (typeof mixCurves)[number];

// As ButaiEntryProperty.
const numbers = {
  delay: 406,
  trackTime: 407,
  animationTime: 408,
  trackEnd: 409,
  loopStart: 410,
  loopStartFiring: 411,
  loopEnd: 412,
  lastTime: 413,
  timeScale: 414,
  alpha: 415,
  mixDuration: 416,
  mixTime: 417,
  eventThreshold: 423,
  attachmentThreshold: 424,
  drawOrderThreshold: 425,
  attachmentAlphaThreshold: 426,
};
const flags = { loop: 405, reverse: 419, additive: 420, holdPrevious: 421, shortestRotation: 422 };
const others = { track: 400, mixingFrom: 401, next: 402, finished: 403, animation: 404, mixCurve: 418 };

/** One playing or queued animation. It may be kept for ever: once it is gone, it reads as zeros and ignores changes. */
export class TrackEntry {
  declare loop: boolean;
  declare reverse: boolean;
  /** Add to the tracks below rather than replace them. Set this and `holdPrevious` before the entry's first update. */
  declare additive: boolean;
  /** Keeps the previous entry at full weight while this one fades in. Spine 4.3 rigs do that by themselves. */
  declare holdPrevious: boolean;
  /** Mixes rotations as plain numbers, with no memory of which way they were turning. */
  declare shortestRotation: boolean;
  /** A current entry's remaining wait; for a queued one, its predecessor's track time at which it takes over. */
  declare delay: number;
  /** The time played so far, over all loops. Setting it later fires the keys that it jumps over. */
  declare trackTime: number;
  /** The moment of the animation that shows. Setting it stays within the present loop and fires no events. */
  declare animationTime: number;
  /** The track time at which the entry is dropped; by default never. */
  declare trackEnd: number;
  /** The part of the animation that plays. */
  declare loopStart: number;
  declare loopEnd: number;
  /** The same as `loopStart`, but once it is set so, the event keys before it fire. */
  declare loopStartFiring: number;
  /** The animation time up to which events have fired; -1 at first. */
  declare lastTime: number;
  /** A factor on its speed, beside the puppet's. */
  declare timeScale: number;
  /** Its weight. */
  declare alpha: number;
  /** The length of the fade into this entry, and how far that has got. */
  declare mixDuration: number;
  declare mixTime: number;
  /** While it fades out, each of these goes on until the fade's progress reaches it. */
  declare eventThreshold: number;
  declare attachmentThreshold: number;
  declare drawOrderThreshold: number;
  /** Its attachment keys count only while its alpha is at least this. */
  declare attachmentAlphaThreshold: number;

  static {
    for (const [name, property] of Object.entries({ ...numbers, ...flags })) {
      const isFlag = name in flags;
      Object.defineProperty(this.prototype, name, {
        get(this: TrackEntry) {
          return isFlag ? this.#get(property) !== 0 : this.#get(property);
        },
        set(this: TrackEntry, value: number) {
          this.#set(property, isFlag ? Number(Boolean(value)) : value);
        },
      });
    }
  }

  readonly #player: TrackPlayer;
  readonly #id: number;

  /** @internal */
  constructor(player: TrackPlayer, id: number) {
    this.#player = player;
    this.#id = id;
  }

  /** Whether it still plays, fades or waits. */
  get alive(): boolean {
    return c.butai_entry_alive(this.#player.id, this.#id) === 1;
  }

  get track(): number {
    return this.#get(others.track);
  }

  /** Its name; empty for the entry of a fade out. Setting it swaps the animation with no fade, and the clock goes on. */
  get animation(): string {
    return (this.alive ? this.#player.rig.animations[this.#get(others.animation)]?.name : undefined) ?? "";
  }

  set animation(animation: Key) {
    this.#set(others.animation, this.#player.rig.indexOf("animations", animation));
  }

  /** Whether it has played through once. */
  get finished(): boolean {
    return this.#get(others.finished) !== 0;
  }

  /** The entry that this one is fading in over. */
  get mixingFrom(): TrackEntry | undefined {
    return this.#player.entryIfAny(this.#get(others.mixingFrom));
  }

  /** The entry that is queued after it. */
  get next(): TrackEntry | undefined {
    return this.#player.entryIfAny(this.#get(others.next));
  }

  /** The shape of the fade into it. */
  get mixCurve(): MixCurve {
    return itemAt(mixCurves, this.#get(others.mixCurve));
  }

  set mixCurve(curve: MixCurve) {
    this.#set(others.mixCurve, choice(mixCurves, curve));
  }

  /** Makes the next update choose afresh which way each bone turns. */
  resetRotationDirections(): void {
    if (this.alive) check(c.butai_entry_reset_rotation_directions(this.#player.id, this.#id));
  }

  #get(property: number): number {
    return this.alive ? checkReal(c.butai_entry_get(this.#player.id, this.#id, property)) : 0;
  }

  #set(property: number, value: number): void {
    if (this.alive) check(c.butai_entry_set(this.#player.id, this.#id, property, value));
  }
}
