// Gamepads. A browser reveals one when a button of it is first pressed.

/** Control::kGamepads. */
const MOST_GAMEPADS = 8;
/** By the buttons of the standard layout, the values of butai::Gamepad. Pads of no known layout share the first ten. */
const BUTTONS = [0, 1, 2, 3, 9, 10, 15, 16, 4, 6, 7, 8, 11, 12, 13, 14, 5];
/** Where a pad of no known layout has its D-pad: an axis that goes round from up, in eight steps from -1 to 1. */
const HAT_AXIS = 9;
/** The longest that a browser takes, in milliseconds. */
const LONGEST_RUMBLE = 5000;

/** @typedef {{ pad: Gamepad, buttons: number[], axes: number[] }} Slot A pad, and what the game was last told of it. */

/** @param {Gamepad} pad */
function read(pad) {
  const buttons = pad.buttons.map(({ value, pressed }) => value || +pressed);
  if (pad.mapping === "standard") return { buttons, axes: pad.axes.slice(0, 4) };
  const step = ((pad.axes[HAT_AXIS] ?? 0) + 1) * 3.5;
  const direction = Math.abs(step - Math.round(step)) < 0.1 ? Math.round(step) : -1;
  const [up, down, left, right] = [
    [7, 0, 1],
    [3, 4, 5],
    [5, 6, 7],
    [1, 2, 3],
  ].map((steps) => +steps.includes(direction));
  const first = Array.from({ length: 10 }, (_, button) => buttons[button] ?? 0);
  return { buttons: [...first, 0, 0, up ?? 0, down ?? 0, left ?? 0, right ?? 0], axes: pad.axes.slice(0, 2) };
}

export class Gamepads {
  #events;
  /** @type {(Slot | undefined)[]} By the game's numbers. */
  #slots = Array.from({ length: MOST_GAMEPADS }, () => undefined);
  #isAllowed = true;

  /** @param {import("./events.js").EventQueue} events */
  constructor(events) {
    this.#events = events;
  }

  poll() {
    const pads = this.#connected();
    const isSame = (/** @type {Gamepad} */ a, /** @type {Gamepad} */ b) => a.index === b.index && a.id === b.id;
    this.#slots.forEach((slot, number) => {
      if (!slot || pads.some((pad) => isSame(pad, slot.pad))) return;
      this.#slots[number] = undefined;
      this.#events.push("butai_gamepad", number, false);
    });
    for (const pad of pads) {
      const known = this.#slots.findIndex((slot) => slot && isSame(pad, slot.pad));
      const number = known >= 0 ? known : this.#slots.indexOf(undefined);
      if (number >= 0) this.#follow(number, pad);
    }
  }

  /**
   * What is printed on one of the four face buttons.
   * @param {number} number -1 for any pad.
   * @param {number} button
   */
  label(number, button) {
    const pad = (number < 0 ? this.#slots.find(Boolean) : this.#slots[number])?.pad;
    if (pad?.mapping !== "standard") return "";
    // The id holds the maker's USB number, spelt in one of two ways.
    const maker = /(?:^|Vendor: )([0-9a-f]{3,4})\b/i.exec(pad.id)?.[1]?.padStart(4, "0");
    return (maker === "054c" ? "×○□△" : maker === "057e" ? "BAYX" : "ABXY").charAt(button);
  }

  /**
   * @param {number} number
   * @param {number} strongMagnitude
   * @param {number} weakMagnitude
   * @param {number} seconds
   */
  rumble(number, strongMagnitude, weakMagnitude, seconds) {
    const motors = /** @type {Partial<Gamepad> | undefined} */ (this.#slots[number]?.pad)?.vibrationActuator;
    const duration = Math.min(seconds * 1000, LONGEST_RUMBLE);
    motors?.playEffect("dual-rumble", { duration, strongMagnitude, weakMagnitude }).catch(() => undefined);
  }

  #connected() {
    try {
      return this.#isAllowed ? navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : [])) : [];
    } catch {
      // A frame may be denied them, and so may a page that came over plain HTTP.
      this.#isAllowed = false;
      return [];
    }
  }

  /**
   * @param {number} number
   * @param {Gamepad} pad
   */
  #follow(number, pad) {
    const before = this.#slots[number];
    if (!before) this.#events.push("butai_gamepad", number, true);
    const now = (this.#slots[number] = { pad, ...read(pad) });
    BUTTONS.forEach((control, button) => {
      const strength = now.buttons[button] ?? 0;
      if (strength !== (before?.buttons[button] ?? 0)) {
        this.#events.push("butai_gamepad_button", number, control, strength);
      }
    });
    now.axes.forEach((value, axis) => {
      if (value !== before?.axes[axis]) this.#events.push("butai_gamepad_axis", number, axis, value);
    });
  }
}
