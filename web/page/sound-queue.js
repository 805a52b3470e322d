// Plays one layer of butai/audio/internal/mix_ahead.hpp. Scheduled buffers are played by the browser's audio thread
// whatever the page does, and unlike an AudioWorklet they are there on plain http. Times are in frames of the context.

/** Closer to the playing position than this, a buffer might start late. */
const MARGIN = 128;

/**
 * @typedef {object} Take Pieces that follow one another, until a later take replaces them.
 * @property {GainNode} gain
 * @property {number} start
 * @property {Set<AudioBufferSourceNode>} sources Those that have not ended.
 */

export class SoundQueue {
  #output;
  #context;
  #overlap;
  /** @type {Take | undefined} */
  #take;

  /**
   * @param {AudioNode} output
   * @param {number} overlap The frames at the start of a piece that repeat what comes before it.
   */
  constructor(output, overlap) {
    this.#output = output;
    this.#context = output.context;
    this.#overlap = overlap;
  }

  /**
   * Each piece fades out at its end, where the next fades in. So if none follows, the sound stops without a click.
   * @param {number} start
   * @param {Float32Array} samples Interleaved stereo.
   * @param {boolean} replaces Whether it takes the place of what is queued from `start` on.
   * @returns {boolean} False if it came late, and so lost its beginning.
   */
  add(start, samples, replaces) {
    const old = this.#take?.sources.size ? this.#take : undefined;
    if (old && !replaces && this.#schedule(old, start, this.#buffer(samples, true))) return true;

    let at = Math.max(start, old ? old.start + this.#overlap : 0);
    this.#take = undefined;
    for (let slack = MARGIN; !this.#take; slack *= 2) {
      at = Math.max(at, this.#now() + slack);
      const rest = samples.subarray(2 * (at - start));
      if (rest.length < 4 * this.#overlap) break;
      // It is mute until it is known to start on time, since a late buffer would play out of step.
      /** @type {Take} */
      const take = { gain: new GainNode(this.#context, { gain: 0 }), start: at, sources: new Set() };
      take.gain.connect(this.#output);
      if (this.#schedule(take, at, this.#buffer(rest, false))) this.#take = take;
      else take.gain.disconnect();
    }
    if (this.#take) this.#fade(this.#take, at, 1);
    if (old) {
      this.#fade(old, at, 0);
      for (const source of old.sources) source.stop(this.#seconds(at + this.#overlap));
    }
    return at === start;
  }

  #now() {
    return Math.ceil(this.#context.currentTime * this.#context.sampleRate);
  }

  /** @param {number} frames */
  #seconds(frames) {
    return frames / this.#context.sampleRate;
  }

  /**
   * @param {Float32Array} samples
   * @param {boolean} fadesIn
   */
  #buffer(samples, fadesIn) {
    const length = samples.length / 2;
    const overlap = this.#overlap;
    const buffer = this.#context.createBuffer(2, length, this.#context.sampleRate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let i = 0; i < length; ++i) {
        const level = Math.min(fadesIn ? i : overlap, overlap, length - i) / overlap;
        channel[i] = level * (samples[2 * i + side] ?? 0);
      }
    }
    return buffer;
  }

  /**
   * @param {Take} take
   * @param {number} start
   * @param {AudioBuffer} buffer
   * @returns {boolean} False if it is too late for that.
   */
  #schedule(take, start, buffer) {
    if (this.#now() + MARGIN > start) return false;
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(take.gain);
    source.start(this.#seconds(start));
    if (this.#now() + MARGIN > start) {
      source.stop();
      source.disconnect();
      return false;
    }
    take.sources.add(source);
    source.onended = () => {
      take.sources.delete(source);
      if (take.sources.size === 0) take.gain.disconnect();
    };
    return true;
  }

  /**
   * @param {Take} take
   * @param {number} start
   * @param {0 | 1} level
   */
  #fade(take, start, level) {
    take.gain.gain.setValueAtTime(1 - level, this.#seconds(start));
    take.gain.gain.linearRampToValueAtTime(level, this.#seconds(start + this.#overlap));
  }
}
