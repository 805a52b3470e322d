// A new game, shipped for the web as the manual says, and played from its zip.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdir, mkdtempDisposable, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { unzipSync } from "fflate";

import { openTab } from "./support/browser.ts";
import { nativeFolder } from "./support/folders.ts";
import { assertAlike, crop, decode } from "./support/pictures.ts";
import { lastFrame } from "./support/scripted.ts";
import { serve } from "./support/server.ts";

const butai = (cwd: string, ...words: string[]) =>
  promisify(execFile)(path.join(nativeFolder, "butai"), words, { cwd, maxBuffer: Infinity });

test("a new game's zip plays from a static host", async (t) => {
  await using work = await mkdtempDisposable(path.join(tmpdir(), "butai-"));
  const project = path.join(work.path, "私の game");
  await butai(work.path, "new", project);
  await butai(project, "ship", "--for", "web");
  await butai(project, "render", "assets/menu.tmx", "-o", "menu.png");
  const menu = decode(await readFile(path.join(project, "menu.png")));
  const files = unzipSync(await readFile(path.join(project, "build/私の game-web.zip")));
  await rm(project, { recursive: true });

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
  const buttons = { x: 768, y: 160, width: 352, height: 320 };
  await assertAlike("starter", crop(played, buttons), crop(menu, buttons));

  const { page } = await openTab(t, { viewport: { width: 640, height: 360 } });
  await page.goto(host.url);
  await page.locator("#butai[data-state=running]").waitFor();
  assert.equal(await page.title(), "My game");
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key, { delay: 200 });
  assert.equal(await page.locator("#butai[data-state=finished]").getAttribute("data-status"), "0");
});
