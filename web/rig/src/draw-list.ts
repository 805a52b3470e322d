import type { Puppet } from "./puppet.ts";
import { buffer, c, check, intAt, listed, sizedStruct } from "./runtime/calls.ts";
import { type Blend, blends, itemAt } from "./values.ts";

/** Consecutive vertices and indices of a draw list. */
export interface DrawRange {
  readonly firstVertex: number;
  readonly vertexCount: number;
  readonly firstIndex: number;
  readonly indexCount: number;
}

/** Triangles that one draw call can take. There are at most 65,535 vertices. */
export interface DrawBatch extends DrawRange {
  /** For `Rig.page`. */
  readonly page: number;
  readonly blend: Blend;
  /** Whether some slot in it has a dark colour. */
  readonly hasDark: boolean;
}

/** What one slot drew, in one colour. Unless it is clipped, its vertices and triangles are in the file's order. */
export interface DrawPart extends DrawRange {
  readonly slot: number;
  /** The attachment's own name; empty for an image that stands in for none. */
  readonly attachment: string;
  readonly batch: number;
  readonly clipped: boolean;
}

/** ButaiBatch and ButaiPart end alike. */
function rangeAt(address: number): DrawRange {
  return {
    firstVertex: intAt(address, 4),
    vertexCount: intAt(address, 5),
    firstIndex: intAt(address, 6),
    indexCount: intAt(address, 7),
  };
}

type ViewType<View> = new (memory: ArrayBuffer, address: number, length: number) => View;

/** The old view if it still shows the same, so that a steady frame makes none. Growing the memory empties a view. */
function viewOf<View extends ArrayBufferView & ArrayLike<number>>(
  old: View | undefined,
  type: ViewType<View>,
  address: number,
  length: number,
): View {
  return old?.length === length && old.byteOffset === address ? old : new type(buffer, address, length);
}

/**
 * A posed puppet as indexed triangles, back to front, for any renderer. Draw them without depth test or face culling.
 * For a premultiplied texel (c, a), the premultiplied result is
 * `rgb = color.a * (c * color.rgb + (a - c) * dark.rgb)` and `alpha = color.a * a`.
 *
 * The arrays are views of the runtime's memory, not copies. Any call may grow that memory, which empties them: read
 * them from the list each time, and keep none.
 */
export class DrawList {
  readonly #puppet: Puppet;
  #revision = -1;
  #vertexCount = 0;
  #indexCount = 0;
  #batchCount = 0;
  #positionsAt = 0;
  #uvsAt = 0;
  #colorsAt = 0;
  #darkColorsAt = 0;
  #indicesAt = 0;
  #batchesAt = 0;
  #positions: Float32Array | undefined;
  #uvs: Float32Array | undefined;
  #colors: Uint8Array | undefined;
  #darkColors: Uint8Array | undefined;
  #indices: Uint16Array | undefined;
  #batches: DrawBatch[] | undefined;
  #parts: DrawPart[] | undefined;

  /** @internal */
  constructor(puppet: Puppet) {
    this.#puppet = puppet;
  }

  /** While this stays the same, only the positions' values have changed, so a renderer may keep the rest. */
  get revision(): number {
    return this.#revision;
  }

  /** x and y for each vertex. */
  get positions(): Float32Array {
    return (this.#positions = viewOf(this.#positions, Float32Array, this.#positionsAt, 2 * this.#vertexCount));
  }

  /** From 0 to 1, with v down the page. */
  get uvs(): Float32Array {
    return (this.#uvs = viewOf(this.#uvs, Float32Array, this.#uvsAt, 2 * this.#vertexCount));
  }

  /** RGBA, with straight alpha. */
  get colors(): Uint8Array {
    return (this.#colors = viewOf(this.#colors, Uint8Array, this.#colorsAt, 4 * this.#vertexCount));
  }

  /** The same; black for slots that have none, and empty if no slot of the rig has one. */
  get darkColors(): Uint8Array {
    const length = this.#darkColorsAt === 0 ? 0 : 4 * this.#vertexCount;
    return (this.#darkColors = viewOf(this.#darkColors, Uint8Array, this.#darkColorsAt, length));
  }

  /** Counted from their batch's first vertex. */
  get indices(): Uint16Array {
    return (this.#indices = viewOf(this.#indices, Uint16Array, this.#indicesAt, this.#indexCount));
  }

  get batches(): readonly DrawBatch[] {
    return (this.#batches ??= Array.from({ length: this.#batchCount }, (_, index) => {
      const batch = this.#batchesAt + 32 * index;
      const blend = itemAt(blends, intAt(batch, 2));
      return { page: intAt(batch, 1), blend, hasDark: intAt(batch, 3) !== 0, ...rangeAt(batch) };
    }));
  }

  get parts(): readonly DrawPart[] {
    if (this.#parts) return this.#parts;
    const { id, rig } = this.#puppet;
    const { attachments } = rig;
    return (this.#parts = listed(
      32,
      (to, capacity) => c.butai_puppet_draw_parts(id, to, capacity),
      (part) => ({
        slot: intAt(part),
        attachment: attachments[intAt(part, 1)]?.name ?? "",
        batch: intAt(part, 2),
        clipped: intAt(part, 3) !== 0,
        ...rangeAt(part),
      }),
    ));
  }

  /** @internal Reads a ButaiDrawList. */
  refresh(): this {
    const list = sizedStruct(48);
    check(c.butai_puppet_draw_list(this.#puppet.id, list));
    if (intAt(list, 1) !== this.#revision) this.#batches = this.#parts = undefined;
    this.#revision = intAt(list, 1);
    this.#vertexCount = intAt(list, 2);
    this.#indexCount = intAt(list, 3);
    this.#batchCount = intAt(list, 4);
    this.#positionsAt = intAt(list, 6);
    this.#uvsAt = intAt(list, 7);
    this.#colorsAt = intAt(list, 8);
    this.#darkColorsAt = intAt(list, 9);
    this.#indicesAt = intAt(list, 10);
    this.#batchesAt = intAt(list, 11);
    return this;
  }
}
