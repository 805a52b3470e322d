import { choice, homeOf } from "./workload.ts";

/** As a DrawList has them. */
export interface Triangles {
  positions: ArrayLike<number>;
  uvs: ArrayLike<number>;
  colors: ArrayLike<number>;
  indices: ArrayLike<number>;
  batches: readonly { firstVertex: number; firstIndex: number; indexCount: number }[];
}

/** Means over vertices, and over the triangles' surface, with positions taken from each instance's home. */
export class Checksum {
  #samples = 0;
  readonly #vertices = { count: 0, x: 0, y: 0, square: 0 };
  readonly #surface = { triangles: 0, area: 0, x: 0, y: 0, square: 0, signed: 0, u: 0, v: 0 };
  readonly #color = [0, 0, 0, 0];

  add(instance: number, { positions, uvs, colors, indices, batches }: Triangles): this {
    const home = homeOf(instance);
    const x = (vertex: number) => (positions[2 * vertex] ?? NaN) - home.x;
    const y = (vertex: number) => (positions[2 * vertex + 1] ?? NaN) - home.y;
    const square = (vertex: number) => x(vertex) ** 2 + y(vertex) ** 2;
    const uv = (vertex: number, axis: number) => uvs[2 * vertex + axis] ?? NaN;
    const sign = choice(instance, 6) % 2 === 1 ? -1 : 1;
    const [vertices, surface] = [this.#vertices, this.#surface];
    ++this.#samples;
    for (let vertex = 0; 2 * vertex < positions.length; ++vertex) {
      ++vertices.count;
      vertices.x += x(vertex);
      vertices.y += y(vertex);
      vertices.square += square(vertex);
    }
    for (const { firstVertex, firstIndex, indexCount } of batches) {
      const vertex = (at: number) => firstVertex + (indices[at] ?? NaN);
      for (let at = firstIndex; at < firstIndex + indexCount; at += 3) {
        const [a, b, c] = [vertex(at), vertex(at + 1), vertex(at + 2)];
        const area = Math.abs((x(b) - x(a)) * (y(c) - y(a)) - (y(b) - y(a)) * (x(c) - x(a))) / 2;
        const [sumX, sumY] = [x(a) + x(b) + x(c), y(a) + y(b) + y(c)];
        ++surface.triangles;
        surface.area += area;
        surface.x += (area * sumX) / 3;
        surface.y += (area * sumY) / 3;
        surface.square += (area * (sumX ** 2 + sumY ** 2 + square(a) + square(b) + square(c))) / 12;
        surface.signed += (sign * area * (sumX + sumY)) / 3;
        surface.u += (area * (uv(a, 0) + uv(b, 0) + uv(c, 0))) / 3;
        surface.v += (area * (uv(a, 1) + uv(b, 1) + uv(c, 1))) / 3;
        for (let i = 0; i < 4; ++i) this.#color[i] = (this.#color[i] ?? 0) + area * (colors[4 * a + i] ?? NaN);
      }
    }
    return this;
  }

  probe(): [x: number, y: number, rms: number] {
    const { area, x, y, square } = this.#surface;
    return [x / area, y / area, Math.sqrt(square / area)];
  }

  summary(): object {
    const [vertices, surface] = [this.#vertices, this.#surface];
    const [area_x, area_y, area_rms] = this.probe();
    return {
      vertices: vertices.count / this.#samples,
      triangles: surface.triangles / this.#samples,
      mean_x: vertices.x / vertices.count,
      mean_y: vertices.y / vertices.count,
      rms: Math.sqrt(vertices.square / vertices.count),
      area: surface.area / this.#samples,
      area_x,
      area_y,
      area_rms,
      area_signed: surface.signed / surface.area,
      area_uv: [surface.u / surface.area, surface.v / surface.area],
      area_rgba: this.#color.map((sum) => sum / surface.area),
    };
  }
}
