// From KeyboardEvent.code to butai::Key, whose values are USB usage ids.

/**
 * @param {string} prefix
 * @param {string} endings
 */
const each = (prefix, endings) => Array.from(endings, (ending) => prefix + ending).join(" ");
const functionKeys = (/** @type {number} */ first) => Array.from({ length: 12 }, (_, i) => `F${first + i}`).join(" ");

/** @type {[number, string][]} Runs of keys, each with the id of its first. */
const RUNS = [
  [4, `${each("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")} ${each("Digit", "1234567890")}`],
  [40, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash"],
  [51, `Semicolon Quote Backquote Comma Period Slash CapsLock ${functionKeys(1)}`],
  [70, "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp"],
  [83, `NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter ${each("Numpad", "1234567890")}`],
  [99, "NumpadDecimal IntlBackslash ContextMenu"],
  [103, `NumpadEqual ${functionKeys(13)}`],
  [133, "NumpadComma"],
  [135, "IntlRo KanaMode IntlYen Convert NonConvert"],
  [144, "Lang1 Lang2"],
  [224, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight"],
];

/** @type {Map<string, number>} */
export const KEYS = new Map(RUNS.flatMap(([first, codes]) => codes.split(" ").map((code, i) => [code, first + i])));

/** The keys whose label depends on the layout. */
export const TYPES_A_LETTER =
  /^(Key.|Digit.|Minus|Equal|Bracket.*|(Intl)?Backslash|Semicolon|Quote|Backquote|Comma|Period|Slash)$/;
