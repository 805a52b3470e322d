// The game's WebAssembly program, as the modules of the page see it. butai/core/internal/page.hpp is the other side.

/** @typedef {Record<string, (...numbers: never[]) => unknown>} Imports What a module supplies to the program. */
/** @typedef {Record<string, (...numbers: number[]) => unknown>} NumberImports The same, with no need to name types. */

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/**
 * Names the imports as BUTAI_FROM_PAGE does.
 * @param {Record<string, Imports>} modules
 */
export function namedForProgram(modules) {
  /** @type {WebAssembly.Imports} */
  const named = {};
  for (const [module, imports] of Object.entries(modules)) {
    for (const [name, value] of Object.entries(imports)) named[`${module}.${name}`] = { emscripten_get_now: value };
  }
  return named;
}

export class Program {
  /** @type {WebAssembly.Exports} Empty until the program is instantiated. */
  exports = {};
  #depth = 0;

  /**
   * Calls a function that C++ has defined with BUTAI_FOR_PAGE.
   * @param {string} name
   * @param {...number} numbers
   */
  call(name, ...numbers) {
    ++this.#depth;
    try {
      return /** @type {(...numbers: number[]) => number} */ (this.exports[name])(...numbers);
    } finally {
      --this.#depth;
    }
  }

  /** Whether a `call` is under way. The program cannot be suspended inside one. */
  get isCalled() {
    return this.#depth > 0;
  }

  /**
   * Sets a std::string that an import was given.
   * @param {number} string
   * @param {string} text
   */
  answer(string, text) {
    this.lend(text, (address, size) => this.call("butai_assign", string, address, size));
  }

  /** The program's memory. It is replaced when it grows, so no view of it may be kept. */
  get buffer() {
    return /** @type {WebAssembly.Memory} */ (this.exports["memory"]).buffer;
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  bytes(address, size) {
    return new Uint8Array(this.buffer, address >>> 0, size);
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  text(address, size) {
    return decoder.decode(this.bytes(address, size));
  }

  /**
   * Gives `use` a copy of `content` in the program's memory, for as long as it runs.
   * @template T
   * @param {string | Uint8Array} content
   * @param {(address: number, size: number) => T} use
   */
  lend(content, use) {
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    const address = this.call("malloc", bytes.length + 1);
    if (address === 0) throw new RangeError("The game is out of memory");
    this.bytes(address, bytes.length).set(bytes);
    try {
      return use(address, bytes.length);
    } finally {
      this.call("free", address);
    }
  }
}
