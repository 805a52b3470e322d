// The mouse, its wheel and cursor, fingers, and dropped files. A pen is a mouse.

/** By butai::Mouse, the bits of PointerEvent.buttons. */
const BUTTON_BITS = [1, 4, 2, 8, 16];
/** By WheelEvent.deltaMode: the pixels, lines or pages in a notch. */
const NOTCH = [100, 3, 1];
/** By butai::CursorShape. */
const CURSORS = "default text pointer crosshair wait move ew-resize ns-resize not-allowed none".split(" ");

export class Pointers {
  #canvas;
  #events;
  #buttons = 0;
  /** @type {Map<number, number>} The game's ids of the fingers, by the browser's. */
  #fingers = new Map();
  #lastFinger = 0;
  #cursors = [...CURSORS];

  /**
   * @param {import("./page.js").Page} page
   * @param {import("./events.js").EventQueue} events
   */
  constructor({ canvas, ended: signal }, events) {
    this.#canvas = canvas;
    this.#events = events;
    /** @type {<K extends keyof HTMLElementEventMap>(type: K, handler: (event: HTMLElementEventMap[K]) => void) => void} */
    const on = (type, handler) => canvas.addEventListener(type, handler, { signal, passive: false });

    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      on(type, (event) => (event.pointerType === "touch" ? this.#onFinger(event) : this.#onMouse(event)));
    }
    on("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") events.push("butai_mouse_leave");
    });
    on("wheel", (event) => this.#onWheel(event));
    on("drop", (event) => this.#onDrop(event));
    // These would take the focus from the hidden field, go back a page, open a menu, and refuse a file.
    for (const type of /** @type {const} */ (["mousedown", "mouseup", "contextmenu", "dragover"])) {
      on(type, (event) => event.preventDefault());
    }
  }

  /** @param {number} shape */
  setCursor(shape) {
    this.#canvas.style.cursor = this.#cursors[shape] ?? "";
  }

  /**
   * @param {number} shape
   * @param {string} url
   * @param {number} hotX
   * @param {number} hotY
   */
  setCursorImage(shape, url, hotX, hotY) {
    this.#cursors[shape] = `url("${url}") ${hotX} ${hotY}, ${CURSORS[shape] ?? "default"}`;
  }

  /**
   * In the canvas's pixels.
   * @param {MouseEvent} event
   */
  #position({ clientX, clientY }) {
    const canvas = this.#canvas;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [((clientX - left) * canvas.width) / (width || 1), ((clientY - top) * canvas.height) / (height || 1)];
  }

  /** @param {PointerEvent} event */
  #onMouse(event) {
    // A drag that began outside the canvas presses nothing.
    const isDown = event.type === "pointerdown" || (event.type === "pointermove" && this.#buttons !== 0);
    if (event.type === "pointerdown" && event.isTrusted) this.#canvas.setPointerCapture(event.pointerId);
    if (event.type !== "pointercancel") this.#events.push("butai_mouse_move", ...this.#position(event));
    // A second button comes as a move.
    const buttons = isDown ? event.buttons : 0;
    BUTTON_BITS.forEach((bit, button) => {
      if ((buttons ^ this.#buttons) & bit) this.#events.push("butai_mouse_button", button, (buttons & bit) !== 0);
    });
    this.#buttons = buttons;
  }

  /** @param {PointerEvent} event */
  #onFinger(event) {
    if (event.type === "pointerdown") this.#fingers.set(event.pointerId, ++this.#lastFinger);
    const id = this.#fingers.get(event.pointerId);
    if (id === undefined) return;
    if (event.type !== "pointercancel") this.#events.push("butai_touch", id, ...this.#position(event));
    if (event.type === "pointerdown" || event.type === "pointermove") return;
    this.#events.push("butai_lift", id);
    this.#fingers.delete(event.pointerId);
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    if (event.ctrlKey) return; // The browser's zoom.
    event.preventDefault();
    const notch = NOTCH[event.deltaMode] ?? 1;
    this.#events.push("butai_mouse_move", ...this.#position(event));
    this.#events.push("butai_wheel", event.deltaX / notch, -event.deltaY / notch);
  }

  /** @param {DragEvent} event */
  #onDrop(event) {
    event.preventDefault();
    for (const file of event.dataTransfer?.files ?? []) {
      file.arrayBuffer().then(
        (content) => this.#events.push("butai_drop", file.name, new Uint8Array(content)),
        () => console.warn(`${file.name}: a page cannot read what was dropped`),
      );
    }
  }
}
