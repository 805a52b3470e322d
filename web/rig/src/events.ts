import type { EventInfo } from "./rig-info.ts";
import { doubles, floatAt, intAt, textAt } from "./runtime/calls.ts";
import type { TrackEntry } from "./track-entry.ts";

/** An event that an animator keyed. */
export interface EventKey extends EventInfo {
  /** The key's time in its animation. */
  readonly time: number;
}

interface EntryEvent<Type> {
  readonly type: Type;
  readonly track: number;
  /** Empty for the entry of a fade out. */
  readonly animation: string;
  readonly entry: TrackEntry;
}

export interface TrackEventMap {
  /** The entry became its track's current one. */
  start: EntryEvent<"start">;
  /** Another entry took over; this one may still be fading out. */
  interrupt: EntryEvent<"interrupt">;
  /** It reached its end, or the end of a loop. */
  complete: EntryEvent<"complete">;
  /** It no longer affects the pose. */
  end: EntryEvent<"end">;
  /** It is gone: after "end", or alone for a queued entry that never started. */
  dispose: EntryEvent<"dispose">;
  /** One that the animator keyed. */
  event: EntryEvent<"event"> & EventKey;
}

export type TrackEvent = TrackEventMap[keyof TrackEventMap];

/** @internal In the order of ButaiEventType. */
export const eventTypes = ["start", "interrupt", "complete", "end", "dispose", "event"] as const;

/** @internal Of a ButaiEvent. */
export const eventSize = 64;

/** @internal */
export function eventKeyAt(event: number): EventKey {
  return {
    name: textAt(intAt(event, 12)),
    time: doubles[(event >> 3) + 3] ?? 0,
    intValue: intAt(event, 8),
    floatValue: floatAt(event, 9),
    stringValue: textAt(intAt(event, 13)),
    audio: textAt(intAt(event, 14)),
    volume: floatAt(event, 10),
    balance: floatAt(event, 11),
  };
}
