// Joins puppets' batches into as few draw calls as their blend modes and pages allow.

import type { DrawBatch, DrawList } from "../draw-list.ts";
import type { Page } from "../page.ts";
import type { Blend } from "../values.ts";
import { createProgram, type Program, textureUnits } from "./program.ts";
import { Textures } from "./textures.ts";

/** The index after the last of these would restart a strip. */
const mostVertices = 65535;

function setBlend(gl: WebGL2RenderingContext, blend: Blend): void {
  if (blend === "normal") gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  else if (blend === "additive") gl.blendFunc(gl.ONE, gl.ONE);
  else if (blend === "multiply") gl.blendFuncSeparate(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  else gl.blendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_COLOR, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}

/** One attribute. Each has a buffer of its own, so that a draw list's arrays are copied whole. */
class Stream {
  readonly values: Float32Array | Uint8Array;
  readonly buffer: WebGLBuffer;
  readonly width: number;

  constructor(gl: WebGL2RenderingContext, location: number, width: number, type: "float" | "color" | "byte") {
    this.values = new (type === "float" ? Float32Array : Uint8Array)(width * mostVertices);
    this.buffer = gl.createBuffer();
    this.width = width;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, width, type === "float" ? gl.FLOAT : gl.UNSIGNED_BYTE, type === "color", 0, 0);
  }

  copy(from: Float32Array | Uint8Array, { firstVertex, vertexCount }: DrawBatch, to: number): void {
    const [start, length] = [firstVertex * this.width, vertexCount * this.width];
    this.values.set(length === from.length ? from : from.subarray(start, start + length), to * this.width);
  }

  fill(value: number, { vertexCount }: DrawBatch, to: number): void {
    this.values.fill(value, to * this.width, (to + vertexCount) * this.width);
  }
}

/** It holds all that belongs to one life of a context. */
export class Batcher {
  drawCalls = 0;
  triangles = 0;
  readonly #gl: WebGL2RenderingContext;
  readonly #program: Program;
  readonly #textures: Textures;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #streams: readonly [position: Stream, uv: Stream, color: Stream, dark: Stream, unit: Stream];
  readonly #indexBuffer: WebGLBuffer;
  #indices = new Uint16Array(0);
  #vertexCount = 0;
  #indexCount = 0;
  #blend: Blend = "normal";
  #pages: Page[] = [];

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#program = createProgram(gl);
    this.#textures = new Textures(gl);
    gl.bindVertexArray((this.#vertexArray = gl.createVertexArray()));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.#indexBuffer = gl.createBuffer()));
    this.#streams = [
      new Stream(gl, 0, 2, "float"),
      new Stream(gl, 1, 2, "float"),
      new Stream(gl, 2, 4, "color"),
      new Stream(gl, 3, 4, "color"),
      new Stream(gl, 4, 1, "byte"),
    ];
  }

  /** A position less (x, y), times the scales, is in clip space. */
  begin(x: number, y: number, scaleX: number, scaleY: number): void {
    const gl = this.#gl;
    gl.useProgram(this.#program.program);
    gl.uniform4f(this.#program.camera, x, y, scaleX, scaleY);
    gl.bindVertexArray(this.#vertexArray);
    this.drawCalls = this.triangles = this.#vertexCount = this.#indexCount = 0;
    this.#pages = [];
  }

  add(list: DrawList, batch: DrawBatch, page: Page): void {
    const hasUnit = this.#pages.length < textureUnits || this.#pages.includes(page);
    if (batch.blend !== this.#blend || !hasUnit || this.#vertexCount + batch.vertexCount > mostVertices) this.flush();
    this.#blend = batch.blend;
    if (!this.#pages.includes(page)) this.#pages.push(page);

    const [positions, uvs, colors, darkColors, units] = this.#streams;
    const base = this.#vertexCount;
    positions.copy(list.positions, batch, base);
    uvs.copy(list.uvs, batch, base);
    colors.copy(list.colors, batch, base);
    if (batch.hasDark) darkColors.copy(list.darkColors, batch, base);
    else darkColors.fill(0, batch, base);
    units.fill(this.#pages.indexOf(page), batch, base);
    this.#vertexCount += batch.vertexCount;

    const { firstIndex, indexCount } = batch;
    const start = this.#indexCount;
    this.#indexCount += indexCount;
    if (this.#indexCount > this.#indices.length) {
      const larger = new Uint16Array(2 * this.#indexCount);
      larger.set(this.#indices);
      this.#indices = larger;
    }
    const [from, to] = [list.indices, this.#indices];
    for (let i = 0; i < indexCount; ++i) to[start + i] = (from[firstIndex + i] ?? 0) + base;
  }

  flush(): void {
    const gl = this.#gl;
    if (this.#indexCount > 0) {
      this.#pages.forEach((page, unit) => this.#textures.bind(page, unit));
      for (const { buffer, values, width } of this.#streams) {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW, 0, this.#vertexCount * width);
      }
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, this.#indices, gl.STREAM_DRAW, 0, this.#indexCount);
      setBlend(gl, this.#blend);
      gl.uniform1i(this.#program.additive, this.#blend === "additive" ? 1 : 0);
      gl.drawElements(gl.TRIANGLES, this.#indexCount, gl.UNSIGNED_SHORT, 0);
      ++this.drawCalls;
      this.triangles += this.#indexCount / 3;
    }
    this.#vertexCount = this.#indexCount = this.#pages.length = 0;
  }

  dispose(): void {
    const gl = this.#gl;
    this.#textures.dispose();
    for (const { buffer } of this.#streams) gl.deleteBuffer(buffer);
    gl.deleteBuffer(this.#indexBuffer);
    gl.deleteVertexArray(this.#vertexArray);
    gl.deleteProgram(this.#program.program);
  }
}
