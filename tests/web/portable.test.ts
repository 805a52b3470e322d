// A portable rig gives the same bits in WebAssembly as the native programs are held to.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { buildFolder, sourceFolder } from "./support/folders.ts";

const folder = path.join(sourceFolder, "tests/rig");

async function trace(mode: string): Promise<string> {
  const program = path.join(buildFolder, "tests/bin/rig-trace.cjs");
  const run = promisify(execFile)(process.execPath, [program, mode, "data/scenarios", "replays"], { cwd: folder });
  return (await run).stdout.trimEnd().split("\n").at(-1) ?? "";
}

await test("portable rigs give the stored hash", async () => {
  const hash = (await readFile(path.join(folder, "portable.hash"), "utf8")).trim();
  assert.equal(await trace("--hash"), `${hash} in all, beside WASM`);
});

await test("snapshots restore every scenario", async () => {
  assert.match(await trace("--rollback"), /^rolled back in [1-9]/);
});
