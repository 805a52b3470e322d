// The browser's encoders, and Mediabunny's containers. It is loaded only when a video is asked for.

import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  type VideoCodec,
  WebMOutputFormat,
} from "mediabunny";

export interface Video {
  /** Takes what the canvas shows. */
  addFrame(index: number): Promise<void>;
  finish(): Promise<Blob>;
  cancel(): Promise<void>;
}

/** Gives none if the browser has no encoder for it. */
export async function openVideo(
  canvas: HTMLCanvasElement,
  container: "MP4" | "WebM",
  frameRate: number,
  hasAlpha: boolean,
): Promise<Video | undefined> {
  const quality = new Quality("very-high");
  const codecs: VideoCodec[] = container === "MP4" ? ["avc", "vp9"] : ["vp9", "vp8"];
  const codec = await getFirstEncodableVideoCodec(codecs, { width: canvas.width, height: canvas.height, quality });
  if (!codec) return undefined;
  const format = container === "MP4" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, quality, alpha: hasAlpha ? "keep" : "discard" });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  return {
    addFrame: (index) => source.add(index / frameRate, 1 / frameRate),
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer ?? ""], { type: format.mimeType });
    },
    cancel: () => output.cancel(),
  };
}
