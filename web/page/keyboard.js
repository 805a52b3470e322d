// Keys: their presses, their labels, and which of them stay with the browser.

import { KEYS, TYPES_A_LETTER } from "./key-codes.js";

const MODIFIER = /^(Control|Shift|Alt|Meta)/;
/** Reloading, the address bar, the full screen and the developer's tools. */
const BROWSERS_KEYS = /^F(5|6|11|12)$/;
/** Windows never tells that these keys of a JIS keyboard come up. */
const NEVER_RELEASED = /^(Zenkaku|Hankaku|Hiragana|Katakana|Alphanumeric)/;
/** What a browser reports for a key that an input method has taken. */
const INPUT_METHODS_KEY = 229;

export class Keyboard {
  #events;
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Map<string, string>} What the keys type, by code. */
  #letters = new Map();

  /** @param {import("./events.js").EventQueue} events */
  constructor(events) {
    this.#events = events;
    // Only some browsers tell the layout, and none in a frame. Elsewhere it is learnt from the keys that are pressed.
    const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */ (navigator);
    keyboard?.getLayoutMap().then(
      (layout) => layout.forEach((letter, code) => this.#learn(code, letter)),
      () => undefined,
    );
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} isTyping Whether the hidden text field has the focus.
   */
  down(event, isTyping) {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else marks the first key and Safari's last.
    if (event.isComposing || (isTyping && event.keyCode === INPUT_METHODS_KEY)) return;
    const code = codeOf(event);
    if (!event.shiftKey && !event.altKey && !event.getModifierState("AltGraph")) this.#learn(code, event.key);
    if (isGamesAlone(event, isTyping)) event.preventDefault();
    if (!event.repeat) this.#release(code);
    this.#held.add(code);
    this.#tell(code, true, event.repeat);
    if (NEVER_RELEASED.test(event.key)) this.#release(code);
  }

  /** @param {KeyboardEvent} event */
  up(event) {
    this.#release(codeOf(event));
    if (event.key === "Alt") event.preventDefault(); // It would move the focus to the browser's menu.
    // macOS does not tell of keys that come up while Command is down.
    if (event.key !== "Meta") return;
    for (const code of this.#held) if (!MODIFIER.test(code)) this.#release(code);
  }

  /** @param {string} code */
  tap(code) {
    this.#tell(code, true);
    this.#tell(code, false);
  }

  releaseAll() {
    for (const code of this.#held) this.#release(code);
  }

  /**
   * Empty where nothing better than the US keyboard's is known.
   * @param {number} key
   */
  label(key) {
    const isJis = this.#letters.get("BracketLeft") === "@" && this.#letters.get("Equal") === "^";
    if (isJis && key === KEYS.get("Backquote")) return "半角/全角";
    for (const [code, letter] of this.#letters) if (KEYS.get(code) === key) return letter;
    return "";
  }

  /**
   * @param {string} code
   * @param {string} letter
   */
  #learn(code, letter) {
    // Shortcuts go by labels, so a Cyrillic or kana layout keeps the Latin ones.
    const isLabel = /^[\p{Script=Latin}\p{Script=Common}]$/u.test(letter) && TYPES_A_LETTER.test(code);
    const capital = letter.toUpperCase();
    if (isLabel) this.#letters.set(code, capital.length === 1 ? capital : letter);
  }

  /** @param {string} code */
  #release(code) {
    if (this.#held.delete(code)) this.#tell(code, false);
  }

  /**
   * @param {string} code
   * @param {boolean} isDown
   */
  #tell(code, isDown, repeats = false) {
    const key = KEYS.get(code);
    if (key !== undefined) this.#events.push("butai_key", key, isDown, repeats);
  }
}

/**
 * A phone's keys have no place, but its Enter and Backspace have names.
 * @param {KeyboardEvent} event
 */
function codeOf(event) {
  return KEYS.has(event.code) ? event.code : event.key;
}

/**
 * Whether the browser is to do nothing with a key, such as scrolling the page around a frame.
 * @param {KeyboardEvent} event
 * @param {boolean} isTyping
 */
function isGamesAlone(event, isTyping) {
  // The game's editor does the editing, and the hidden field only makes text.
  if (isTyping && /^(Backspace|Delete|Arrow.*|Home|End)$/.test(event.key)) return true;
  if (event.ctrlKey || event.metaKey || event.altKey) return isTyping && !event.altKey && /^[ayz]$/i.test(event.key);
  if (BROWSERS_KEYS.test(event.key) || event.key === "Insert") return false;
  return isTyping ? /^(Tab|Enter|Page.*|F\d+)$/.test(event.key) : KEYS.has(event.code);
}
