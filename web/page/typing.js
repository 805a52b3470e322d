// Text and input methods, through an unseen field at the game's caret. Focusing it also opens a phone's keyboard.

import { element } from "./dom.js";

/** Stays before the field's caret, since a phone's Backspace does nothing in an empty field. */
const PADDING = " ";

const encoder = new TextEncoder();

export class Typing {
  field = element("#butai-typing", HTMLInputElement);
  /** Whether the game wants text. */
  isOn = false;
  #events;
  #canvas;
  /** @type {{ text: string, start: number, told: string } | undefined} `start` is its place in the field. */
  #composition;

  /**
   * @param {import("./page.js").Page} page
   * @param {import("./events.js").EventQueue} events
   * @param {import("./keyboard.js").Keyboard} keyboard
   */
  constructor({ canvas, ended: signal }, events, keyboard) {
    this.#events = events;
    this.#canvas = canvas;
    const { field } = this;
    /** @type {<K extends keyof HTMLElementEventMap>(type: K, handler: (event: HTMLElementEventMap[K]) => void) => void} */
    const on = (type, handler) => field.addEventListener(type, handler, { signal });

    on("compositionstart", () => (this.#composition = { text: "", start: field.selectionStart ?? 0, told: "" }));
    on("compositionupdate", ({ data }) => {
      if (this.#composition) this.#composition.text = data;
    });
    on("compositionend", ({ data }) => {
      if (!this.#composition) return;
      this.#composition = undefined;
      events.push("butai_compose", "", 0, 0);
      events.push("butai_type", data);
    });
    on("beforeinput", (event) => {
      if (this.#composition || !event.inputType.startsWith("delete") || !event.inputType.endsWith("Backward")) return;
      event.preventDefault();
      keyboard.tap("Backspace");
    });
    on("input", (event) => {
      if (this.#composition || !(event instanceof InputEvent) || /Composition/.test(event.inputType)) return;
      if (event.inputType.startsWith("insert") && event.data) events.push("butai_type", event.data);
    });
    // A player may have put the keyboard away, and iOS opens it only from within a gesture.
    canvas.addEventListener("touchend", () => this.#reopenKeyboard(), { signal, passive: true });
  }

  /** Gives the keys to the field or to the canvas, on which an input method is off. */
  focus() {
    const wanted = this.isOn ? this.field : this.#canvas;
    if (document.activeElement !== wanted || !document.hasFocus()) wanted.focus({ preventScroll: true });
  }

  /**
   * The caret's box is in the canvas's pixels.
   * @param {number} x
   * @param {number} y
   * @param {number} height
   */
  start(x, y, height) {
    const percent = (/** @type {number} */ part, /** @type {number} */ whole) => `${(100 * part) / whole}%`;
    const canvas = this.#canvas;
    this.field.style.left = `min(${percent(x, canvas.width)}, 100% - 1px)`;
    this.field.style.top = percent(y, canvas.height);
    this.field.style.height = percent(height, canvas.height);
    this.isOn = true;
    if (document.hasFocus() && document.activeElement === canvas) this.focus();
  }

  stop() {
    this.cancelComposition();
    this.isOn = false;
    if (document.hasFocus() && document.activeElement === this.field) this.focus();
  }

  cancelComposition() {
    if (!this.#composition) return;
    this.#composition = undefined;
    this.#events.push("butai_compose", "", 0, 0);
    // Changing the text of a field ends its composition.
    this.field.value = "";
  }

  /** Is called in each frame. The field's selection is not yet right during the events of a composition. */
  poll() {
    const { field } = this;
    const composition = this.#composition;
    if (!composition) {
      if (this.isOn && field.value !== PADDING) field.value = PADDING;
      return;
    }
    const { text, start } = composition;
    const [from, to] = [field.selectionStart, field.selectionEnd].map(
      (place) => encoder.encode(text.slice(0, Math.max((place ?? Infinity) - start, 0))).length,
    );
    const state = [from, to, text].join();
    if (state !== composition.told) this.#events.push("butai_compose", text, from ?? 0, to ?? 0);
    composition.told = state;
  }

  #reopenKeyboard() {
    if (!this.isOn || this.#composition) return;
    this.#canvas.focus({ preventScroll: true });
    this.focus();
  }
}
