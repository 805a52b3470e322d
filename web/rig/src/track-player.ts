import { eventKeyAt, eventSize, eventTypes, type TrackEvent, type TrackEventMap } from "./events.ts";
import { Resource } from "./resource.ts";
import type { Rig } from "./rig.ts";
import { c, check, checkReal, choice, doubles, floats, intAt, ints, listed, sizedStruct } from "./runtime/calls.ts";
import { TrackEntry } from "./track-entry.ts";
import { itemAt, type Key } from "./values.ts";

/** How an animation plays. Times are in seconds. Its entry can change all this afterwards. */
export interface PlayOptions {
  /** Any number from 0, the default. Higher tracks are laid over lower ones. */
  track?: number | undefined;
  loop?: boolean | undefined;
  /** How long it takes to fade in; by default the mix time for the pair of animations. */
  mix?: number | undefined;
  /**
   * `play`: the wait before it starts. `queue`: if positive, how long after the previous entry's start it takes over;
   * otherwise an offset from the moment at which the fade ends just as the previous entry does.
   */
  delay?: number | undefined;
  /** The track time to begin at. */
  time?: number | undefined;
  alpha?: number | undefined;
  timeScale?: number | undefined;
  reverse?: boolean | undefined;
  /** Add to the tracks below rather than replace them. */
  additive?: boolean | undefined;
  /** The part of the animation that plays; by default all of it. */
  start?: number | undefined;
  end?: number | undefined;
}

/** As a ButaiTrackOptions. */
function writeOptions(options: PlayOptions): number {
  const address = sizedStruct(64);
  const [word, double] = [address >> 2, address >> 3];
  ints[word + 1] = options.reverse ? 1 : 0;
  ints[word + 2] = options.additive ? 1 : 0;
  floats[word + 3] = options.alpha ?? 1;
  doubles[double + 2] = options.mix ?? -1;
  doubles[double + 3] = options.delay ?? 0;
  doubles[double + 4] = options.time ?? 0;
  doubles[double + 5] = options.timeScale ?? 1;
  doubles[double + 6] = options.start ?? 0;
  doubles[double + 7] = options.end ?? -1;
  return address;
}

interface Listener {
  type: string;
  call(event: TrackEvent): void;
}

/** The half of a `Puppet` that plays animations and reports their events. */
export abstract class TrackPlayer extends Resource {
  readonly rig: Rig;
  /** @internal It is replaced rather than changed, so a listener may add and remove others. */
  listeners: readonly Listener[] | undefined;
  /** So that one entry is always the same object. Those that are gone stay a while, for their last events. */
  readonly #entries = new Map<number, TrackEntry>();
  #gone: number[] = [];
  #entriesMade = 0;

  protected constructor(rig: Rig) {
    super(...rig.addPuppet());
    this.rig = rig;
  }

  /** Starts an animation now, fading from what the track was playing and dropping its queue. */
  play(animation: Key, options: PlayOptions = {}): TrackEntry {
    return this.#start("butai_puppet_play", animation, options);
  }

  /** Starts an animation after the track's last one. */
  queue(animation: Key, options: PlayOptions = {}): TrackEntry {
    return this.#start("butai_puppet_queue", animation, options);
  }

  /** Fades a track out, to the tracks below or the setup pose, and then empties it. */
  fadeOut(track: number, duration: number): TrackEntry {
    return this.#entry(check(c.butai_puppet_fade_out(this.id, track, duration)));
  }

  /** The same after the track's last animation. `delay` is as for `queue`. */
  queueFadeOut(track: number, duration: number, delay = 0): TrackEntry {
    return this.#entry(check(c.butai_puppet_queue_fade_out(this.id, track, duration, delay)));
  }

  fadeOutAll(duration: number): void {
    check(c.butai_puppet_fade_out_all(this.id, duration));
  }

  /** Empties a track at once, or all of them. The pose stays as it is. */
  clear(track?: number): void {
    check(track === undefined ? c.butai_puppet_clear_all(this.id) : c.butai_puppet_clear(this.id, track));
  }

  current(track = 0): TrackEntry | undefined {
    return this.entryIfAny(check(c.butai_puppet_current(this.id, track)));
  }

  /** The current entry of each track that has one, lowest first. */
  get tracks(): TrackEntry[] {
    const ids = listed(4, (to, capacity) => c.butai_puppet_tracks(this.id, to, capacity), intAt);
    return ids.map((id) => this.#entry(id));
  }

  /** The speed of all tracks. Physics keeps real time. */
  get timeScale(): number {
    return this.read(309);
  }

  set timeScale(scale: number) {
    this.write(309, scale);
  }

  /** The length of a crossfade, where no pair and no option gives one; 0 at first. */
  get defaultMix(): number {
    return this.read(310);
  }

  set defaultMix(duration: number) {
    this.write(310, duration);
  }

  setMix(from: Key, to: Key, duration: number): void {
    const { rig } = this;
    check(c.butai_puppet_set_mix(this.id, rig.indexOf("animations", from), rig.indexOf("animations", to), duration));
  }

  /**
   * Adds a listener, and returns a function that removes it. Listeners are called after an update and may do anything,
   * even dispose of the puppet. If one throws, the update throws that once the others have been called.
   */
  on<Type extends keyof TrackEventMap>(type: Type, listener: (event: TrackEventMap[Type]) => void): () => void {
    choice(eventTypes, type);
    const added = { type, call: listener } as Listener;
    this.listeners = [...(this.listeners ?? []), added];
    return () => {
      const rest = this.listeners?.filter((each) => each !== added);
      this.listeners = rest?.length ? rest : undefined;
    };
  }

  /** In place of listeners: the oldest event. Those of an update that are not taken before the next are dropped. */
  pollEvent(): TrackEvent | undefined {
    const event = sizedStruct(eventSize);
    if (check(c.butai_puppet_poll(this.id, event)) === 0) return undefined;
    const type = itemAt(eventTypes, intAt(event, 1));
    const animation = this.rig.animations[intAt(event, 5)]?.name ?? "";
    const common = { track: intAt(event, 4), animation, entry: this.#entry(intAt(event, 3)) };
    return type === "event" ? { type, ...common, ...eventKeyAt(event) } : { type, ...common };
  }

  override dispose(): void {
    this.listeners = undefined;
    super.dispose();
  }

  /** @internal For comparing traces: events are then lost and repeated where they are in Spine's own runtimes. */
  imitateSpineRuntimeEvents(): void {
    check(c.butai_puppet_imitate_spine_events(this.id));
  }

  /** @internal */
  entryIfAny(id: number): TrackEntry | undefined {
    return id === 0 ? undefined : this.#entry(id);
  }

  /** @internal A ButaiPuppetProperty. */
  protected read(property: number): number {
    return checkReal(c.butai_puppet_get(this.id, property));
  }

  /** @internal */
  protected write(property: number, value: number): void {
    check(c.butai_puppet_set(this.id, property, value));
  }

  #start(call: "butai_puppet_play" | "butai_puppet_queue", animation: Key, options: PlayOptions): TrackEntry {
    const index = this.rig.indexOf("animations", animation);
    return this.#entry(check(c[call](this.id, options.track ?? 0, index, options.loop ? 1 : 0, writeOptions(options))));
  }

  #entry(id: number): TrackEntry {
    let entry = this.#entries.get(id);
    if (entry) return entry;
    if (++this.#entriesMade % 64 === 0) {
      for (const gone of this.#gone) if (!this.#entries.get(gone)?.alive) this.#entries.delete(gone);
      this.#gone = [...this.#entries].filter(([, each]) => !each.alive).map(([each]) => each);
    }
    this.#entries.set(id, (entry = new TrackEntry(this, id)));
    return entry;
  }
}

/** @internal Calls the listeners of puppets that have been updated. */
export function deliverEvents(players: readonly TrackPlayer[]): void {
  const thrown: unknown[] = [];
  for (const player of players) {
    for (let event; player.listeners && (event = player.pollEvent());) {
      for (const listener of player.listeners) {
        try {
          if (listener.type === event.type && isListening(player, listener)) listener.call(event);
        } catch (error) {
          thrown.push(error);
        }
      }
    }
  }
  if (thrown.length > 0) throw thrown.length === 1 ? thrown[0] : new AggregateError(thrown, "listeners have thrown");
}

const isListening = (player: TrackPlayer, listener: Listener) => player.listeners?.includes(listener);
