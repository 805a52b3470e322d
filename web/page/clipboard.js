// The clipboard. A page may read it only as the player pastes, so the game sees what was last pasted or copied here.

/** How long the keys of a paste wait for its text, in milliseconds. */
const PASTE_PATIENCE = 200;

export class PageClipboard {
  text = "";
  #events;
  /** Whether the game has had the keys of the paste that is under way, and so inserts the text itself. */
  #isByKeys = false;

  /**
   * @param {import("./page.js").Page} page
   * @param {import("./events.js").EventQueue} events
   */
  constructor({ ended: signal }, events) {
    this.#events = events;
    const onPaste = (/** @type {ClipboardEvent} */ event) => {
      this.text = event.clipboardData?.getData("text/plain") ?? "";
      if (this.#isByKeys) event.preventDefault();
      this.#isByKeys = false;
      events.hold(0);
    };
    document.addEventListener("paste", onPaste, { signal });
  }

  /** @param {KeyboardEvent} event */
  onKeyDown({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
    const isV = /^[a-z]$/i.test(key) ? key.toLowerCase() === "v" : code === "KeyV";
    this.#isByKeys = ((ctrlKey || metaKey) && !altKey && isV) || (shiftKey && key === "Insert");
    if (this.#isByKeys) this.#events.hold(PASTE_PATIENCE);
  }

  /** @param {string} text */
  write(text) {
    this.text = text;
    const supply = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Only this works over HTTP and in another site's frame.
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    if (!isCopied) /** @type {Partial<Navigator>} */ (navigator).clipboard?.writeText(text).catch(() => undefined);
  }
}
