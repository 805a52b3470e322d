// node build.ts VERSION WASM LICENCES BUILD: fills BUILD/npm/butai-rig and packs it as BUILD/butai-rig.tgz.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { build, type BuildOptions, type Plugin } from "esbuild";

/** All that is compiled into the WebAssembly, besides Butai. */
const libraries = "compiler-rt cpp-expected emscripten fmt glm highway libcxx libcxxabi libunwind musl rapidjson";

const [version, wasm, licences, buildFolder] = process.argv.slice(2);
if (!version || !wasm || !licences || !buildFolder) throw new Error("usage: build.ts VERSION WASM LICENCES BUILD");
const here = (name: string) => path.join(import.meta.dirname, name);
const out = (name: string) => path.resolve(buildFolder, "npm/butai-rig", name);

rmSync(out(""), { recursive: true, force: true });
cpSync(wasm, out("dist/butai-rig.wasm"));
cpSync(here("README.md"), out("README.md"));
// The manual's other pages are not in the package.
const manual = readFileSync(here("../../docs/javascript.md"), "utf8");
writeFileSync(out("javascript.md"), manual.replace(/\[([^\]]+)\]\([\w-]+\.md[^)]*\)/g, "$1"));
cpSync(here("../../LICENSE"), out("LICENSE"));
for (const name of libraries.split(" "))
  cpSync(path.join(licences, name), out(`licenses/${name}`), { recursive: true });
const manifest = JSON.parse(readFileSync(here("manifest.json"), "utf8")) as { name: string };
writeFileSync(out("package.json"), `${JSON.stringify({ ...manifest, version }, undefined, 2)}\n`);

const common: BuildOptions = { bundle: true, target: "es2022", outdir: out("dist"), logLevel: "warning" };
await build({
  ...common,
  entryPoints: Object.fromEntries(
    ["index", "node", "element", "pixi", "cli/main"].map((name) => [name.replace("/main", ""), here(`src/${name}.ts`)]),
  ),
  format: "esm",
  splitting: true,
  external: ["pixi.js", "node:*"],
});

const globalPixi: Plugin = {
  name: "global-pixi",
  setup(bundler) {
    bundler.onResolve({ filter: /^pixi\.js$/ }, () => ({ path: "PIXI", namespace: "global" }));
    bundler.onLoad({ filter: /^/, namespace: "global" }, () => ({ contents: "module.exports = PIXI" }));
  },
};
for (const [name, parts] of [
  ["butai-rig", ["index", "element"]],
  ["butai-rig-pixi", ["index", "element", "pixi"]],
] as const) {
  const contents = parts.map((part) => `export * from "./${part}.ts";`).join("");
  await build({
    bundle: true,
    target: "es2022",
    stdin: { contents, resolveDir: here("src") },
    outfile: out(`dist/${name}.global.js`),
    minify: true,
    plugins: [globalPixi],
    globalName: "ButaiRig",
    // A plain script knows its own address only while it first runs.
    banner: { js: 'var ButaiRig=(butaiScriptUrl=>{"use strict";' },
    footer: { js: "return ButaiRig})(globalThis.document?.currentScript?.src||location.href);" },
    define: { "import.meta.url": "butaiScriptUrl" },
  });
}

const run = (script: string, ...words: string[]) =>
  execFileSync(process.execPath, [script, ...words], { cwd: out(""), stdio: ["ignore", "pipe", "inherit"] });
const tsc = fileURLToPath(import.meta.resolve("typescript/lib/tsc.js"));
run(tsc, "--project", here("tsconfig.types.json"), "--outDir", out("types"));
run(path.join(path.dirname(process.execPath), "npm"), "pack", "--offline", "--loglevel=error", "--no-update-notifier");
renameSync(out(`${manifest.name}-${version}.tgz`), path.resolve(buildFolder, "butai-rig.tgz"));
