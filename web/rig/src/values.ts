/** A name, or a place in the rig's list. */
export type Key = string | number;

export interface Point {
  x: number;
  y: number;
}

/** `x` and `y` are its least coordinates. */
export interface Rect extends Point {
  width: number;
  height: number;
}

/** From 0 to 1, with straight alpha. */
export interface Color {
  r: number;
  g: number;
  b: number;
  a: number;
}

/** It takes (p, q) to (a p + b q + x, c p + d q + y). */
export interface Matrix extends Point {
  a: number;
  b: number;
  c: number;
  d: number;
}

export type Blend = "normal" | "additive" | "multiply" | "screen";

/** @internal In the order of ButaiBlend. */
export const blends: readonly Blend[] = ["normal", "additive", "multiply", "screen"];

/** @internal An item whose index the runtime has given, and which therefore exists. */
export function itemAt<T>(list: ArrayLike<T>, index: number): T {
  return list[index] as T;
}
