// A puppet's triangles as the elements that PixiJS batches. Those are kept between frames and read at any time, so they
// hold copies of the draw list, and not its views.

import type * as pixi from "pixi.js";

import type { DrawList, DrawPart } from "../draw-list.ts";
import type { Page } from "../page.ts";
import { type Blend, itemAt } from "../values.ts";
import { darkBatcherName } from "./dark-batcher.ts";
import type { PuppetView } from "./puppet-view.ts";
import { textureOf } from "./textures.ts";

const blendModes = { additive: "add", multiply: "multiply", screen: "screen" } as const;

/** Of two colours that have a byte to each channel. */
function product(a: number, b: number): number {
  if (b >>> 0 === 0xffffffff) return a;
  let result = 0;
  for (let shift = 0; shift < 32; shift += 8)
    result |= Math.round((((a >>> shift) & 255) * ((b >>> shift) & 255)) / 255) << shift;
  return result >>> 0;
}

/** Consecutive parts of one page, blend mode and colour. */
interface RunShape {
  page: Page;
  blend: Blend;
  light: number;
  dark: number;
  firstVertex: number;
  vertexCount: number;
  firstIndex: number;
  indexCount: number;
}

export class Run implements pixi.BatchableMeshElement {
  readonly packAsQuad = false;
  readonly topology = "triangle-list";
  readonly texture: pixi.Texture;
  readonly transform: pixi.Matrix;
  readonly attributeOffset: number;
  readonly attributeSize: number;
  readonly indexOffset: number;
  readonly indexSize: number;
  readonly batcherName: string;
  shape: RunShape;
  roundPixels: 0 | 1 = 0;
  // The batcher keeps its books in these.
  _textureId = 0;
  _attributeStart = 0;
  _indexStart = 0;
  _batcher!: pixi.Batcher;
  _batch!: pixi.Batch;
  readonly #mesh: PuppetMesh;

  constructor(mesh: PuppetMesh, shape: RunShape, batcherName: string) {
    this.#mesh = mesh;
    this.shape = shape;
    this.batcherName = batcherName;
    this.texture = textureOf(shape.page);
    this.transform = mesh.view.groupTransform;
    this.attributeOffset = shape.firstVertex;
    this.attributeSize = shape.vertexCount;
    this.indexOffset = shape.firstIndex;
    this.indexSize = shape.indexCount;
  }

  get positions(): Float32Array {
    return this.#mesh.positions;
  }

  get uvs(): Float32Array {
    return this.#mesh.uvs;
  }

  get indices(): Uint32Array {
    return this.#mesh.indices;
  }

  get blendMode(): pixi.BLEND_MODES {
    return this.shape.blend === "normal" ? this.#mesh.view.groupBlendMode : blendModes[this.shape.blend];
  }

  get color(): number {
    return product(this.shape.light, this.#mesh.view.groupColorAlpha);
  }

  get dark(): number {
    return product(this.shape.dark, this.#mesh.view.groupColorAlpha);
  }
}

/** `array`, or a larger one if it has less room than that. */
function withRoom<T extends Float32Array | Uint32Array>(array: T, length: number, type: new (length: number) => T): T {
  return array.length < length ? new type(length) : array;
}

/** Each renderer has its own for a view. */
export class PuppetMesh {
  readonly view: PuppetView;
  runs: Run[] = [];
  positions = new Float32Array(0);
  uvs = new Float32Array(0);
  /** Counted from the first vertex of all. */
  indices = new Uint32Array(0);
  /** Whether PixiJS has yet to batch these runs, or these indices. */
  needsBatching = true;
  #revision = -1;
  #pages: readonly Page[] = [];

  constructor(view: PuppetView) {
    this.view = view;
  }

  /** Copies the puppet as it is now. */
  refresh(): void {
    const { puppet } = this.view;
    if (puppet.disposed) {
      this.#setRuns([]);
      return;
    }
    const list = puppet.drawList();
    if (list.revision !== this.#revision || puppet.rig.pages !== this.#pages) {
      this.#setRuns(this.#shapesOf(list));
      this.#copyIndices(list);
      (this.uvs = withRoom(this.uvs, list.uvs.length, Float32Array)).set(list.uvs);
      [this.#revision, this.#pages] = [list.revision, puppet.rig.pages];
    }
    (this.positions = withRoom(this.positions, list.positions.length, Float32Array)).set(list.positions);
  }

  /** PixiJS calls this as it unloads the view. */
  destroy(): void {
    this.runs = [];
  }

  #shapesOf(list: DrawList): RunShape[] {
    const { parts, batches, colors, darkColors } = list;
    const colorOf = ({ firstVertex }: DrawPart, from: Uint8Array, channels: number) => {
      let color = 0;
      for (let i = 0; i < channels; ++i) color += (from[4 * firstVertex + i] ?? 0) * 256 ** i;
      return color;
    };
    const shapes: RunShape[] = [];
    for (const part of parts) {
      if (part.indexCount === 0) continue;
      const { firstVertex, vertexCount, firstIndex, indexCount } = part;
      const { page: number, blend } = itemAt(batches, part.batch);
      const [page, light, dark] = [
        this.view.puppet.rig.page(number),
        colorOf(part, colors, 4),
        colorOf(part, darkColors, 3),
      ];
      const last = shapes.at(-1);
      if (last?.page === page && last.blend === blend && last.light === light && last.dark === dark) {
        last.vertexCount = firstVertex + vertexCount - last.firstVertex;
        last.indexCount = firstIndex + indexCount - last.firstIndex;
      } else {
        shapes.push({ page, blend, light, dark, firstVertex, vertexCount, firstIndex, indexCount });
      }
    }
    return shapes;
  }

  #setRuns(shapes: RunShape[]): void {
    // With no dark colour it joins the batches of sprites. With any, changing batcher for each would cost a draw call.
    const batcherName = shapes.some(({ dark }) => dark !== 0) ? darkBatcherName : "default";
    const fixed = ["page", "blend", "firstVertex", "vertexCount", "firstIndex", "indexCount"] as const;
    const fits = (run: Run, i: number) =>
      run.batcherName === batcherName && fixed.every((field) => run.shape[field] === itemAt(shapes, i)[field]);
    if (shapes.length === this.runs.length && this.runs.every(fits)) {
      this.runs.forEach((run, i) => (run.shape = itemAt(shapes, i)));
    } else {
      this.runs = shapes.map((shape) => new Run(this, shape, batcherName));
      this.needsBatching = true;
    }
  }

  #copyIndices({ batches, indices }: DrawList): void {
    const copy = (this.indices = withRoom(this.indices, indices.length, Uint32Array));
    for (const { firstVertex, firstIndex, indexCount } of batches) {
      for (let i = firstIndex; i < firstIndex + indexCount; ++i) {
        const index = firstVertex + (indices[i] ?? 0);
        if (copy[i] !== index) this.needsBatching = true;
        copy[i] = index;
      }
    }
  }
}
