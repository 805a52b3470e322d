// Sound through Web Audio. src/app/web/sound_device.cpp is the other side.

import { SoundQueue } from "./sound-queue.js";
import { Speakers } from "./speakers.js";

/** That of the App's mixer. */
const SAMPLE_RATE = 48_000;
/** In seconds: how soon a change can be heard at best, and at worst when the page has often been late. */
const SHORTEST_LEAD = 0.02;
const LONGEST_LEAD = 0.2;
/** In milliseconds: how often the queue is topped up while no frames run. */
const IDLE_INTERVAL = 200;

/**
 * @param {import("./program.js").Program} program
 * @param {import("./page.js").Page} page
 * @returns {import("./program.js").NumberImports}
 */
export function soundImports(program, page) {
  const speakers = "AudioContext" in globalThis ? new Speakers(SAMPLE_RATE, page.ended) : undefined;
  let device = 0;
  let overlap = 0;
  /** @type {SoundQueue[] | undefined} One for each layer. */
  let queues;
  /** The context's frame at which the mixer stands. */
  let present = 0;
  let lead = 0;

  function mix() {
    const output = speakers?.output;
    if (device === 0 || !output) return;
    queues ??= [new SoundQueue(output, overlap), new SoundQueue(output, overlap)];
    const context = /** @type {AudioContext} */ (output.context);
    // The audio thread takes `baseLatency` at a time.
    lead = Math.max(lead * 0.998, SHORTEST_LEAD, 2 * context.baseLatency);
    const next = Math.ceil((context.currentTime + lead) * SAMPLE_RATE) + overlap;
    const played = next - present;
    if (played < overlap) return; // Crossfades may not run into each other.
    present = next;
    page.guard(() => program.call("butai_mixSound", device, played));
  }

  // Mixing has a task of its own after the frame: Firefox's clock stands still during a task, and what is scheduled
  // reaches its audio thread only at the end.
  const afterFrame = new MessageChannel();
  afterFrame.port1.onmessage = mix;
  const timer = setInterval(mix, IDLE_INTERVAL);
  page.ended.addEventListener("abort", () => clearInterval(timer));

  return {
    open(address, rate, overlapFrames) {
      if (!speakers || device !== 0 || rate !== SAMPLE_RATE) return false;
      device = address;
      overlap = overlapFrames;
      speakers.setWanted(true);
      return true;
    },

    close(address) {
      if (address !== device) return;
      device = 0;
      speakers?.setWanted(false);
    },

    keepPlaying() {
      afterFrame.port2.postMessage(null);
      return speakers?.plays();
    },

    queue(layer, start, address, count) {
      const samples = new Float32Array(program.buffer, address >>> 0, count);
      const isOnTime = queues?.[layer]?.add(present + start - overlap, samples, start === 0);
      if (!isOnTime) lead = Math.min(1.25 * lead, LONGEST_LEAD);
    },
  };
}
