// The input that waits for the game's next frame.

/** @typedef {number | boolean | string | Uint8Array} Argument Text and bytes arrive as an address and a size. */

export class EventQueue {
  #program;
  /** @type {[string, Argument[]][]} */
  #events = [];
  #heldUntil = 0;

  /** @param {import("./program.js").Program} program */
  constructor(program) {
    this.#program = program;
  }

  /**
   * @param {string} name Of an export of src/app/web/input_devices.cpp.
   * @param {...Argument} values
   */
  push(name, ...values) {
    this.#events.push([name, values]);
  }

  /** @param {number} milliseconds How long to keep the events from the game. 0 lets them go. */
  hold(milliseconds) {
    this.#heldUntil = performance.now() + milliseconds;
  }

  /** @param {number} sink */
  deliver(sink) {
    if (performance.now() < this.#heldUntil) return;
    for (const [name, values] of this.#events.splice(0)) this.#call(name, [sink], values);
  }

  /**
   * @param {string} name
   * @param {number[]} numbers
   * @param {Argument[]} values Those that are yet to become numbers.
   * @returns {number}
   */
  #call(name, numbers, [value, ...rest]) {
    if (value === undefined) return this.#program.call(name, ...numbers);
    if (typeof value === "number" || typeof value === "boolean") return this.#call(name, [...numbers, +value], rest);
    return this.#program.lend(value, (address, size) => this.#call(name, [...numbers, address, size], rest));
  }
}
