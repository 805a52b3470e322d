// Stores in the browser's storage.

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import { prepareProbe } from "./support/probe.ts";

/** A tab, and a way to load the probe in it again and again. */
async function openGame(t: TestContext) {
  const probe = await prepareProbe(t);
  const url = `${probe.host.url}probes/data/`;
  const use = (environment: Record<string, string>) =>
    probe.page.addInitScript((butaiEnvironment) => Object.assign(globalThis, { butaiEnvironment }), {
      PROBE: "save",
      ...environment,
    });
  const visit = async (environment: Record<string, string>) => {
    await use(environment);
    await probe.page.goto(url);
    return probe.hears(/^(commit|delete) /);
  };
  return { ...probe, url, use, visit };
}

test("saves and settings survive a reload, and each game has its own", async (t) => {
  const { page, visit } = await openGame(t);
  const fresh = ["visits 0 before 0", "volume 100", "commit done"];
  assert.deepEqual(await visit({ GAME: "fox" }), fresh);
  await page.waitForFunction(() => "butai:fox:settings.json" in localStorage);
  assert.deepEqual(await visit({ GAME: "fox" }), [
    "visits 1 before 0",
    "slot 枠 1 320 exact",
    "volume 25",
    "commit done",
  ]);
  assert.deepEqual(await visit({ GAME: "fox.two" }), fresh);
  assert.deepEqual(await visit({ FOLDER: "/saves" }), fresh);
  assert.equal((await visit({ FOLDER: "/saves" }))[0], "visits 1 before 0");
  assert.equal((await visit({ GAME: "fox" }))[0], "visits 2 before 1");
});

test("full storage is an error that loses nothing, and a slot can still be deleted", async (t) => {
  const { page, visit } = await openGame(t);
  for (let i = 0; i < 2; ++i) await visit({ GAME: "fox" });
  const saves = () =>
    page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.includes("枠"))
        .sort(),
    );
  const before = await saves();
  assert.equal(before.length, 2);
  await page.evaluate(() => {
    for (let size = 1 << 22, i = 0; size > 0; ++i) {
      try {
        localStorage.setItem(`${i}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  assert.match(
    (await visit({ GAME: "fox" })).join("\n"),
    /^visits 2 before 1.*commit .*storage for this site is full/s,
  );
  assert.deepEqual(await saves(), before);
  assert.equal((await visit({ GAME: "fox", PROBE: "delete" })).at(-1), "delete done");
  assert.ok((await visit({ GAME: "fox" })).includes("visits 0 before 2"));
});

test("a sandboxed frame plays on, and is told that it has no storage", async (t) => {
  const game = await openGame(t);
  const { page, host, url, use } = game;
  host.intercept = (name, response) => {
    response.setHeader("access-control-allow-origin", "*");
    if (name !== "frame.html") return false;
    response.setHeader("content-type", "text/html");
    response.end(`<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" src="${url}"></iframe>`);
    return true;
  };
  await use({ GAME: "fox" });
  await page.goto(`${host.url}frame.html`);
  assert.match((await game.hears(/^commit /)).at(-1) ?? "", /the browser refuses this page its storage/);
  await page.frameLocator("iframe").locator("#butai[data-state=running]").waitFor();
});
