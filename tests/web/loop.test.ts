// How a game runs, pauses and ends, with and without JSPI.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { decode, pixel } from "./support/pictures.ts";
import { message, prepareProbe, reaches, setHidden, startProbe } from "./support/probe.ts";

for (const jspi of [true, false]) {
  const how = jspi ? "with JSPI" : "without JSPI";

  test(`a game runs, quits with its settings kept, and plays again ${how}`, async (t) => {
    const probe = await startProbe(t, { jspi });
    const { page } = probe;
    assert.equal(await page.evaluate(() => "Suspending" in WebAssembly), jspi);
    assert.deepEqual(pixel(decode(await page.screenshot()), 160, 90), [0x20, 0x40, 0x80]);
    await probe.hears("volume 100");
    await page.keyboard.type("60");
    await probe.hears("destroyed");
    await reaches(page, "finished");
    await page.getByRole("button", { name: "Play again" }).click();
    await probe.hears("volume 25");

    await reaches(page, "running");
    await page.keyboard.press("9");
    await reaches(page, "failed");
    assert.match(await message(page), /Exit status 3/);
  });

  test(`a hidden game saves its settings, and its time stands still ${how}`, async (t) => {
    const probe = await startProbe(t, { jspi });
    const { page } = probe;
    // The key reaches the game no later than in the frame that hiding gives it.
    await page.keyboard.press("6");
    await setHidden(page, true);
    await probe.hears("blur");
    await page.reload();
    await probe.hears("volume 25");

    await reaches(page, "running");
    await setHidden(page, true);
    await probe.hears("blur");
    const [hiddenAt] = await probe.hears(/^time /);
    await page.keyboard.press("a");
    await setTimeout(400);
    await setHidden(page, false);
    // No frame has seen the key, and the first one back takes no time.
    assert.deepEqual(await probe.hears("focus"), ["focus"]);
    assert.deepEqual(await probe.hears("press Key.A A"), [hiddenAt, "press Key.A A"]);
  });

  test(`an exception and an abort end in a message ${how}`, async (t) => {
    const { page, complaints } = await startProbe(t, { jspi });
    await page.keyboard.press("7");
    await reaches(page, "failed");
    assert.match(await message(page), /stopped with an error[^]*Uncaught exception: no <b>luck<\/b>/);
    assert.deepEqual(complaints.splice(0), ["Uncaught exception: no <b>luck</b>"]);

    await page.getByRole("button", { name: "Restart" }).click();
    await reaches(page, "running");
    await page.keyboard.press("8");
    await reaches(page, "failed");
    assert.match(await message(page), /Aborted/);
    assert.match(complaints.splice(0).join("|"), /^Aborted[^|]*\|RuntimeError[^|]*$/);
  });
}

test("a game that owns its loop runs with JSPI", async (t) => {
  const probe = await startProbe(t, { environment: { PROBE: "own-loop" } });
  await probe.page.keyboard.press("0");
  await probe.hears("after the loop");
  await reaches(probe.page, "finished");
});

test("a game that owns its loop says what it needs without JSPI", async (t) => {
  const { page, url } = await prepareProbe(t, { jspi: false, environment: { PROBE: "own-loop" } });
  await page.goto(url);
  await reaches(page, "failed");
  assert.match(await message(page), /needs JavaScript Promise Integration/);
});

test("BUTAI_FRAMES leaves the last picture on the canvas, and a link cannot set it", async (t) => {
  const linked = await prepareProbe(t);
  await linked.page.goto(`${linked.url}?BUTAI_FRAMES=2#BUTAI_FRAMES=2`);
  await reaches(linked.page, "running");
  await linked.page.close();

  const device = { viewport: { width: 200, height: 200 } };
  const { page, url } = await prepareProbe(t, { device, environment: { BUTAI_FRAMES: "2" } });
  await page.goto(url);
  await reaches(page, "finished");
  const address = await page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const picture = decode(Buffer.from(address.replace(/.*,/, ""), "base64"));
  assert.deepEqual([picture.width, picture.height, pixel(picture, 319, 179)], [320, 180, [0x20, 0x40, 0x80]]);
});

test("an App that cannot start tells why", async (t) => {
  const { page, url, complaints } = await prepareProbe(t, { environment: { BUTAI_FRAMES: "many" } });
  await page.goto(url);
  await reaches(page, "failed");
  assert.match(await message(page), /BUTAI_FRAMES must be a whole number/);
  assert.match(complaints.splice(0).join(), /BUTAI_FRAMES must be a whole number/);
});
