import type { Point, Rect } from "../values.ts";

/** The point of the puppets' space that is at the picture's middle, with y up, and the pixels to a unit. */
export interface Camera extends Point {
  zoom: number;
}

/** The camera that shows all of `bounds` in a picture of that size, with `padding` pixels to spare on each side. */
export function fitCamera(bounds: Rect, width: number, height: number, padding = 0): Camera {
  const room = (pixels: number) => Math.max(pixels - 2 * padding, 1);
  const zoom = Math.min(room(width) / bounds.width, room(height) / bounds.height);
  return { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2, zoom: Number.isFinite(zoom) ? zoom : 1 };
}
