// Records what a page sends to the speakers, on the audio thread.

import type { Page } from "playwright-core";

export interface Recorder {
  context: AudioContext;
  /** The left side's last 0.68 s. Unlike `sides`, it needs no secure context. */
  analyser: AnalyserNode;
  sides: [number[], number[]];
  /** The context's frame of the first sample in `sides`. */
  firstFrame?: number;
  /** The context's frames at which the game printed "effect". */
  effects: number[];
  /** In seconds of sound, the longest that the page has been kept from running. */
  longestStall: number;
}

declare global {
  var recorder: Recorder | undefined;
}

function install() {
  const processor = `registerProcessor("recorder", class extends AudioWorkletProcessor {
    process([[left, right]]) {
      this.port.postMessage([currentFrame, left, right]);
      return true;
    }
  })`;

  async function record(tap: AudioNode, made: Recorder) {
    await made.context.audioWorklet.addModule(URL.createObjectURL(new Blob([processor], { type: "text/javascript" })));
    const node = new AudioWorkletNode(made.context, "recorder", { numberOfOutputs: 0, channelCountMode: "explicit" });
    node.port.onmessage = ({ data }: MessageEvent<[number, Float32Array?, Float32Array?]>) => {
      made.firstFrame ??= data[0];
      made.sides[0].push(...(data[1] ?? new Float32Array(128)));
      made.sides[1].push(...(data[2] ?? new Float32Array(128)));
    };
    tap.connect(node);
  }

  globalThis.AudioContext = class extends AudioContext {
    constructor(options?: AudioContextOptions) {
      super(options);
      const tap = new GainNode(this);
      const splitter = new ChannelSplitterNode(this, { numberOfOutputs: 2 });
      const analyser = new AnalyserNode(this, { fftSize: 32_768 });
      tap.connect(this.destination);
      tap.connect(splitter).connect(analyser);
      Object.defineProperty(this, "destination", { value: tap });
      const made: Recorder = { context: this, analyser, sides: [[], []], effects: [], longestStall: 0 };
      globalThis.recorder = made;
      if (isSecureContext) void record(tap, made);

      let lastRan = 0;
      setInterval(() => {
        made.longestStall = Math.max(made.longestStall, this.currentTime - lastRan);
        lastRan = this.currentTime;
      }, 20);
      this.addEventListener("statechange", () => console.log(`context ${this.state}`));
    }
  };

  const log = console.log;
  console.log = (line: string) => {
    if (line === "effect") recorder?.effects.push(recorder.context.currentTime * recorder.context.sampleRate);
    log(line);
  };
}

export async function installRecorder(page: Page): Promise<void> {
  await page.addInitScript(install);
}

export type Recording = Pick<Recorder, "sides" | "effects" | "longestStall">;

/** What was heard since the last call, once the music has played for 0.3 s more. `effects` count from its start. */
export function takeRecording(page: Page): Promise<Recording> {
  return page
    .evaluate(async () => {
      const made = recorder as Recorder;
      const wanted = made.context.currentTime * made.context.sampleRate + 14_400;
      const isDone = () =>
        (made.firstFrame ?? 0) + made.sides[0].length > wanted &&
        made.sides[0].slice(-100).some((sample) => sample > 0.4);
      while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 30));
      const { sides, effects, longestStall, firstFrame = 0 } = made;
      Object.assign(made, { sides: [[], []], effects: [], longestStall: 0, firstFrame: firstFrame + sides[0].length });
      return JSON.stringify({ sides, longestStall, effects: effects.map((frame) => frame - firstFrame) });
    })
    .then((text) => JSON.parse(text) as Recording);
}

/** Blocks the page for so many seconds of sound. Gives how many it became, and the analyser's samples at the end. */
export function stall(page: Page, seconds: number): Promise<{ seconds: number; left: number[] }> {
  return page
    .evaluate((seconds) => {
      const { context, analyser } = recorder as Recorder;
      const start = context.currentTime;
      while (context.currentTime < start + seconds);
      const left = new Float32Array(analyser.fftSize);
      analyser.getFloatTimeDomainData(left);
      return JSON.stringify({ seconds: context.currentTime - start, left: [...left] });
    }, seconds)
    .then((text) => JSON.parse(text) as { seconds: number; left: number[] });
}
