// What is drawn over a rig to show how it is made.

import type { Camera, Point, Puppet } from "butai-rig";

export interface Overlays {
  bones: boolean;
  meshes: boolean;
  bounds: boolean;
  clipping: boolean;
  /** What the pointer or the focus is on, in the lists. */
  slot?: number | undefined;
  bone?: number | undefined;
}

const accent = "#f58a32";
const ink = "#14161cdd";

/** Draws in CSS pixels, which the camera's zoom must be in too. */
export class OverlayPen {
  readonly #context: CanvasRenderingContext2D;
  readonly #puppet: Puppet;
  readonly #toScreen: (x: number, y: number) => [number, number];

  constructor(context: CanvasRenderingContext2D, puppet: Puppet, camera: Camera, middle: Point) {
    this.#context = context;
    this.#puppet = puppet;
    this.#toScreen = (x, y) => [middle.x + (x - camera.x) * camera.zoom, middle.y - (y - camera.y) * camera.zoom];
    context.lineJoin = "round";
  }

  draw(overlays: Overlays, pointer: Point | undefined): void {
    if (overlays.meshes) this.#meshes(undefined, "#78ffffbe");
    if (overlays.slot !== undefined) this.#meshes(overlays.slot, accent);
    if (overlays.clipping) this.#outlines("clipping", "#ff00a0");
    if (overlays.bounds) {
      const { x, y, width, height } = this.#puppet.bounds();
      this.#stroke("#ffe600", 2, () => this.#polygon([x, y, x + width, y, x + width, y + height, x, y + height]));
      this.#outlines("boundingBox", "#50ff78");
    }
    let named = overlays.bone;
    for (let index = 0; overlays.bones && index < this.#puppet.rig.bones.length; ++index) {
      const joint = this.#bone(index, "#ffffffd7");
      if (joint && pointer && Math.hypot(joint[0] - pointer.x, joint[1] - pointer.y) < 8) named = index;
    }
    const joint = named === undefined ? undefined : this.#bone(named, accent);
    if (joint) this.#label(this.#puppet.bone(named ?? 0).name, joint);
  }

  #stroke(colour: string, width: number, trace: () => void): void {
    this.#context.beginPath();
    trace();
    this.#context.strokeStyle = colour;
    this.#context.lineWidth = width;
    this.#context.stroke();
  }

  #polygon(points: ArrayLike<number>): void {
    for (let i = 0; i <= points.length && points.length > 0; i += 2) {
      const corner = this.#toScreen(points[i % points.length] ?? 0, points[(i + 1) % points.length] ?? 0);
      if (i === 0) this.#context.moveTo(...corner);
      else this.#context.lineTo(...corner);
    }
  }

  /** The triangles of one slot, or of all. */
  #meshes(slot: number | undefined, colour: string): void {
    const { parts, batches, positions, indices } = this.#puppet.drawList();
    this.#stroke(colour, 1, () => {
      for (const part of parts.filter((each) => slot === undefined || each.slot === slot)) {
        const first = batches[part.batch]?.firstVertex ?? 0;
        const corner = (index: number) => [...positions.subarray(2 * (first + index), 2 * (first + index + 1))];
        for (let at = part.firstIndex; at < part.firstIndex + part.indexCount; at += 3) {
          this.#polygon([...indices.subarray(at, at + 3)].flatMap(corner));
        }
      }
    });
  }

  #outlines(kind: "clipping" | "boundingBox", colour: string): void {
    this.#stroke(colour, 2, () => {
      this.#puppet.rig.slots.forEach((_, index) => {
        const slot = this.#puppet.slot(index);
        if (slot.attachment?.kind === kind && slot.bone.active) this.#polygon(slot.vertices());
      });
    });
  }

  /** Gives where its joint is, unless it belongs to a skin that is not worn. */
  #bone(index: number, colour: string): [number, number] | undefined {
    const bone = this.#puppet.bone(index);
    if (!bone.active) return undefined;
    const context = this.#context;
    const { a, c, x: worldX, y: worldY } = bone.world;
    const length = this.#puppet.rig.bones[index]?.length ?? 0;
    const [x, y] = this.#toScreen(worldX, worldY);
    const [tipX, tipY] = this.#toScreen(worldX + a * length, worldY + c * length);
    const girth = Math.min(1 / 8, 3.5 / Math.hypot(tipX - x, tipY - y));
    this.#stroke(ink, 2, () => {
      context.moveTo(x + (tipY - y) * girth, y - (tipX - x) * girth);
      context.lineTo(tipX, tipY);
      context.lineTo(x - (tipY - y) * girth, y + (tipX - x) * girth);
    });
    context.fillStyle = colour;
    context.fill();
    this.#stroke(ink, 3, () => context.arc(x, y, 3, 0, 2 * Math.PI));
    context.fillStyle = "#00c8ff";
    context.fill();
    return [x, y];
  }

  #label(name: string, [x, y]: [number, number]): void {
    const context = this.#context;
    context.font = "13px system-ui, sans-serif";
    context.fillStyle = ink;
    context.fillRect(x + 10, y - 28, context.measureText(name).width + 14, 22);
    context.fillStyle = "white";
    context.fillText(name, x + 17, y - 12);
  }
}
