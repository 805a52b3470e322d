import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { decode } from "./support/pictures.ts";
import { boxOf, cards, greenCard, red, ViewerPage } from "./viewer/page.ts";

async function saved(viewer: ViewerPage, button: string, name: string): Promise<string> {
  const coming = viewer.page.waitForEvent("download");
  await viewer.control("button", button).click();
  const download = await coming;
  assert.equal(download.suggestedFilename(), name);
  return download.path();
}

// "raise" covers 40 × 45 units, and has a margin of 4% of the longer side.
const [width, height] = [174, 194];

function framesOf(file: string, ...decoder: string[]) {
  const words = ["-v", "error", ...decoder, "-i", file, ..."-vsync passthrough -f rawvideo -pix_fmt rgba -".split(" ")];
  const all = execFileSync("ffmpeg", words, { maxBuffer: 2 ** 26 });
  const size = 4 * width * height;
  return Array.from({ length: all.length / size }, (_, i) => ({ width, height, data: all.subarray(i * size) }));
}

function secondsOf(file: string): number {
  const words = [..."-v error -show_entries format=duration -of csv=p=0".split(" "), file];
  return Number(execFileSync("ffprobe", words, { encoding: "utf8" }));
}

test("exports the moment as a PNG, and every frame as a video", async (t) => {
  const viewer = await ViewerPage.open(t);
  await viewer.show(cards);
  await viewer.control("radio", /^raise/).check();
  await viewer.control("slider", "Time").fill("0.5");
  await viewer.control("radio", "White").check();
  await viewer.control("tab", "Export").click();
  await viewer.control("combobox", "Scale").selectOption("4×");

  const picture = decode(await readFile(await saved(viewer, "Save a PNG", "cards-raise.png")));
  assert.deepEqual([picture.width, picture.height, picture.data[3]], [width, height, 0]);
  assert.deepEqual(boxOf(picture, [...red, 255], 0), { x: 7, y: 107, width: 160, height: 80 });
  assert.deepEqual(greenCard(picture), [10, 15]);

  await viewer.control("combobox", "Frame rate").selectOption("15 fps");
  const lifts = Array.from({ length: 15 }, (_, frame) => [10, 2 * frame]);
  const mp4 = await saved(viewer, "Save a video", "cards-raise.mp4");
  const opaque = framesOf(mp4);
  assert.deepEqual(
    opaque.map((frame) => greenCard(frame, 60)),
    lifts,
  );
  assert(opaque[0]?.data.subarray(0, 4).every((value) => value > 250));
  assert.equal(secondsOf(mp4), 1);

  await viewer.control("combobox", "Format").selectOption("WebM");
  await viewer.control("combobox", "Loops").selectOption("2");
  const webm = await saved(viewer, "Save a video", "cards-raise.webm");
  const clear = framesOf(webm, "-c:v", "libvpx-vp9");
  assert.deepEqual(
    clear.map((frame) => greenCard(frame, 60)),
    [...lifts, ...lifts],
  );
  assert(clear.every(({ data }) => data.readUint8(3) < 5 && data.readUint8(4 * (150 * width + 30) + 3) > 250));
  assert.equal(secondsOf(webm).toFixed(2), "2.00");
  await viewer.expectGreenCard("the stage is as it was", 10, 15);
});
