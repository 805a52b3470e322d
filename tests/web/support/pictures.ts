import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

import { PNG } from "pngjs";

import { buildFolder, nativeFolder } from "./folders.ts";

export type Picture = PNG;

export const decode = (png: Buffer): Picture => PNG.sync.read(png);

export function pixel(picture: Picture, x: number, y: number): number[] {
  const start = 4 * (y * picture.width + x);
  return [...picture.data.subarray(start, start + 3)];
}

export function crop(picture: Picture, area: { x: number; y: number; width: number; height: number }): Picture {
  const part = new PNG({ width: area.width, height: area.height });
  PNG.bitblt(picture, part, area.x, area.y, area.width, area.height);
  return part;
}

/** The share of pixels in which some colour differs by more than `levels` of 255. */
export function differingShare(a: Picture, b: Picture, levels = 8): number {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const differs = (i: number) => Math.abs(a.data.readUint8(i) - b.data.readUint8(i)) > levels;
  let count = 0;
  for (let i = 0; i < a.data.length; i += 4) if (differs(i) || differs(i + 1) || differs(i + 2)) ++count;
  return count / (a.width * a.height);
}

/** After a failure, both pictures are in build-web/failures. */
export async function assertAlike(name: string, actual: Picture, expected: Picture, mostShare = 0.001): Promise<void> {
  const share = differingShare(actual, expected);
  if (share <= mostShare) return;
  const stem = path.join(buildFolder, "failures", name);
  await mkdir(path.dirname(stem), { recursive: true });
  await writeFile(`${stem}-actual.png`, PNG.sync.write(actual));
  await writeFile(`${stem}-expected.png`, PNG.sync.write(expected));
  assert.fail(`${(100 * share).toFixed(2)}% of the pixels differ: see ${stem}-*.png`);
}

/** The last of so many frames of a native program. */
export async function nativeFrame(program: string, frames: number): Promise<Picture> {
  const folder = await mkdtemp(path.join(tmpdir(), "butai-"));
  try {
    const file = path.join(folder, "last.png");
    await promisify(execFile)(path.resolve(nativeFolder, program), {
      cwd: folder,
      env: { ...process.env, BUTAI_FRAMES: String(frames), BUTAI_SCREENSHOT: file },
    });
    return decode(await readFile(file));
  } finally {
    await rm(folder, { recursive: true });
  }
}
