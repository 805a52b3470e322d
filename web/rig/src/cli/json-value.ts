import { messageOf } from "../error.ts";

/** An error that already names its place in the file. */
class PlacedError extends Error {}

/** A value in a JSON file, whose errors name the file and the place. Null counts as missing. */
export class JsonValue {
  readonly #value: unknown;
  readonly #file: string;
  readonly #place: string;

  constructor(value: unknown, file: string, place = "") {
    this.#value = value ?? undefined;
    this.#file = file;
    this.#place = place;
  }

  get present(): boolean {
    return this.#value !== undefined;
  }

  get(key: string): JsonValue {
    const members = this.#members();
    const place = this.#place === "" ? key : `${this.#place}.${key}`;
    return new JsonValue(Object.hasOwn(members, key) ? members[key] : undefined, this.#file, place);
  }

  keys(): string[] {
    return Object.keys(this.#members());
  }

  items(): JsonValue[] {
    const items = Array.isArray(this.#value) ? this.#value : this.#expected("an array");
    return items.map((item, index) => new JsonValue(item, this.#file, `${this.#place}[${index}]`));
  }

  number(fallback?: number): number {
    const value = this.#value ?? fallback;
    return typeof value === "number" ? value : this.#expected("a number");
  }

  count(fallback?: number): number {
    const value = this.number(fallback);
    return Number.isInteger(value) && value >= 0 && value < 2 ** 31 ? value : this.#expected("a whole number from 0");
  }

  text(fallback?: string): string {
    const value = this.#value ?? fallback;
    return typeof value === "string" ? value : this.#expected("text");
  }

  flag(fallback: boolean): boolean {
    const value = this.#value ?? fallback;
    return typeof value === "boolean" ? value : this.#expected("true or false");
  }

  /** What `choices` has under `name`, which is this text by default. */
  choose<T>(choices: Readonly<Record<string, T>>, name = this.text()): T {
    if (Object.hasOwn(choices, name)) return choices[name] as T;
    return this.fail(`"${name}" is none of ${Object.keys(choices).join(", ")}`);
  }

  /** Gives this place to whatever `act` throws. */
  blame(act: () => void): void {
    try {
      act();
    } catch (error) {
      throw error instanceof PlacedError ? error : this.#error(messageOf(error));
    }
  }

  fail(cause: string): never {
    throw this.#error(cause);
  }

  #error(cause: string): Error {
    return new PlacedError([this.#file, this.#place, cause].filter((part) => part !== "").join(": "));
  }

  #members(): Record<string, unknown> {
    const value = this.#value ?? {};
    return typeof value === "object" && !Array.isArray(value)
      ? (value as Record<string, unknown>)
      : this.#expected("an object");
  }

  #expected(kind: string): never {
    return this.fail(this.present ? `expected ${kind}` : `missing; ${kind} is required`);
  }
}
