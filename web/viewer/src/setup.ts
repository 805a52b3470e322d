// What a rig wears and plays. It goes by names, so the crowd and an export can repeat it, and it outlasts a reload.

import { Puppet, type Rect, type Rig } from "butai-rig";

export interface Track {
  animation: string | undefined;
  loop: boolean;
  additive: boolean;
  alpha: number;
  mix: number;
}

export const newTrack = (animation?: string): Track => ({
  animation,
  loop: true,
  additive: false,
  alpha: 1,
  mix: 0.15,
});

const isEmpty = (box: Rect) => !(box.width > 0 && box.height > 0);

function united(a: Rect, b: Rect): Rect {
  if (isEmpty(a) || isEmpty(b)) return isEmpty(a) ? b : a;
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

export class Setup {
  readonly rig: Rig;
  skins: string[];
  readonly tracks: Track[];
  readonly hiddenSlots: Set<string>;
  /** From a slot to the key of what it shows. */
  readonly swappedSlots: Map<string, string>;

  /** Takes over an earlier setup, with the rig's defaults for the names that it lacks. */
  constructor(rig: Rig, earlier?: Setup) {
    const has = (list: readonly { name: string }[], wanted?: string) => list.some(({ name }) => name === wanted);
    this.rig = rig;
    this.skins = earlier?.skins.every((skin) => has(rig.skins, skin))
      ? [...earlier.skins]
      : [rig.fullestSkin ?? []].flat();
    this.tracks = (earlier?.tracks ?? [newTrack(rig.defaultAnimation)]).map((track) => ({
      ...track,
      animation:
        track.animation === undefined || has(rig.animations, track.animation) ? track.animation : rig.defaultAnimation,
    }));
    this.hiddenSlots = new Set(earlier?.hiddenSlots);
    this.swappedSlots = new Map([...(earlier?.swappedSlots ?? [])].filter(([slot]) => has(rig.slots, slot)));
  }

  lengthOf(track: Track): number {
    return this.rig.animations.find(({ name }) => name === track.animation)?.duration ?? 0;
  }

  /** That of the longest animation that plays. */
  get duration(): number {
    return Math.max(...this.tracks.map((track) => this.lengthOf(track)));
  }

  /** For each slot, the keys of what it can show in the skins that are worn. */
  attachmentKeys(): Set<string>[] {
    const keys = this.rig.slots.map(() => new Set<string>());
    const isWorn = this.rig.skins.map(({ name }) => name === "default" || this.skins.includes(name));
    for (const { slot, skin, key } of this.rig.attachments) if (isWorn[skin]) keys[slot]?.add(key);
    return keys;
  }

  /** Forgets the swaps that the skins no longer allow. */
  checkSwaps(): void {
    const keys = this.attachmentKeys();
    this.rig.slots.forEach(({ name }, slot) => {
      if (!keys[slot]?.has(this.swappedSlots.get(name) ?? "")) this.swappedSlots.delete(name);
    });
  }

  /** At the start of its animations, and not yet posed. */
  makePuppet(): Puppet {
    const puppet = new Puppet(this.rig);
    this.dress(puppet);
    this.tracks.forEach((_, index) => this.start(puppet, index, 0));
    return puppet;
  }

  dress(puppet: Puppet): void {
    puppet.setSkins(...this.skins);
    puppet.resetSlots();
    this.rig.slots.forEach(({ name }, index) => (puppet.slot(index).visible = !this.hiddenSlots.has(name)));
  }

  start(puppet: Puppet, index: number, mix: number): void {
    const track = this.tracks[index];
    if (mix === 0) {
      // With no fade, nothing else would take back what the old animation keyed.
      puppet.clear(index);
      puppet.resetPose();
    }
    if (track?.animation !== undefined) {
      const { loop, alpha, additive } = track;
      puppet.play(track.animation, { track: index, loop, alpha, additive, mix });
    } else if (puppet.current(index)) {
      puppet.fadeOut(index, mix);
    }
  }

  seek(puppet: Puppet, time: number, endsFades = true): void {
    this.tracks.forEach((track, index) => {
      const entry = puppet.current(index);
      const length = this.lengthOf(track);
      if (!entry) return;
      entry.animationTime = track.loop && length > 0 ? time % length : Math.min(time, length);
      if (endsFades) entry.mixTime = entry.mixDuration;
    });
  }

  /** Runs `update` on the puppets, with what must come before and after it. */
  step(puppets: readonly Puppet[], update: () => void): void {
    // Where no lower track has keys, a track that adds or blends would otherwise build on its own last frame.
    if (this.tracks.some((track) => track.additive || track.alpha < 1)) for (const each of puppets) each.resetPose();
    update();
    for (const [slot, key] of this.swappedSlots) for (const each of puppets) each.slot(slot).setAttachment(key);
  }

  /** The box around all that shows in one loop, with a margin. */
  bounds(): Rect {
    using probe = this.makePuppet();
    const { duration } = this;
    const steps = Math.min(Math.ceil(duration * 60), 1200);
    let box: Rect = { x: 0, y: 0, width: 0, height: 0 };
    for (let step = 0; step <= steps; ++step) {
      // It stops just short of the end, where a loop would begin again.
      this.step([probe], () => probe.update(step === 0 ? 0 : (0.9999 * duration) / steps));
      box = united(box, probe.bounds());
    }
    if (isEmpty(box)) return { x: -100, y: -100, width: 200, height: 200 };
    const margin = 0.04 * Math.max(box.width, box.height);
    return { x: box.x - margin, y: box.y - margin, width: box.width + 2 * margin, height: box.height + 2 * margin };
  }
}
