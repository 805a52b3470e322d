// Joins the devices, and follows the focus. src/app/web/input_devices.cpp is the other side.

import { PageClipboard } from "./clipboard.js";
import { imageUrl } from "./dom.js";
import { EventQueue } from "./events.js";
import { Gamepads } from "./gamepads.js";
import { Keyboard } from "./keyboard.js";
import { Pointers } from "./pointers.js";
import { Typing } from "./typing.js";

/**
 * @param {import("./program.js").Program} program
 * @param {import("./page.js").Page} page
 * @returns {import("./program.js").NumberImports}
 */
export function inputImports(program, page) {
  const { canvas, ended: signal } = page;
  const events = new EventQueue(program);
  const keyboard = new Keyboard(events);
  const typing = new Typing(page, events, keyboard);
  const clipboard = new PageClipboard(page, events);
  const pointers = new Pointers(page, events);
  const gamepads = new Gamepads(events);

  const takesKeys = (/** @type {unknown} */ target) => target === canvas || target === typing.field;
  for (const target of /** @type {HTMLElement[]} */ ([canvas, typing.field])) {
    const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
      clipboard.onKeyDown(event);
      keyboard.down(event, target === typing.field);
    };
    const onBlur = (/** @type {FocusEvent} */ event) => {
      if (!takesKeys(event.relatedTarget)) keyboard.releaseAll();
    };
    target.addEventListener("keydown", onKeyDown, { signal });
    target.addEventListener("keyup", (event) => keyboard.up(event), { signal });
    target.addEventListener("blur", onBlur, { signal });
  }
  canvas.addEventListener("pointerdown", () => typing.focus(), { signal });

  /** @type {boolean | undefined} */
  let wasFocused;
  const followFocus = () => {
    if (page.mayTakeFocus && (document.activeElement === document.body || takesKeys(document.activeElement))) {
      typing.focus();
    }
    const isFocused = !document.hidden && document.hasFocus() && takesKeys(document.activeElement);
    if (isFocused !== wasFocused) events.push("butai_focus", isFocused);
    wasFocused = isFocused;
  };

  return {
    poll(sink) {
      followFocus();
      typing.poll();
      gamepads.poll();
      events.deliver(sink);
    },
    startTyping: (x, y, height) => typing.start(x, y, height),
    stopTyping: () => typing.stop(),
    cancelComposition: () => typing.cancelComposition(),
    clipboard: (answer) => program.answer(answer, clipboard.text),
    setClipboard: (text, size) => clipboard.write(program.text(text, size)),
    keyLabel: (key, answer) => program.answer(answer, keyboard.label(key)),
    buttonLabel: (gamepad, button, answer) => program.answer(answer, gamepads.label(gamepad, button)),
    rumble: (gamepad, low, high, seconds) => gamepads.rumble(gamepad, low, high, seconds),
    setCursor: (shape) => pointers.setCursor(shape),
    setCursorImage: (shape, pixels, width, height, hotX, hotY) =>
      pointers.setCursorImage(shape, imageUrl(program, pixels, width, height), hotX, hotY),
  };
}
