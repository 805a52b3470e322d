// node draw-scenarios.ts ROOT OUT FOLDER draws ROOT/FOLDER/NAME.json as OUT/element/NAME.png and OUT/pixi/NAME.png.
// The scenarios' files must lie within ROOT.

import { mkdir, readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";

import { openTab } from "../support/browser.ts";
import { drawScenario, servePages } from "./page.ts";

const [root, out, folder] = process.argv.slice(2);
if (!root || !out || !folder) throw new Error("usage: draw-scenarios.ts ROOT OUT FOLDER");

for (const painter of ["element", "pixi"] as const) {
  test(`the scenarios are drawn by ${painter}`, async (t) => {
    await using host = await servePages(path.resolve(root));
    const { page } = await openTab(t, { viewport: { width: 800, height: 600 } });
    await page.goto(`${host.url}${painter}.html`);
    await mkdir(path.join(out, painter), { recursive: true });
    for (const name of (await readdir(path.join(root, folder))).filter((each) => each.endsWith(".json"))) {
      const picture = await drawScenario(page, painter, `data/${folder}/${encodeURIComponent(name)}`);
      await writeFile(path.join(out, painter, name.replace(/json$/, "png")), picture);
    }
  });
}
