// A rig at play: its puppet, the crowd around it, and their clock.

import { Crowd, type Puppet, type Rect } from "butai-rig";

import { newTrack, type Setup } from "./setup.ts";

/** The frame of Spine's editor. */
export const framesPerSecond = 30;
/** Spreads the crowd's animations evenly, however many play. */
const goldenRatio = (Math.sqrt(5) - 1) / 2;

/** Sends "change" when the setup, the crowd or `paused` has changed. */
export class Player extends EventTarget {
  readonly setup: Setup;
  /** The one that the overlays, the timeline and an export are about. */
  readonly lead: Puppet;
  /** With the lead, in the order of drawing. */
  readonly puppets: Puppet[];
  /** Around one puppet, and around all. */
  bounds: Rect;
  crowdBounds: Rect;
  /** The track that the list of animations sets. */
  track = 0;
  speed = 1;
  #paused = false;
  #isStale = true;
  readonly #crowd = new Crowd();

  constructor(setup: Setup) {
    super();
    setup.checkSwaps();
    this.setup = setup;
    this.lead = setup.makePuppet();
    this.puppets = [this.lead];
    this.crowdBounds = this.bounds = setup.bounds();
  }

  dispose(): void {
    for (const owned of [...this.puppets, this.#crowd, this.setup.rig]) owned.dispose();
  }

  onChange(listener: () => void, signal: AbortSignal): void {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    if (paused === this.#paused) return;
    this.#paused = paused;
    if (!paused && this.time >= this.setup.duration) this.seek(0);
    this.dispatchEvent(new Event("change"));
  }

  /** The moment of the longest animation. */
  get time(): number {
    const { tracks, duration } = this.setup;
    const longest = tracks.findIndex((track) => this.setup.lengthOf(track) === duration);
    return duration > 0 ? (this.lead.current(longest)?.animationTime ?? 0) : 0;
  }

  /** False if nothing can have moved. */
  update(elapsed: number): boolean {
    if (this.#paused && !this.#isStale) return false;
    this.#advance(this.#paused ? 0 : elapsed * this.speed);
    this.#isStale = false;
    return true;
  }

  seek(time: number): void {
    // A loop's very end is its start.
    const shown = Math.max(Math.min(time, this.setup.duration - 1e-5), 0);
    this.puppets.forEach((puppet, place) => this.setup.seek(puppet, shown + this.#headStart(place)));
    this.#isStale = true;
  }

  /** Lands on whole frames, where the keys are. Going forward is played, so that events fire and physics moves. */
  stepFrame(direction: 1 | -1): void {
    this.paused = true;
    const { time } = this;
    const frame = direction * Math.floor(direction * time * framesPerSecond + 0.01);
    const wanted = (frame + direction) / framesPerSecond + 1e-6;
    if (direction > 0) this.#advance(wanted - time);
    else this.seek(wanted < 0 ? this.setup.duration + wanted : wanted);
    this.#isStale = true;
  }

  play(animation: string | undefined): void {
    const track = this.setup.tracks[this.track];
    if (!track) return;
    track.animation = animation;
    this.puppets.forEach((puppet, place) => {
      this.setup.start(puppet, this.track, this.#paused ? 0 : track.mix);
      if (place > 0) this.setup.seek(puppet, this.time + this.#headStart(place), false);
    });
    this.#changed();
  }

  playNext(direction: 1 | -1): void {
    const names = this.setup.rig.animations.map(({ name }) => name);
    const place = names.findIndex((name) => name === this.setup.tracks[this.track]?.animation);
    this.play(names.at(((place < 0 && direction < 0 ? 0 : place) + direction) % names.length));
  }

  chooseTrack(index: number): void {
    this.track = index;
    this.dispatchEvent(new Event("change"));
  }

  addTrack(): void {
    this.chooseTrack(this.setup.tracks.push(newTrack()) - 1);
  }

  removeTrack(): void {
    this.setup.tracks.pop();
    this.track = Math.min(this.track, this.setup.tracks.length - 1);
    this.applyTrack(this.setup.tracks.length);
  }

  /** Call it after changing a track's loop, alpha or blending. */
  applyTrack(index: number): void {
    const { time } = this;
    for (const puppet of this.puppets) this.setup.start(puppet, index, 0);
    this.seek(time);
    this.#changed();
  }

  /** Call it after changing the skins or the slots. */
  dress(): void {
    this.setup.checkSwaps();
    for (const puppet of this.puppets) this.setup.dress(puppet);
    this.#changed();
  }

  setCrowdSize(size: number): void {
    for (const puppet of this.puppets.splice(size)) puppet.dispose();
    while (this.puppets.length < size) {
      const puppet = this.setup.makePuppet();
      this.setup.seek(puppet, this.time + this.#headStart(this.puppets.length));
      this.puppets.push(puppet);
    }
    this.#changed();
  }

  #headStart(place: number): number {
    return ((place * goldenRatio) % 1) * this.setup.duration;
  }

  #advance(time: number): void {
    this.setup.step(this.puppets, () => this.#crowd.update(this.puppets, time));
  }

  #changed(): void {
    this.bounds = this.setup.bounds();
    this.#arrange();
    this.#isStale = true;
    this.dispatchEvent(new Event("change"));
  }

  /** In rows that overlap, as a crowd's do, from the lead at the back left. */
  #arrange(): void {
    const { x, y, width, height } = this.bounds;
    const [across, down] = [0.7 * width, 0.6 * height];
    const count = this.puppets.length;
    const columns = Math.min(Math.ceil(Math.sqrt((1.2 * count * down) / across)), count);
    const depth = (Math.ceil(count / columns) - 1) * down;
    this.puppets.forEach((puppet, place) => {
      const row = Math.floor(place / columns);
      puppet.teleport({ x: ((place % columns) + (row % 2) / 2) * across, y: -row * down });
    });
    const breadth = (columns - (depth > 0 ? 0.5 : 1)) * across;
    this.crowdBounds = { x, y: y - depth, width: width + breadth, height: height + depth };
  }
}
