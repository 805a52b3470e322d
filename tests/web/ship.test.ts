// The tutorial's game, shipped for the web as that page says, and played from its zip.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdir, mkdtempDisposable, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { unzipSync } from "fflate";

import { openTab } from "./support/browser.ts";
import { buildFolder, nativeFolder, sourceFolder } from "./support/folders.ts";
import { assertAlike, crop, decode } from "./support/pictures.ts";
import { reaches, small } from "./support/probe.ts";
import { lastFrame } from "./support/scripted.ts";
import { serve } from "./support/server.ts";

const run = (cwd: string, program: string, ...words: string[]) =>
  promisify(execFile)(program, words, { cwd, maxBuffer: Infinity });

/** Runs the page's clock so fast that each frame is as long as a game allows, and a round takes about 100. */
function hurry() {
  const now = performance.now.bind(performance);
  performance.now = () => now() * 20;
}

const savedRecord = () => Object.entries<string>(localStorage).find(([key]) => key.endsWith(":record.json"))?.[1];

test("an installed Butai for the web holds its libraries, and no links to them", async () => {
  await using prefix = await mkdtempDisposable(path.join(tmpdir(), "butai-"));
  await run(prefix.path, "cmake", "--install", buildFolder, "--prefix", prefix.path);
  const libraries = await readdir(path.join(prefix.path, "lib/butai"), { withFileTypes: true });
  assert.ok(libraries.some(({ name }) => name.startsWith("libpng")));
  assert.deepEqual(
    libraries.filter((library) => !library.isFile()),
    [],
  );
});

test("the tutorial's zip plays from a static host", async (t) => {
  await using work = await mkdtempDisposable(path.join(tmpdir(), "butai-"));
  const home = path.join(work.path, "私の game");
  const project = path.join(home, "coin-catch");
  await mkdir(home);
  const reader = path.join(sourceFolder, "tests/package/follow_tutorial.py");
  await run(home, "python3", reader, path.dirname(nativeFolder), "web");
  await run(project, path.join(nativeFolder, "butai"), "render", "assets/menu.tmx", "-o", "menu.png");
  const menu = decode(await readFile(path.join(project, "menu.png")));
  const files = unzipSync(await readFile(path.join(project, "build/coin-catch-web.zip")));
  await rm(home, { recursive: true });

  const names = Object.keys(files);
  for (const licence of ["butai", "emscripten", "freetype", "harfbuzz", "ipaex-gothic", "libcxx", "libpng", "musl"]) {
    assert.ok(
      names.some((name) => name.startsWith(`licenses/${licence}`)),
      `no licence of ${licence}`,
    );
  }
  assert.deepEqual(
    names.filter((name) => /sndfile|mpg123|lame|(^|\/)\./.test(name)),
    [],
  );
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(work.path, name)), { recursive: true });
    await writeFile(path.join(work.path, name), content);
  }
  await using host = await serve(work.path);

  const played = await lastFrame((await openTab(t)).page, host.url, 3);
  const playButton = { x: 536, y: 264, width: 208, height: 48 };
  await assertAlike("tutorial", crop(played, playButton), crop(menu, playButton));

  const { page } = await openTab(t, small);
  await page.addInitScript(hurry);
  await page.goto(host.url);
  await reaches(page, "running");
  assert.equal(await page.title(), "Coin Catch");

  // Enter starts a round and ends the fox's line. Two coins then fall on it, and a third grazes it in some frames.
  let record: string | undefined;
  while (!(record = await page.evaluate(savedRecord))) await page.keyboard.press("Enter", { delay: 200 });
  assert.match(record, /"best": [23]\b/);

  await page.reload();
  await reaches(page, "running");
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key, { delay: 200 });
  assert.equal(await page.locator("#butai[data-state=finished]").getAttribute("data-status"), "0");
});
