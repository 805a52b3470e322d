// Loading rigs in Node: from the disk, a server, bytes and sets of files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { butai, foxFile, foxFolder, syntheticFolder } from "./npm/package.ts";
import { serve } from "./support/server.ts";

const { findSkeletons, Rig } = butai;
const skeleton = readFileSync(foxFile);
const atlas = readFileSync(path.join(foxFolder, "fox.atlas"), "utf8");
const image = readFileSync(path.join(foxFolder, "fox.png"));

test("a path, a file: URL and bytes give the same rig", async () => {
  const offset = new Uint8Array([0, 0, 0, ...skeleton]).subarray(3);
  for (using rig of [
    await Rig.load(path.relative(".", foxFile)),
    await Rig.load(path.join(foxFolder, "FOX.json")),
    await Rig.load(pathToFileURL(foxFile)),
    await Rig.fromBytes(offset, atlas),
    await Rig.fromBytes(new Blob([skeleton]), new TextEncoder().encode(atlas).buffer),
  ]) {
    assert.deepEqual(rig.animations[2], { name: "run", duration: 0.5 });
    assert.deepEqual([rig.defaultAnimation, rig.binary, rig.warnings], ["run", false, []]);
    assert.deepEqual([rig.bones[0]?.parent, rig.bones[1]?.parent], [undefined, 0]);
    assert.deepEqual([rig.page(0).name, rig.page(0).width, rig.page(0).image], ["fox.png", 1024, undefined]);
    assert.deepEqual(
      rig.eventKeys("run").map(({ time }) => time),
      [0, 0.25],
    );
  }
});

test("a set of files is searched in any letter case and Unicode form, and an old page is measured", async () => {
  const files = [
    ["notes.json", "{}"],
    ["ゲーム\\きつね-pro.json.txt".normalize("NFD"), skeleton],
    ["./ゲーム/きつね.ATLAS.txt", atlas.replace(/^\s*size:.*\n/m, "")],
    new File([image], "ゲーム/Fox.PNG"),
  ] as const;
  assert.deepEqual(await findSkeletons(files), ["ゲーム/きつね-pro.json.txt"]);
  using rig = await Rig.fromFiles(files);
  assert.deepEqual([rig.page(0).path, rig.page(0).height], ["ゲーム/Fox.PNG", 1280]);
});

test("a server is asked only for what is needed", async () => {
  await using host = await serve(syntheticFolder);
  const files: Record<string, Buffer | string> = { "a#1/fox-pro.json": skeleton, "a#1/fox.atlas": atlas };
  host.intercept = (name, response) => {
    if (name === "broken.json") response.writeHead(500).end();
    // As the server of a single-page site does.
    else if (name.startsWith("a#1/")) response.end(files[name] ?? "<!DOCTYPE html><title>Home</title>");
    return response.writableEnded;
  };
  using guessed = await Rig.load(`${host.url}a%231/fox-pro.json?v=2`);
  assert.match(guessed.atlasPath, /ある\/sub path\/a#1\/fox\.atlas$/);
  assert.equal(host.requests.at(-1), "a#1/fox.atlas");

  host.requests.length = 0;
  using named = await Rig.load(`${host.url}4.2/sequences.skel`, { atlas: `${host.url}shapes.atlas`, scale: 2 });
  assert.deepEqual([named.binary, host.requests.sort()], [true, ["4.2/sequences.skel", "shapes.atlas"]]);

  await assert.rejects(Rig.load(`${host.url}gone.json`), { code: "notFound", message: /gone\.json: no such file/ });
  await assert.rejects(Rig.load(`${host.url}broken.json`), { code: "readFailed", message: /broken\.json.* 500/ });
  await assert.rejects(Rig.load(`${host.url}4.2/skins.json`, { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("a missing or damaged file gets the runtime's message", async () => {
  const cases = [
    [{ "fox.json": skeleton }, "notFound", /^fox\.json: there is no atlas beside it/],
    [{ "fox.atlas": atlas }, "notFound", /none of the files is a Spine skeleton/],
    [{ "fox.json": skeleton.subarray(0, 5000), "fox.atlas": atlas }, "malformed", /^fox\.json: line \d+.*ends early/],
    [{ "fox.json": skeleton, "fox.atlas": atlas.replace("tail", "other") }, "notFound", /^fox\.atlas: lacks 1 region/],
  ] as const;
  for (const [files, code, message] of cases) await assert.rejects(Rig.fromFiles(files), { code, message });
  using forgiven = await Rig.fromFiles(cases[3][0], { allowMissingRegions: true });
  assert.match(forgiven.warnings.join(), /lacks 1 region/);
  await assert.rejects(Rig.load(foxFile, { scale: 0 }), /the load scale is 0/);
  await assert.rejects(Rig.load(foxFolder), { code: "readFailed" });
  await assert.rejects(Rig.fromBytes("[".repeat(1e5), atlas, { name: "deep" }), /deep: not a Spine skeleton/);
  await assert.rejects(Rig.fromBytes(`{"bones":${"[".repeat(1e5)}`, atlas), { code: "limitExceeded" });
});
