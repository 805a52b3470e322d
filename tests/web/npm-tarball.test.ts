// The tarball, installed in a project of its own.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test, type TestContext } from "node:test";
import { gzipSync } from "node:zlib";

import * as vite from "vite";

import { foxFolder } from "./npm/package.ts";
import { openTab } from "./support/browser.ts";
import { buildFolder, sourceFolder } from "./support/folders.ts";
import { decode, pixel } from "./support/pictures.ts";
import { serve } from "./support/server.ts";

const project = mkdtempSync(path.join(tmpdir(), "butai-"));
after(() => rmSync(project, { recursive: true }));
const inProject = (name: string) => path.join(project, name);
const write = (name: string, text: string) => writeFileSync(inProject(name), text);
const run = (program: string, ...words: string[]) => execFileSync(program, words, { cwd: project, encoding: "utf8" });

write("package.json", '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", path.join(buildFolder, "butai-rig.tgz"));
symlinkSync(path.join(sourceFolder, "node_modules/pixi.js"), inProject("node_modules/pixi.js"));
cpSync(foxFolder, inProject("public/fox"), { recursive: true });
const command = inProject("node_modules/.bin/butai-rig");

const fox = '<butai-rig src="fox/fox.json" animation="idle" background="#00f" style="width: 64px"></butai-rig>';
const page = (body: string) => `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">${fox}${body}`;

async function assertShowsFox(t: TestContext, url: string, title = ""): Promise<void> {
  const tab = (await openTab(t, { viewport: { width: 64, height: 64 } })).page;
  await tab.goto(url);
  await tab.waitForFunction(() => document.querySelector("butai-rig")?.puppet?.current()?.trackTime);
  await tab.waitForFunction((wanted) => document.title === wanted, title);
  const picture = decode(await tab.screenshot());
  assert.deepEqual(pixel(picture, 0, 0), [0, 0, 255]);
  assert.notDeepEqual(pixel(picture, 40, 24), [0, 0, 255]);
}

test("the WebAssembly is at most 250 KB gzipped, and has its libraries' licences", () => {
  const { length } = gzipSync(readFileSync(inProject("node_modules/butai-rig/dist/butai-rig.wasm")));
  assert.ok(length <= 250_000, `${length} bytes`);
  for (const name of ["fmt", "highway", "libcxx", "musl", "rapidjson"])
    assert.notDeepEqual(readdirSync(inProject(`node_modules/butai-rig/licenses/${name}`)), []);
});

test("it runs in Node, where the element can be imported too", () => {
  write(
    "node.js",
    `import { Rig } from "butai-rig";
     import "butai-rig/element";
     console.log((await Rig.load("public/fox/fox.json")).defaultAnimation);`,
  );
  assert.equal(run(process.execPath, "node.js"), "run\n");
});

test("the manual's examples compile against its types", () => {
  const pages = ["docs/javascript.md", "web/rig/README.md"].map((name) => readFileSync(path.join(sourceFolder, name)));
  const examples = [...pages.join().matchAll(/```ts\n(.*?)```/gs)].map(([, code = ""]) => code);
  assert.ok(examples.length > 3);
  examples.forEach((code, index) => write(`example${index}.ts`, code));
  write("wrong.ts", 'import { Puppet } from "butai-rig";\n// @ts-expect-error\nnew Puppet("fox.json");');
  const options = { strict: true, module: "nodenext", target: "es2022", noEmit: true, skipLibCheck: true, types: [] };
  write("tsconfig.json", JSON.stringify({ compilerOptions: options, include: ["example*.ts", "wrong.ts"] }));
  const checked = spawnSync(path.join(sourceFolder, "node_modules/.bin/tsc"), { cwd: project, encoding: "utf8" });
  assert.deepEqual([checked.stdout, checked.status], ["", 0]);
});

test("it works from a plain script tag, and from a module's", async (t) => {
  await using host = await serve(project);
  cpSync(foxFolder, inProject("fox"), { recursive: true });
  write("plain.html", page('<script src="node_modules/butai-rig/dist/butai-rig.global.js"></script>'));
  write("module.html", page('<script type="module" src="node_modules/butai-rig/dist/element.js"></script>'));
  for (const name of ["plain.html", "module.html"]) await assertShowsFox(t, host.url + name);
});

test("it works in Vite's server, and as Vite builds it", async (t) => {
  write("index.html", page('<script type="module" src="main.js"></script>'));
  write(
    "main.js",
    `import "butai-rig/element";
     import { Rig } from "butai-rig";
     import { PuppetView } from "butai-rig/pixi";
     Rig.load("fox/fox.json").then((rig) => (document.title = new PuppetView(rig).puppet.rig.defaultAnimation));`,
  );
  const config: vite.InlineConfig = { root: project, configFile: false, logLevel: "error" };
  const server = await vite.createServer({ ...config, server: { host: "127.0.0.1", port: 0, watch: null } });
  t.after(() => server.close());
  await server.listen();
  await assertShowsFox(t, server.resolvedUrls?.local[0] ?? "", "run");

  await vite.build({ ...config, base: "./" });
  await using host = await serve(inProject("dist"));
  await assertShowsFox(t, host.url, "run");
});

test("butai-rig trace passes the synthetic scenarios", () => {
  const inOneProcess = run("python3", path.join(sourceFolder, "tests/rig/check_at_once.py"), command, "trace");
  assert.match(inOneProcess, /\n\d{3} passed, 0 failed\n$/);
  const check = path.join(sourceFolder, "tests/rig/data/check");
  assert.match(run("python3", check, "--only", "4.2/*-events", "--", command, "trace"), /\n[1-9] passed, 0 failed\n$/);
});

test("butai-rig trace names the place and cause of a fault", () => {
  const scenario = (step: object) => JSON.stringify({ skeleton: "public/fox/fox.json", steps: [step] });
  for (const [text, message] of [
    [scenario({ op: "set", track: 0, animation: "rnu" }), /^butai-rig: bad\.json: steps\[0\]: .*"rnu".*"run"/],
    [scenario({ op: "advance", dt: "1" }), /^butai-rig: bad\.json: steps\[0\]\.dt: expected a number/],
    [scenario({ op: "constructor" }), /steps\[0\]\.op: "constructor" is none of/],
    ['{"skeleton": "gone.json"}', /gone\.json: no such file/],
    ["{", /^butai-rig: bad\.json: .*JSON/],
  ] as const) {
    write("bad.json", text);
    const { status, stderr } = spawnSync(command, ["trace", "bad.json"], { cwd: project, encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});
