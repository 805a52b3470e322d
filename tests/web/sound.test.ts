// Plays tests/web/sound_probe.cpp, and listens.

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import { prepareProbe, type Probe, setHidden } from "./support/probe.ts";
import { installRecorder, stall, takeRecording } from "./support/recorder.ts";

const RATE = 48_000;
/** Of the probe's music, in frames. */
const PERIOD = 100;
/** A busy machine may stall the page for longer than any queue. Such a take proves nothing, and is made again. */
const LONGEST_FAIR_STALL = 0.7;

/** The largest difference between samples that lie so far apart. */
const largestChange = (samples: number[], distance: number) =>
  samples.reduce((most, sample, i) => Math.max(most, Math.abs(sample - (samples[i - distance] ?? sample))), 0);

function assertUnbroken(music: number[]) {
  assert.ok(music.slice(0, PERIOD).some((sample) => sample > 0.49));
  assert.ok(largestChange(music, PERIOD) < 1e-4, `the tone is off by ${largestChange(music, PERIOD)}`);
}

async function untilFair(take: () => Promise<boolean>) {
  for (let tries = 0; !(await take()); ++tries) assert.ok(tries < 30, "no take was good");
}

async function prepare(t: TestContext): Promise<Probe> {
  const probe = await prepareProbe(t);
  await installRecorder(probe.page);
  return { ...probe, url: `${probe.host.url}probes/sound/` };
}

async function play(probe: Probe): Promise<string[]> {
  const { page, url } = probe;
  await page.goto(url);
  // Running a script of Playwright's would count as a gesture.
  const lines = await probe.hears("the first effect is over");
  await page.mouse.click(9, 9);
  await probe.hears("context running");
  return lines;
}

test("every format is decoded, and sound starts at the first gesture with the music alone", async (t) => {
  const probe = await prepare(t);
  const lines = await play(probe);
  assert.ok(!lines.includes("context running"));
  for (const [format, slack] of Object.entries({ flac: 1e-4, mp3: 0.04, ogg: 0.02, opus: 0.03, wav: 0.01 })) {
    const [, frames, gap] = lines.find((line) => line.startsWith(`tone.${format} `))?.split(" ") ?? [];
    assert.equal(frames, "12000", format);
    assert.ok(Number(gap) < slack, `${format} is off by ${String(gap)}`);
  }
  const { sides } = await takeRecording(probe.page);
  assert.ok(sides[1].every((sample) => sample === 0));
});

test("the music outlasts stalls and changes, and effects are prompt and whole", async (t) => {
  const probe = await prepare(t);
  const { page } = probe;
  await play(probe);
  await untilFair(async () => {
    if ((await takeRecording(page)).longestStall > LONGEST_FAIR_STALL) return false;
    for (let i = 0; i < 3; ++i) {
      await page.keyboard.press("Space");
      await probe.hears("effect");
      await stall(page, 0.4);
    }
    const { sides, effects, longestStall } = await takeRecording(page);
    if (longestStall > LONGEST_FAIR_STALL) return false;
    assertUnbroken(sides[0]);

    // An effect is 4800 samples of one level. If the page was late with it, its beginning is missing.
    const heard = effects.map((asked) => {
      const start = sides[1].findIndex((sample, i) => i > asked && sample > 0.249);
      const length = sides[1].findIndex((sample, i) => i > start && sample < 0.249) - start;
      return { delay: Math.round((1000 * (start - asked)) / RATE), length };
    });
    t.diagnostic(`effects, with their delays in ms: ${JSON.stringify(heard)}`);
    return heard.some(({ delay, length }) => delay < 100 && length === 4800);
  });
});

test("after a stall that is too long, the music has faded out and in without a click", async (t) => {
  const probe = await prepare(t);
  await play(probe);
  await takeRecording(probe.page);
  await stall(probe.page, 1.6);
  const [music] = (await takeRecording(probe.page)).sides;
  assert.ok(music.filter((sample) => sample === 0).length > 0.2 * RATE);
  const steepest = (0.5 * 2 * Math.PI) / PERIOD;
  assert.ok(largestChange(music, 1) < 1.1 * steepest, `a step of ${largestChange(music, 1)}`);
});

test("a hidden page is silent, twice in a row", async (t) => {
  const probe = await prepare(t);
  await play(probe);
  for (let i = 0; i < 2; ++i) {
    await takeRecording(probe.page);
    await setHidden(probe.page, true);
    await probe.hears("context suspended");
    await setHidden(probe.page, false);
    await probe.hears("context running");
  }
  await untilFair(async () => {
    const before = await takeRecording(probe.page);
    const { sides, longestStall } = await takeRecording(probe.page);
    if (Math.max(before.longestStall, longestStall) > LONGEST_FAIR_STALL) return false;
    assertUnbroken(sides[0]);
    return true;
  });
});

test("on plain http, which has no AudioWorklet, the music outlasts a stall too", async (t) => {
  const probe = await prepare(t);
  const { page } = probe;
  // Loopback counts as secure, so the page is given another name. No request leaves the browser under it.
  const [real, plain] = [new URL(probe.url).origin, "http://game.test"];
  await page.route(`${plain}/**`, async (route) => {
    await route.fulfill({ response: await route.fetch({ url: route.request().url().replace(plain, real) }) });
  });
  await play({ ...probe, url: probe.url.replace(real, plain) });
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await untilFair(async () => {
    const start = await page.evaluate(() => {
      if (recorder) recorder.longestStall = 0;
      return recorder?.context.currentTime;
    });
    await page.waitForFunction((start) => Number(recorder?.context.currentTime) > Number(start) + 0.6, start);
    const { seconds, left } = await stall(page, 0.5);
    if (Math.max(seconds, Number(await page.evaluate(() => recorder?.longestStall))) > LONGEST_FAIR_STALL) return false;
    assertUnbroken(left);
    return true;
  });
});
