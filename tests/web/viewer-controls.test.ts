import assert from "node:assert/strict";
import { test } from "node:test";

import { phone } from "./support/browser.ts";
import { blue, boxOf, cards, eventually, green, red, skeleton, ViewerPage } from "./viewer/page.ts";

const redBox = async (viewer: ViewerPage) => boxOf(await viewer.picture(), red) ?? assert.fail("no red card");

test("plays, scrubs and layers animations", async (t) => {
  const viewer = await ViewerPage.open(t);
  const { page } = viewer;
  await viewer.show(cards);
  await viewer.control("button", "Event tick at 0.50 s").click();
  await viewer.expectText("#clock", /0\.50 \/ 1\.00 s\s+frame 15/);
  await viewer.control("button", "Play").click();
  await viewer.expectText("#fired", "tick");
  await viewer.control("button", "Pause").click();

  await viewer.control("radio", /^raise/).check();
  await viewer.control("slider", "Time").fill("0.5");
  await viewer.expectGreenCard("the scrubber seeks", 10, 15);
  await viewer.control("tab", "Tracks").click();
  await viewer.control("button", "Add a track").click();
  await viewer.control("combobox", "Animation").selectOption("raise");
  await viewer.control("slider", "Time").fill("0.4");
  await viewer.expectGreenCard("a second track takes the place of the first", 10, 12);
  await viewer.control("checkbox", "Additive").check();
  await viewer.expectGreenCard("or adds to it", 10, 24);
  await viewer.control("slider", "Alpha").fill("0.5");
  await viewer.expectGreenCard("by its alpha", 10, 18);
  await viewer.control("button", "日本語").click();
  assert.equal(await page.locator("html").getAttribute("lang"), "ja");
  await viewer.control("button", "最後を削除").click();
  await viewer.expectGreenCard("until it is removed", 10, 12);
});

test("has skins, slots, overlays, backgrounds, the alpha switch and a crowd", async (t) => {
  const viewer = await ViewerPage.open(t);
  const { page } = viewer;
  const wide =
    '{"name": "服/夏/wide", "attachments": {"front": {"card": {"path": "solid", "width": 20, "height": 10}}}}';
  const small = '"dot": {"path": "solid", "width": 4, "height": 4}, ';
  const dressed = skeleton
    .replace('"x": 10}', '$&, {"name": "up", "parent": "root", "rotation": 90, "length": 9}')
    .replace('{"name": "veiled"', `${wide}, {"name": "服/veiled"`)
    .replace('"front": {', `$&${small}`);
  await viewer.show({ ...cards, "cards.json": dressed });

  assert.deepEqual(await page.locator("details details .name").allTextContents(), ["夏", "wide"]);
  await viewer.control("button", "wide").click();
  await viewer.expectGreenCard("a skin is worn", 20, 0);
  await viewer.control("radio", "Black").check();
  await viewer.control("checkbox", "Combine 服/veiled").check();
  await viewer.expectColour("with another", [64, 0, 0]);
  await viewer.expectText("summary:has-text('服')", "2 / 2");
  await viewer.control("checkbox", "Premultiplied alpha").check();
  await viewer.expectColour("the page is taken as premultiplied", [128, 0, 0]);
  await viewer.control("button", "default").click();

  for (const [name, colour] of [
    ["Bones", [0, 200, 255]],
    ["Bounds", [255, 230, 0]],
  ] as const) {
    await viewer.expectColour(`${name} are off at first`, colour, false);
    await viewer.control("checkbox", name).check();
    await viewer.expectColour(`${name} are drawn`, colour);
    await viewer.control("checkbox", name).uncheck();
  }
  await viewer.control("radio", "White").check();
  await eventually(() => viewer.corner(), [255, 255, 255], "the background");

  await viewer.control("tab", "Slots").click();
  await viewer.control("combobox", "Attachment of front").selectOption("dot");
  await page.mouse.move(0, 0);
  await viewer.expectGreenCard("a slot is swapped", 4, 0);
  await viewer.control("checkbox", "front").uncheck();
  await viewer.expectColour("and hidden", green, false);
  await viewer.control("button", "Reset").click();
  await viewer.expectGreenCard("and reset", 10, 0);
  await viewer.control("tab", "Bones").click();
  await viewer.control("radio", "up").check();
  const orange = [245, 138, 50];
  await viewer.expectColour("a chosen bone is marked", orange);
  const [bone, card] = [boxOf(await viewer.picture(), orange), await redBox(viewer)];
  assert(bone && bone.y < card.y + card.height / 3 && bone.y + bone.height <= card.y + card.height / 2, "it points up");

  await viewer.control("tab", "View").click();
  await viewer.control("slider", "Characters").fill("6");
  await viewer.expectText(".figures", /Draw calls1Triangles400$/);
  await viewer.control("radio", /^blue/).check();
  await viewer.expectColour("all the crowd follows", red, false);
  await viewer.control("button", "Play").click();
  await viewer.expectText(".figures", /[\d.]+ ms.*[\d.]+ µs/);
});

test("works by keyboard, and names every control", async (t) => {
  const viewer = await ViewerPage.open(t);
  const { keyboard } = viewer.page;
  const tabTo = async (selector: string) => {
    for (let i = 0; i < 40 && (await viewer.page.locator(`${selector}:focus`).count()) === 0; ++i) {
      await keyboard.press("Tab");
    }
  };
  await viewer.show(cards);
  await tabTo("#overlay");
  await keyboard.press("ArrowDown");
  await viewer.expectColour("Down plays the next animation", blue);
  await keyboard.press("ArrowDown");
  for (const [key, lift] of Object.entries({ ArrowRight: 1, Home: 0, ArrowLeft: 29 })) {
    await keyboard.press(key);
    await viewer.expectGreenCard(key, 10, lift);
  }
  const fitted = await redBox(viewer);
  await keyboard.press("Shift+ArrowUp");
  await eventually(() => redBox(viewer), { ...fitted, y: fitted.y - 40 }, "Shift pans");
  await keyboard.press("-");
  await eventually(async () => Math.round((10 * (await redBox(viewer)).width) / fitted.width), 8, "- zooms out");
  await keyboard.press("0");
  await eventually(() => redBox(viewer), fitted, "0 fits");
  await keyboard.press("ArrowDown");
  await keyboard.press("ArrowDown");
  await tabTo("#time");
  await keyboard.press("PageUp");
  await viewer.page.locator("[aria-valuetext='0.50 s, frame 15, tick']").waitFor();

  await tabTo("[role=tab]");
  for (const name of ["Tracks", "Slots", "Bones", "Export", "View"]) {
    await keyboard.press("ArrowRight");
    await viewer.control("tabpanel", name).waitFor();
    const tree = await viewer.page.locator("body").ariaSnapshot();
    assert.doesNotMatch(tree, /- (button|checkbox|combobox|radio|searchbox|slider|tab|application)\b(?! ")/);
  }
});

test("fits a phone, in its language, and follows fingers", async (t) => {
  const viewer = await ViewerPage.open(t, { ...phone, viewport: { width: 360, height: 640 }, locale: "ja-JP" });
  const { page } = viewer;
  await viewer.show(cards);
  for (const name of ["スキン", "表示", "トラック", "スロット", "ボーン", "書き出し", "アニメーション"]) {
    await viewer.control("tab", name).tap();
    await viewer.control("tabpanel", name).waitFor();
    const outside = await page.$$eval("body :is(button, input, select)", (controls) =>
      controls.filter((control) => control.getBoundingClientRect().right > 360).map(({ outerHTML }) => outerHTML),
    );
    assert.deepEqual(outside, []);
  }

  const fitted = await redBox(viewer);
  const session = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...xs: number[]) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
  await touch("touchStart", 80, 280);
  await touch("touchMove", 130, 230);
  await touch("touchEnd");
  await eventually(async () => Math.round((10 * (await redBox(viewer)).width) / fitted.width), 5, "a pinch zooms");
  const pinched = await redBox(viewer);
  await touch("touchStart", 180);
  await touch("touchMove", 220);
  await touch("touchEnd");
  await eventually(() => redBox(viewer), { ...pinched, x: pinched.x + 40 }, "a finger pans");
  await viewer.control("button", "全体表示").tap();
  await eventually(() => redBox(viewer), fitted, "the button fits");
});
