// The lines of a trace, each of which is printed as JSON.

import type { DrawList, DrawPart, Puppet, TrackEntry, TrackEvent } from "../index.ts";
import { itemAt } from "../values.ts";

const tracedName = (animation: string) => animation || "<empty>";

export function eventLine(frame: number, event: TrackEvent): object {
  const line = { type: event.type, frame, track: event.track, animation: tracedName(event.animation) };
  if (event.type !== "event") return line;
  const { name, time, intValue, floatValue, stringValue, audio, volume, balance } = event;
  const values = { name, time, int: intValue, float: floatValue, string: stringValue };
  return { ...line, ...values, ...(audio === "" ? {} : { volume, balance }) };
}

function chain(entry: TrackEntry, link: "mixingFrom" | "next"): string[] {
  const names = [];
  for (let other = entry[link]; other; other = other[link]) names.push(tracedName(other.animation));
  return names;
}

function whole(list: DrawList, { batch, firstVertex, vertexCount, firstIndex, indexCount }: DrawPart): object {
  const base = firstVertex - itemAt(list.batches, batch).firstVertex;
  const points = (all: Float32Array) => [...all.subarray(2 * firstVertex, 2 * (firstVertex + vertexCount))];
  const triangles = Array.from(list.indices.subarray(firstIndex, firstIndex + indexCount), (index) => index - base);
  return { vertices: points(list.positions), uvs: points(list.uvs), triangles };
}

/** Measures that do not depend on how a clipped shape was cut into triangles. */
function clipped(list: DrawList, parts: readonly DrawPart[]): object {
  const sliver = 1e-3;
  const { positions, uvs, indices, batches } = list;
  const sum = { area: 0, x: 0, y: 0, u: 0, v: 0 };
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { batch, firstIndex, indexCount } of parts) {
    const corner = (index: number) => {
      const at = 2 * (itemAt(batches, batch).firstVertex + itemAt(indices, index));
      return { x: itemAt(positions, at), y: itemAt(positions, at + 1), u: itemAt(uvs, at), v: itemAt(uvs, at + 1) };
    };
    for (let index = firstIndex; index < firstIndex + indexCount; index += 3) {
      const [a, b, c] = [corner(index), corner(index + 1), corner(index + 2)];
      const area = Math.abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
      if (!(area > sliver)) continue;
      sum.area += area;
      for (const axis of ["x", "y", "u", "v"] as const) sum[axis] += ((a[axis] + b[axis] + c[axis]) * area) / 3;
      [left, right] = [Math.min(left, a.x, b.x, c.x), Math.max(right, a.x, b.x, c.x)];
      [bottom, top] = [Math.min(bottom, a.y, b.y, c.y), Math.max(top, a.y, b.y, c.y)];
    }
  }
  const { area, x, y, u, v } = sum;
  const measures = {
    centroid: [x / area, y / area],
    uvCentroid: [u / area, v / area],
    bounds: [left, bottom, right, top],
  };
  return { clipped: { area, ...(area > 0 ? measures : {}) } };
}

function drawnSlots(puppet: Puppet): object[] {
  const { rig } = puppet;
  const list = puppet.drawList();
  const { parts } = list;
  const firsts = parts.filter((part, i) => part.slot !== parts[i - 1]?.slot);
  return firsts.map((part) => {
    const { blend, page } = itemAt(list.batches, part.batch);
    const slot = itemAt(rig.slots, part.slot);
    const color = (colors: Uint8Array, channels: number) =>
      Array.from(colors.subarray(4 * part.firstVertex, 4 * part.firstVertex + channels), (level) => level / 255);
    const ofSlot = () => parts.filter((other) => other.slot === part.slot);
    return {
      slot: slot.name,
      attachment: part.attachment,
      blend,
      page: rig.page(page).name,
      color: color(list.colors, 4),
      ...(slot.hasDark ? { dark: color(list.darkColors, 3) } : {}),
      ...(part.clipped ? clipped(list, ofSlot()) : whole(list, part)),
    };
  });
}

export function sampleLine(frame: number, puppet: Puppet, withDrawList: boolean): object {
  const tracks = puppet.tracks.map((entry) => ({
    track: entry.track,
    animation: tracedName(entry.animation),
    trackTime: entry.trackTime,
    animationTime: entry.animationTime,
    mixingFrom: chain(entry, "mixingFrom"),
    queued: chain(entry, "next"),
  }));
  const active = puppet.rig.bones.map((_, index) => puppet.bone(index)).filter((bone) => bone.active);
  const bones = Object.fromEntries(active.map(({ name, world: { a, b, c, d, x, y } }) => [name, [a, b, c, d, x, y]]));
  return { type: "sample", frame, tracks, bones, ...(withDrawList ? { draw: drawnSlots(puppet) } : {}) };
}
