// The demo and each example draw in Chromium what they draw natively, and each example answers to real events.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { desktop, launch, openTab, phone } from "./support/browser.ts";
import { plays, sizes, takeNoInput } from "./support/example-plays.ts";
import { siteFolder, sourceFolder } from "./support/folders.ts";
import { assertAlike, nativeFrame } from "./support/pictures.ts";
import { lastFrame } from "./support/scripted.ts";
import { serve } from "./support/server.ts";
import { SteppedGame } from "./support/stepped.ts";

const examples = readdirSync(path.join(sourceFolder, "examples"))
  .filter((file) => file.endsWith(".cpp"))
  .map((file) => path.basename(file, ".cpp"))
  .filter((name) => name !== "own-renderer");

/** Enough for something to have moved, and few where a frame is slow in software. */
const fewerFrames: Record<string, number> = { crowd: 1, effects: 2, model: 2, "model-effect": 2, physics: 3 };
const framesOf = (name: string) => fewerFrames[name] ?? 6;

for (const name of examples) {
  const isPlayed = !takeNoInput.includes(name);
  test(`example-${name} draws what it does natively${isPlayed ? ", and is played" : ""}`, async (t) => {
    await using host = await serve(siteFolder);
    // Two rasterisers round the edges of its two million tiny triangles differently, so it takes the native one.
    await using browser = name === "crowd" ? await launch("system") : undefined;
    const { page } = await openTab(t, desktop, browser);
    const [drawn, expected] = await Promise.all([
      lastFrame(page, `${host.url}examples/${name}/`, framesOf(name)),
      nativeFrame(`example-${name}`, framesOf(name)),
    ]);
    await assertAlike(name, drawn, expected);

    if (!isPlayed) return;
    const play = plays[name] ?? assert.fail("give it a play in support/example-plays.ts");
    await play(await SteppedGame.start(page, `${host.url}examples/${name}/`, sizes[name]));
  });
}

for (const [size, options] of Object.entries({ desktop, phone })) {
  test(`the demo's title is the native one on a ${size}`, async (t) => {
    await using host = await serve(siteFolder);
    const { page } = await openTab(t, options);
    await assertAlike(`demo-${size}`, await lastFrame(page, host.url, 12), await nativeFrame("butai-demo", 12));
  });
}

test("hello is at most 1.2 MB of gzipped code", (t) => {
  const folder = path.join(siteFolder, "examples/hello");
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map((file) => gzipSync(readFileSync(path.join(file.parentPath, file.name))).length);
  const total = sizes.reduce((a, b) => a + b);
  t.diagnostic(`${total} bytes`);
  assert.ok(total <= 1_200_000, `it is ${total} bytes`);
});
