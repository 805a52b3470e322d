// A page that has the package, PixiJS and the player of scenarios as plain scripts, and a folder's files under data/.

import { mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

import { build } from "esbuild";
import type { Page } from "playwright-core";

import { sourceFolder } from "../support/folders.ts";
import { type Host, serve } from "../support/server.ts";
import { packageFolder } from "./package.ts";

declare global {
  const ButaiRig: typeof import("butai-rig") & typeof import("butai-rig/element") & typeof import("butai-rig/pixi");
  const Scenarios: typeof import("butai-rig/cli/scenario") & typeof import("butai-rig/cli/json-value");
  const PIXI: typeof import("pixi.js");
  /** Resolves after so many animation frames. */
  function waitFrames(count: number): Promise<void>;
}

const script = (name: string) => `<script src="${name}"></script>`;
const html = (scripts: string[]) => `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<script>
  async function waitFrames(count) { while (count-- > 0) await new Promise(requestAnimationFrame); }
</script>${[...scripts, "scenarios.js"].map(script).join("")}`;

/** element.html has no PixiJS, and pixi.html has. */
export async function servePages(data: string): Promise<Host> {
  const folder = await mkdtemp(path.join(tmpdir(), "butai-"));
  await symlink(data, path.join(folder, "data"));
  await symlink(path.join(packageFolder, "dist"), path.join(folder, "dist"));
  await symlink(path.join(sourceFolder, "node_modules/pixi.js/dist/pixi.min.js"), path.join(folder, "pixi.js"));
  await writeFile(path.join(folder, "element.html"), html(["dist/butai-rig.global.js"]));
  await writeFile(path.join(folder, "pixi.html"), html(["pixi.js", "dist/butai-rig-pixi.global.js"]));
  await build({
    stdin: {
      contents: 'export * from "./scenario.ts"; export * from "./json-value.ts";',
      resolveDir: path.join(sourceFolder, "web/rig/src/cli"),
    },
    bundle: true,
    globalName: "Scenarios",
    outfile: path.join(folder, "scenarios.js"),
  });
  const host = await serve(folder);
  const close = host[Symbol.asyncDispose].bind(host);
  host[Symbol.asyncDispose] = async () => {
    await close();
    await rm(folder, { recursive: true });
  };
  return host;
}

interface Scenario {
  skeleton: string;
  atlas?: string;
  steps: unknown;
  camera: Record<"width" | "height" | "centerX" | "centerY" | "unitsPerPixel", number> & { background: number[] };
}

/** The screen after a scenario's last step. `file` is its URL, from the page of that painter. */
export async function drawScenario(page: Page, painter: "element" | "pixi", file: string): Promise<Buffer> {
  await using shown = await page.evaluateHandle(
    async ([painter, file]) => {
      const url = new URL(file, location.href);
      const { skeleton, atlas, steps, camera } = (await (await fetch(url)).json()) as Scenario;
      const { width, height, centerX, centerY, unitsPerPixel } = camera;
      const [src, atlasUrl] = [new URL(skeleton, url).href, atlas && new URL(atlas, url).href];
      const background = `rgb(${camera.background.join()})`;
      const play = (puppet: InstanceType<typeof ButaiRig.Puppet>) =>
        Scenarios.playSteps(new Scenarios.JsonValue(steps, file), { newPuppet: () => puppet });

      if (painter === "pixi") {
        const renderer = await PIXI.autoDetectRenderer({ width, height, background, preserveDrawingBuffer: true });
        const view = new ButaiRig.PuppetView(await ButaiRig.Rig.load(src, { atlas: atlasUrl }), { ticker: null });
        play(view.puppet);
        view.scale = 1 / unitsPerPixel;
        view.position = { x: width / 2 - centerX / unitsPerPixel, y: height / 2 + centerY / unitsPerPixel };
        renderer.render(new PIXI.Container({ children: [view] }));
        document.body.replaceChildren(renderer.canvas);
        return { element: renderer.canvas, remove: () => renderer.destroy({ removeView: true }) };
      }
      const element = Object.assign(document.createElement("butai-rig"), { src, atlas: atlasUrl });
      Object.assign(element, { paused: true, animation: "", skin: "" });
      const [across, up] = [width * unitsPerPixel, height * unitsPerPixel];
      element.setAttribute("viewbox", [centerX - across / 2, centerY - up / 2, across, up].join(" "));
      element.setAttribute("background", background);
      element.style.cssText = `width: ${width}px; height: ${height}px`;
      document.body.replaceChildren(element);
      play(await element.ready());
      element.redraw();
      while (element.shadowRoot?.querySelector("canvas")?.width !== width) await waitFrames(1);
      await waitFrames(1);
      return { element, remove: () => element.remove() };
    },
    [painter, file] as const,
  );
  const clip = await shown.evaluate(({ element }) => element.getBoundingClientRect().toJSON() as DOMRect);
  const picture = await page.screenshot({ clip });
  await shown.evaluate(({ remove }) => remove());
  return picture;
}
