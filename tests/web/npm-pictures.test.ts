// The element and the PixiJS adapter draw what `butai render` does.

import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";

import { drawScenario, servePages } from "./npm/page.ts";
import { openTab } from "./support/browser.ts";
import { nativeFolder, sourceFolder } from "./support/folders.ts";
import { assertAlike, decode, type Picture } from "./support/pictures.ts";

const scenarios = "tests/web/data/scenarios";

function nativePicture(name: string): Picture {
  using folder = mkdtempDisposableSync(path.join(tmpdir(), "butai-"));
  const file = path.join(folder.path, "native.png");
  execFileSync(path.join(nativeFolder, "butai"), ["render", path.join(sourceFolder, scenarios, name), "-o", file]);
  return decode(readFileSync(file));
}

const expected = readdirSync(path.join(sourceFolder, scenarios)).map((name) => [name, nativePicture(name)] as const);

for (const painter of ["element", "pixi"] as const) {
  test(`${painter} draws blend modes, two-colour tint, clipping and either alpha`, async (t) => {
    await using host = await servePages(sourceFolder);
    const { page } = await openTab(t, { viewport: { width: 512, height: 448 } });
    await page.goto(`${host.url}${painter}.html`);
    for (const [name, picture] of expected) {
      const drawn = decode(await drawScenario(page, painter, `data/${scenarios}/${name}`));
      await assertAlike(`${painter}-${name}`, drawn, picture, 0.003);
    }
  });
}
