// Real events from each device, as a game sees them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { phone } from "./support/browser.ts";
import { small, startProbe } from "./support/probe.ts";

test("keys go by their place, and the browser keeps its shortcuts", async (t) => {
  const probe = await startProbe(t);
  const { page } = probe;
  const browser = await page.context().newCDPSession(page);
  const send = (type: "rawKeyDown" | "keyUp", code: string, key: string) =>
    browser.send("Input.dispatchKeyEvent", { type, code, key });
  // The last key of each run of codes, and some of other layouts.
  const keys = [
    ["KeyW", "z", "Key.W Z"],
    ["KeyC", "с", "Key.C C"],
    ["Backslash", "]", "Key.Backslash ]"],
    ["F10", "F10", "Key.F10"],
    ["ArrowUp", "ArrowUp", "Key.Up"],
    ["Numpad0", "0", "Key.Numpad0"],
    ["NumpadDecimal", ".", "Key.NumpadPeriod"],
    ["F24", "F24", "Key.F24"],
    ["IntlRo", "\\", "Key.Ro"],
    ["IntlYen", "¥", "Key.Yen"],
    ["NonConvert", "NonConvert", "Key.Muhenkan"],
    ["Lang2", "Eisu", "Key.Eisu"],
    ["MetaRight", "Meta", "Key.RightSystem"],
  ] as const;
  for (const [code, key, told] of keys) {
    await send("rawKeyDown", code, key);
    await send("keyUp", code, key);
    await probe.hears(new RegExp(`^press ${told}( |$)`));
  }
  await send("rawKeyDown", "Backquote", "Zenkaku");
  await probe.hears("release Key.Grave");

  // A repeat is no new press.
  await page.keyboard.down("q");
  await probe.hears("press Key.Q Q");
  await page.keyboard.down("q");
  await page.keyboard.up("q");
  assert.deepEqual(await probe.hears("release Key.Q"), ["release Key.Q"]);

  const taken = await page.evaluateHandle(() => {
    const keys: string[] = [];
    addEventListener("keydown", (event) => event.defaultPrevented && keys.push(event.key));
    return keys;
  });
  for (const chord of ["Tab", "Space", "F6", "F12", "Control+l", "Alt+d", "ArrowDown"])
    await page.keyboard.press(chord);
  assert.deepEqual(await taken.jsonValue(), ["Tab", " ", "ArrowDown"]);
});

test("the mouse's buttons, wheel and cursor, and a dropped file", async (t) => {
  const probe = await startProbe(t, { device: { viewport: { width: 640, height: 360 } }, jspi: false });
  const { page } = probe;
  await page.mouse.move(200, 100);
  await page.mouse.down();
  await probe.hears("down 0 100,50");
  await page.mouse.down({ button: "right" });
  await probe.hears(/^press Mouse.Right/);
  await page.mouse.up({ button: "right" });
  await probe.hears("release Mouse.Right");
  await page.mouse.up();
  await probe.hears("up 0 100,50");
  // A drag goes on outside the canvas.
  await page.mouse.down();
  await page.mouse.move(700, 100);
  await page.mouse.up();
  await probe.hears("up 0 350,50");
  await page.mouse.click(20, 20, { button: "middle" });
  await probe.hears("release Mouse.Middle");
  await page.mouse.wheel(0, -200);
  await probe.hears("wheel 0,2");

  await page.keyboard.press("4");
  await page.locator("canvas[style*=cursor][style*=url]").waitFor();
  const cursor = await page.locator("canvas").evaluate((canvas) => canvas.style.cursor);
  assert.match(cursor, /^url\("data:image\/png.*"\) 2 3, pointer$/);

  const dataTransfer = await page.evaluateHandle(() => {
    const dragged = new DataTransfer();
    dragged.items.add(new File(["four"], "地図.txt"));
    return dragged;
  });
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  await probe.hears("drop /tmp/地図.txt 4");
});

test("fingers keep their ids, and a phone's keyboard types and erases", async (t) => {
  const probe = await startProbe(t, { device: { ...phone, viewport: { width: 160, height: 284 } } });
  const { page } = probe;
  const browser = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchCancel", ...points: [number, number][]) =>
    browser.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  await touch("touchStart", [10, 20]);
  await touch("touchStart", [10, 20], [100, 200]);
  await touch("touchMove", [10, 20], [140, 100]);
  await probe.hears("down 1 20,40");
  await probe.hears("down 2 200,400");
  await probe.hears("move 2 280,200");
  await touch("touchCancel");
  await probe.hears("up 1 20,40");
  await probe.hears("up 2 280,200");

  await page.keyboard.press("2");
  await page.locator("#butai-typing:focus").waitFor();
  await page.touchscreen.tap(5, 5);
  assert.ok(!(await probe.hears("up 3 10,10")).some((line) => /Mouse|blur/.test(line)));
  await page.keyboard.insertText("😀");
  await probe.hears("type 😀");
  // Android tells of no key, only of the edit.
  await browser.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Unidentified",
    windowsVirtualKeyCode: 229,
    commands: ["deleteBackward"],
  });
  await probe.hears("edit Key.Backspace");
});

test("typing, an input method and the clipboard", async (t) => {
  const probe = await startProbe(t, { device: { ...small, permissions: ["clipboard-read", "clipboard-write"] } });
  const { page } = probe;
  const browser = await page.context().newCDPSession(page);
  const compose = (text: string, caret: number) =>
    browser.send("Input.imeSetComposition", { text, selectionStart: caret, selectionEnd: caret });
  await page.keyboard.press("3");
  await page.keyboard.press("2");
  const field = page.locator("#butai-typing:focus");
  await field.waitFor();
  const box = await field.evaluate((input: HTMLElement) => [input.offsetLeft, input.offsetTop, input.offsetHeight]);
  assert.deepEqual(box, [100, 50, 20]);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "狐 <b>");

  await page.keyboard.type("a");
  assert.deepEqual((await probe.hears("type a")).slice(-2), ["edit Key.A", "type a"]);
  await page.keyboard.down("Backspace");
  await page.keyboard.down("Backspace");
  await page.keyboard.up("Backspace");
  await compose("きつね", 2);
  assert.deepEqual(await probe.hears("compose きつね 6"), [
    "edit Key.Backspace",
    "edit Key.Backspace",
    "compose きつね 6",
  ]);
  await page.keyboard.insertText("狐");
  assert.deepEqual(await probe.hears("composed"), ["type 狐", "composed"]);
  await compose("ひ", 1);
  await probe.hears("compose ひ 3");
  await compose("", 0);
  assert.deepEqual(await probe.hears("composed"), ["composed"]);

  await page.evaluate(() => navigator.clipboard.writeText("よそから"));
  await page.keyboard.press("Control+v");
  await probe.hears("paste よそから");
  await page.keyboard.press("Escape");
  await page.locator("canvas:focus").waitFor();
  await page.keyboard.press("b");
  assert.ok(!(await probe.hears("press Key.B B")).some((line) => /^(type|blur)/.test(line)));
});

test("gamepads come and go, and rumble", async (t) => {
  const probe = await startProbe(t);
  const { page } = probe;
  // Chromium has no way to feed in a real one.
  const system = await page.evaluateHandle(() => {
    const effects: unknown[] = [];
    const pad = (index: number, id: string, mapping: string) => ({
      ...{ index, id, mapping, connected: true },
      axes: Array.from({ length: 10 }, () => 0),
      buttons: Array.from({ length: 17 }, () => ({ value: 0, pressed: false })),
      vibrationActuator: { playEffect: (...effect: unknown[]) => Promise.resolve(effects.push(effect)) },
    });
    const sony = pad(1, "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)", "standard");
    const plain = pad(3, "USB Gamepad", "");
    Object.assign(navigator, { getGamepads: () => [null, sony, null, plain] });
    return { sony, plain, effects };
  });
  await probe.hears("plug 0");
  await probe.hears("plug 1");
  await system.evaluate(({ sony, plain }) => {
    for (const button of [1, 7, 9, 14]) sony.buttons[button] = { value: 1, pressed: true };
    sony.axes.splice(0, 4, 0.1, 0, 0, -1);
    plain.axes[9] = -5 / 7;
  });
  const pressed = (await probe.hears(/^press Gamepad1.Right/)).map((line) => line.split(" ")[1]);
  const first = ["East", "Start", "Left", "RightTrigger", "RightStickUp"].map((name) => `Gamepad0.${name}`);
  assert.deepEqual(pressed, [...first, "Gamepad1.Up", "Gamepad1.Right"]);

  await page.keyboard.press("5");
  await probe.hears("press Key.Digit5 5");
  await system.evaluate(({ sony }) => (sony.buttons[0] = { value: 1, pressed: true }));
  await probe.hears("press Gamepad0.South ×");
  assert.deepEqual(await system.evaluate(({ effects }) => effects), [
    ["dual-rumble", { duration: 250, strongMagnitude: 1, weakMagnitude: 0.5 }],
  ]);
  await system.evaluate(({ sony }) => (sony.connected = false));
  await probe.hears("unplug 0");
  await probe.hears("release Gamepad0.South");
});
