// The one instance of the WebAssembly module, and how values and errors cross to it.

import { type ErrorCode, RigError } from "../error.ts";
import { itemAt } from "../values.ts";
import type { CApi } from "./c-api.ts";

/** Unset until `init` has finished, which loaders wait for. */
export let c: CApi;
/** Views of the memory. Any call may grow it, which replaces them and empties the old ones. */
export let buffer: ArrayBuffer;
export let bytes: Uint8Array;
export let ints: Int32Array;
export let floats: Float32Array;
export let doubles: Float64Array;

let attached = false;

export const hasStarted = (): boolean => attached;

/** `c`, for what can be made with no rig. */
export function started(): CApi {
  if (!attached) throw new RigError("invalidArgument", "the runtime has not started: load a rig, or await init()");
  return c;
}

export function attach(exports: CApi): void {
  c = exports;
  renewViews();
  c._initialize();
  attached = true;
}

export function renewViews(): void {
  buffer = c.memory.buffer;
  bytes = new Uint8Array(buffer);
  ints = new Int32Array(buffer);
  floats = new Float32Array(buffer);
  doubles = new Float64Array(buffer);
}

/** The `field`th word of four bytes from an address. */
export const intAt = (address: number, field = 0): number => ints[(address >> 2) + field] ?? 0;
export const floatAt = (address: number, field = 0): number => floats[(address >> 2) + field] ?? 0;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

export function textAt(address: number): string {
  if (address === 0) throw lastError();
  return decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
}

/** In the order of ButaiStatus, from -2 down. */
const errorCodes: readonly ErrorCode[] = [
  "notFound",
  "readFailed",
  "malformed",
  "unsupported",
  "limitExceeded",
  "unknownName",
  "invalidArgument",
  "disposed",
];

function lastError(): RigError {
  const code = errorCodes[-2 - c.butai_last_status()] ?? "internal";
  // The runtime's own message speaks of ids, which no caller has seen.
  return new RigError(code, code === "disposed" ? "it has been disposed of" : textAt(c.butai_last_error()));
}

/** Throws the runtime's error for a call that has failed. */
export function check(result: number): number {
  if (result < 0) throw lastError();
  return result;
}

/** The same for a call whose result may be negative. */
export function checkReal(result: number): number {
  if (Number.isNaN(result)) throw lastError();
  return result;
}

/** The number of an enumeration's value. */
export function choice<T extends string>(values: readonly T[], value: T): number {
  const index = values.indexOf(value);
  if (index < 0) throw new RigError("invalidArgument", `"${value}" is none of ${values.join(", ")}`);
  return index;
}

/** For values that take several calls to set, so that none is set unless all can be. */
export function requireFinite(what: string, numbers: readonly number[]): void {
  if (!numbers.every((number) => Number.isFinite(Math.fround(number))))
    throw new RigError("invalidArgument", `${what} (${numbers.join(", ")}) is not finite`);
}

function allocate(size: number): number {
  const address = size < 2 ** 31 ? c.malloc(size) : 0;
  if (address === 0) throw new RigError("limitExceeded", "out of memory");
  return address;
}

let scratchAddress = 0;
let scratchSize = 0;

/** Room for one call's arguments and results, of at least 64 bytes. The next call takes it over. */
export function scratch(size = 64): number {
  if (size >= scratchSize) {
    const room = Math.max(2 * size, 4096);
    const address = allocate(room);
    c.free(scratchAddress);
    scratchAddress = address;
    scratchSize = room;
  }
  return scratchAddress;
}

/** Such room for a struct that begins with its own size. */
export function sizedStruct(size: number): number {
  const address = scratch();
  ints[address >> 2] = size;
  return address;
}

/** Gives `use` a copy of `content` that ends in a zero byte, or null for none. */
export function lend<T>(content: string | ArrayLike<number> | undefined, use: (address: number) => T): T {
  if (content === undefined) return use(0);
  const copy = typeof content === "string" ? encoder.encode(content) : content;
  const address = allocate(copy.length + 1);
  bytes.set(copy, address);
  bytes[address + copy.length] = 0;
  try {
    return use(address);
  } finally {
    c.free(address);
  }
}

/** Calls a function that writes up to `capacity` items of `size` bytes, and returns how many there are. */
export function listed<T>(
  size: number,
  write: (address: number, capacity: number) => number,
  read: (address: number) => T,
): T[] {
  const count = check(write(scratch(), 0));
  const address = scratch(count * size);
  check(write(address, count));
  const items: T[] = [];
  for (let i = 0; i < count; ++i) items.push(read(address + i * size));
  return items;
}

/** Calls a function that fills a struct of floats, and names its fields. */
export function struct<Name extends string>(
  fields: readonly Name[],
  write: (address: number) => number,
): Record<Name, number> {
  const address = scratch();
  check(write(address));
  const result = {} as Record<Name, number>;
  for (let i = 0; i < fields.length; ++i) result[itemAt(fields, i)] = floatAt(address, i);
  return result;
}
