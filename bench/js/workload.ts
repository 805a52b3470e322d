// The workloads of butai-bench, as docs/performance.md describes them.

import { readFileSync } from "node:fs";
import path from "node:path";

export interface Group {
  /** Paths. */
  skeleton: string;
  atlas: string;
  skins: string[];
  base: string[];
  overlays: string[];
}

interface Numbers {
  instances: number;
  warmup: number;
  frames: number;
  check_every: number;
  mix?: number;
  flip?: boolean;
  sway?: number;
  switch_every?: number;
  overlay_every?: number;
  overlay_hold?: number;
}

export interface Workload extends Numbers {
  name: string;
  dt: number;
  groups: Group[];
}

interface WorkloadsFile {
  dt: number;
  rigs: Record<string, { binary: string; atlas: string } | undefined>;
  workloads: (Numbers & { name: string; groups: ({ rig: string } & Partial<Group>)[] })[];
}

export function readWorkloads(file: string): Workload[] {
  const { dt, rigs, workloads } = JSON.parse(readFileSync(file, "utf8")) as WorkloadsFile;
  const beside = (name: string) => path.resolve(path.dirname(file), name);
  return workloads.map((workload) => ({
    ...workload,
    dt,
    groups: workload.groups.map(({ rig, skins = [], base = [], overlays = [] }) => {
      const files = rigs[rig];
      if (!files) throw new Error(`${file}: ${workload.name}: "${rig}" names none of the rigs`);
      return { skeleton: beside(files.binary), atlas: beside(files.atlas), skins, base, overlays };
    }),
  }));
}

/** The hash from which every choice in a workload is made. */
export function choice(instance: number, key: number): number {
  let x = Math.imul(instance, 0x9e3779b1) + Math.imul(key, 0x85ebca6b) + 1;
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x ^ (x >>> 16)) >>> 0;
}

export const pick = <T>(list: readonly T[], number: number): T => list[number % list.length] as T;
export const homeOf = (instance: number) => ({ x: 16 * (instance % 100) - 800, y: 8 * Math.floor(instance / 100) });

/** One instance, in whichever runtime is measured. */
export interface Actor {
  setSkin(name: string): void;
  place(x: number, y: number, scaleX: number): void;
  play(track: number, animation: string, loop: boolean, time: number): void;
  fadeOut(track: number, duration: number): void;
}

/** Gives one instance its commands. */
export class Director {
  readonly #workload: Workload;
  readonly #group: Group;
  readonly #instance: number;
  readonly #actor: Actor;
  readonly #scaleX: number;
  readonly #switchPhase: number;
  readonly #overlayPhase: number;
  #current: number;

  constructor(workload: Workload, instance: number, actor: Actor) {
    const group = pick(workload.groups, instance);
    [this.#workload, this.#group, this.#instance, this.#actor] = [workload, group, instance, actor];
    this.#scaleX = workload.flip && choice(instance, 5) % 2 === 1 ? -1 : 1;
    this.#switchPhase = choice(instance, 3) % (workload.switch_every ?? 1);
    this.#overlayPhase = choice(instance, 4) % (workload.overlay_every ?? 1);
    this.#current = choice(instance, 1) % group.base.length;
    if (group.skins.length > 0) actor.setSkin(pick(group.skins, choice(instance, 0)));
    actor.place(homeOf(instance).x, homeOf(instance).y, this.#scaleX);
    actor.play(0, pick(group.base, this.#current), true, (2 * (choice(instance, 2) % 8192) + 1) / 2048);
  }

  /** Called before each frame's update, with frames counted from 0. */
  direct(frame: number): void {
    const { switch_every, overlay_every, overlay_hold, sway, mix = 0 } = this.#workload;
    const { base, overlays } = this.#group;
    const instance = this.#instance;
    if (switch_every && base.length > 1 && (frame + this.#switchPhase) % switch_every === 0) {
      this.#current = (this.#current + 1 + (choice(instance, 1000 + 2 * frame) % (base.length - 1))) % base.length;
      this.#actor.play(0, pick(base, this.#current), true, 0);
    }
    if (overlay_every && overlays.length > 0) {
      const phase = (frame + this.#overlayPhase) % overlay_every;
      if (phase === 0) this.#actor.play(1, pick(overlays, choice(instance, 1001 + 2 * frame)), false, 0);
      else if (phase === overlay_hold && frame >= phase) this.#actor.fadeOut(1, mix);
    }
    if (sway) {
      const { x, y } = homeOf(instance);
      this.#actor.place(x + sway * Math.abs(((frame + instance) % 64) - 32), y, this.#scaleX);
    }
  }
}
