// What covers the canvas: the progress bar and the messages, whose texts are in index.html.

import { element } from "./dom.js";

/** @typedef {"loading" | "download" | "webgl" | "context" | "webassembly" | "own-loop" | "start" | "crash" | "finished"} Message */

export class Overlay {
  #element = element("#butai-overlay", HTMLElement);
  #details = element("#butai-details", HTMLElement);
  #bar = element("#butai-progress", HTMLProgressElement);
  #waitBar = element("#butai-wait", HTMLProgressElement);

  /**
   * @param {Message} message
   * @param {string} details
   * @param {() => void} onButton
   */
  show(message, details = "", onButton = () => location.reload()) {
    for (const section of this.#element.querySelectorAll("section")) {
      section.hidden = section.dataset["message"] !== message;
    }
    element("#butai-title", HTMLElement).textContent = document.title;
    this.#details.textContent = details;
    this.#details.hidden = details === "";
    const button = this.#element.querySelector("section:not([hidden]) button");
    if (!(button instanceof HTMLButtonElement)) return;
    button.onclick = onButton;
    if (document.hasFocus()) button.focus({ preventScroll: true });
  }

  /** Leaves the canvas uncovered for good. */
  remove() {
    this.#element.hidden = true;
  }

  /**
   * The bar never goes back, though the total grows as downloads begin.
   * @param {number} fraction
   */
  showProgress(fraction) {
    this.#bar.value = Math.max(this.#bar.value, fraction);
  }

  /**
   * A bar over the running game.
   * @param {number | null} fraction Null hides it.
   */
  showWait(fraction) {
    this.#waitBar.hidden = fraction === null;
    this.#waitBar.value = fraction ?? 0;
  }
}
