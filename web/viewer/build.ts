// node build.ts PACKAGE SITE: fills the folder SITE with the viewer, built on the unpacked npm package PACKAGE.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

import { build } from "esbuild";

const [rigPackage, site] = process.argv.slice(2);
if (!rigPackage || !site) throw new Error("usage: build.ts PACKAGE SITE");
const here = (name: string) => path.join(import.meta.dirname, name);

rmSync(site, { recursive: true, force: true });
for (const name of ["index.html", "icon.svg"]) cpSync(here(name), path.join(site, name));
for (const name of ["fox.json", "fox.atlas", "fox.png"]) {
  cpSync(here(`../../assets/fox/${name}`), path.join(site, "fox", name));
}
cpSync(path.join(rigPackage, "dist/butai-rig.wasm"), path.join(site, "butai-rig.wasm"));

await build({
  entryPoints: [
    { in: here("src/main.ts"), out: "viewer" },
    { in: here("style/viewer.css"), out: "viewer" },
  ],
  alias: { "butai-rig": path.resolve(rigPackage, "dist/index.js") },
  outdir: site,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});

const notice = (title: string, file: string) => `==== ${title} ====\n\n${readFileSync(file, "utf8").trim()}\n`;
const bundled = ["fflate", "mediabunny"].map((name) => {
  const folder = here(`../../node_modules/${name}`);
  const { version } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8")) as { version: string };
  return notice(`${name} ${version}, unmodified. Its npm package has the source`, path.join(folder, "LICENSE"));
});
const compiledIn = readdirSync(path.join(rigPackage, "licenses"), { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => notice(path.basename(entry.parentPath), path.join(entry.parentPath, entry.name)));
const notices = [notice("Butai", here("../../LICENSE")), ...bundled, ...compiledIn];
// The byte order mark tells a browser the encoding where the server does not.
writeFileSync(path.join(site, "licenses.txt"), `\ufeff${notices.join("\n")}`);
