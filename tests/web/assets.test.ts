// Assets over HTTP: when they are fetched, and what happens when that fails.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test, type TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";

import { parseManifest } from "../../web/page/manifest.js";
import { buildFolder, nativeFolder, sourceFolder } from "./support/folders.ts";
import { message, prepareProbe, reaches } from "./support/probe.ts";

const scratch = mkdtempSync(path.join(tmpdir(), "butai-"));
after(() => rmSync(scratch, { recursive: true }));

function pack(...options: string[]): void {
  execFileSync(path.join(nativeFolder, "butai"), ["pack", ...options], { cwd: scratch });
}

for (const folder of ["coin", "fox", "meadow"]) {
  cpSync(path.join(sourceFolder, "assets", folder), path.join(scratch, "assets", folder), { recursive: true });
}
for (const folder of ["絵 #1", "plain", "zips"]) mkdirSync(path.join(scratch, "assets", folder));
writeFileSync(path.join(scratch, "assets/絵 #1/100% Why?.txt"), "狐");
writeFileSync(path.join(scratch, "assets/plain/word.txt"), "fox");
pack("assets/plain", "-o", "assets/zips/more.pak");
const font = `--fallback-font=${path.join(buildFolder, "share/butai/web/fonts/ipaexg.ttf")}`;
pack("assets", "--for=web", "-o", "cut", font);
pack("assets/plain", "--for=web", "-o", "whole", font, "--whole-fonts");

const { files } = parseManifest(readFileSync(path.join(scratch, "cut/assets.json"), "utf8"), new URL("file:///"));
const partOf = (file: string) => path.basename(files.get(file)?.part.url.pathname ?? assert.fail(file));
const wholeFont = partOf("/whole/usr/share/fonts/ipaexg.ttf");

interface Options {
  jspi?: boolean;
  data?: string;
  /** Gives what the host answers with: other content, or a status. */
  answer?: (name: string, content: Buffer) => Buffer | number | Promise<Buffer>;
}

async function play(t: TestContext, task: string, { jspi = true, data = "cut", answer }: Options = {}) {
  const probe = await prepareProbe(t, { jspi, environment: { PROBE: task } });
  const fetched: string[] = [];
  probe.host.intercept = async (wanted, response) => {
    if (!wanted.startsWith("site/data/")) return false;
    const name = path.basename(wanted);
    fetched.push(name);
    const content = readFileSync(path.join(scratch, data, name));
    const given = (await answer?.(name, content)) ?? content;
    if (typeof given === "number") response.writeHead(given).end();
    else response.setHeader("cache-control", "max-age=3600").end(given);
    return true;
  };
  await probe.page.goto(`${probe.host.url}probes/data/`);
  return { ...probe, fetched };
}

async function until(holds: () => boolean): Promise<void> {
  const end = Date.now() + 60_000;
  while (!holds()) {
    assert.ok(Date.now() < end, String(holds));
    await setTimeout(20);
  }
}

const damaged = (content: Buffer) => Buffer.from(content.map((byte, i) => (i === 9 ? byte ^ 1 : byte)));

test("a stage's needs come together behind the waiting screen, and the rest after it", async (t) => {
  const needed = ["fox/fox.json", "fox/fox.atlas", "fox/fox.png", "meadow/tiles.png"].map((name) =>
    partOf(`/assets/${name}`),
  );
  const gates = new Map(needed.map((name) => [name, Promise.withResolvers<undefined>()]));
  const probe = await play(t, "needs", {
    answer: (name, content) => gates.get(name)?.promise.then(() => content) ?? content,
  });
  await probe.hears("waiting 0");
  await until(() => needed.every((name) => probe.fetched.includes(name)));
  gates.get(partOf("/assets/fox/fox.png"))?.resolve(undefined);
  await probe.hears("waiting 41");
  assert.deepEqual(probe.fetched.toSorted(), ["assets.json", partOf("/usr/share/fonts/ipaexg.ttf"), ...needed].sort());
  for (const gate of gates.values()) gate.resolve(undefined);
  await probe.hears("meadow");
  await until(() => probe.fetched.includes(partOf("/assets/coin/coin.png")));
  assert.equal(new Set(probe.fetched).size, probe.fetched.length);
  assert.ok(!probe.fetched.includes(wholeFont));
});

test("after each kind of failed download there is a retry, and the game goes on", async (t) => {
  const page = partOf("/assets/fox/fox.png");
  const faults: [string, (content: Buffer) => Buffer | number, RegExp][] = [
    ["assets.json", () => Buffer.from('{"format": "butai-assets", "version": 2}'), /assets\.json: it is of version 2/],
    [page, () => 503, /\.bin: HTTP 503/],
    [page, (content) => content.subarray(0, 100), /100 bytes came/],
    [page, damaged, /it is damaged/],
  ];
  let fault = faults.shift();
  const probe = await play(t, "needs", {
    answer: (name, content) => (name === fault?.[0] ? fault[1](content) : content),
  });
  while (fault) {
    await reaches(probe.page, "waiting");
    assert.match(await message(probe.page), fault[2]);
    fault = faults.shift();
    await probe.page.getByRole("button", { name: "Retry" }).click();
  }
  assert.deepEqual(
    (await probe.hears("meadow")).filter((line) => line.startsWith("warning")),
    [],
  );
  assert.match(probe.complaints.splice(0).join("\n"), /^[^\n]*503[^\n]*$/);
});

test("files are read as on the desktop, whatever their names", async (t) => {
  assert.deepEqual(await (await play(t, "read")).hears(/^unzipped/), [
    "listed 100% Why?.txt",
    "read 狐",
    "missing assets/none: no such file",
    "streamed fox",
    "unzipped fox",
  ]);
});

for (const jspi of [true, false]) {
  const kind = `${jspi ? "with" : "without"} JSPI`;

  test(`a plain load outlasts a damaged download, ${kind}`, async (t) => {
    let isDamaged = true;
    const coin = partOf("/assets/coin/coin.png");
    const probe = await play(t, "load", {
      jspi,
      answer: (name, content) => (name === coin && isDamaged ? damaged(content) : content),
    });
    await reaches(probe.page, "waiting");
    isDamaged = false;
    await probe.page.getByRole("button", { name: "Retry" }).click();
    const warnings = jspi ? [] : ["warning /assets/coin/coin.png: it could not be downloaded"];
    assert.deepEqual(await probe.hears("coin"), [...warnings, "coin"]);
  });

  test(`a letter that was cut from the font brings the whole one, ${kind}`, async (t) => {
    const gate = Promise.withResolvers<undefined>();
    const probe = await play(t, "letters", {
      jspi,
      answer: (name, content) => (name === wholeFont ? gate.promise.then(() => content) : content),
    });
    const kept = await probe.hears(/^狐のFox/);
    gate.resolve(undefined);
    const drawn = [...kept, ...(await probe.hears(/^狐と鯨/))];
    assert.ok(probe.fetched.includes(wholeFont));
    assert.deepEqual(drawn, await (await play(t, "letters", { jspi, data: "whole" })).hears(/^狐と鯨/));
  });
}
