import type { Bone } from "./bone.ts";
import type { PageImage } from "./page.ts";
import type { Puppet } from "./puppet.ts";
import type { AttachmentInfo } from "./rig-info.ts";
import { c, check, checkReal, floatAt, floats, ints, lend, requireFinite } from "./runtime/calls.ts";
import { scratch, sizedStruct } from "./runtime/calls.ts";
import { type Color, itemAt, type Matrix, type Point } from "./values.ts";

/** Where a point attachment is, in the puppet's space. */
export interface PointPose extends Point {
  rotation: number;
}

/** As ButaiSlotProperty. */
const property = { order: 500, attachment: 501, color: 502, tint: 506, visible: 510 };

/** @internal */
export function readColor(read: (channel: number) => number): Color {
  return { r: read(0), g: read(1), b: read(2), a: read(3) };
}

/** @internal */
export function writeColor({ r, g, b, a }: Color, write: (channel: number, value: number) => void): void {
  const channels = [r, g, b, a];
  requireFinite("the colour", channels);
  channels.forEach((value, channel) => write(channel, value));
}

/** One slot of one puppet. */
export class Slot {
  readonly name: string;
  /** Its place in `Rig.slots`. */
  readonly index: number;
  readonly bone: Bone;
  readonly #puppet: Puppet;

  /** @internal */
  constructor(puppet: Puppet, index: number) {
    const { name, bone } = itemAt(puppet.rig.slots, index);
    this.#puppet = puppet;
    this.index = index;
    this.name = name;
    this.bone = puppet.bone(bone);
  }

  /** Its place in the present draw order, 0 at the back. */
  get order(): number {
    return this.#get(property.order);
  }

  /** What it shows. */
  get attachment(): AttachmentInfo | undefined {
    return this.#puppet.rig.attachments[this.#get(property.attachment)];
  }

  /** Shows what the worn skins have under `key`, or nothing, until an animation keys the slot. */
  setAttachment(key: string | null): void {
    lend(key ?? undefined, (text) => check(c.butai_slot_set_attachment(this.#puppet.id, this.index, text)));
  }

  /** The animated colour. What is assigned stays until an animation keys it. */
  get color(): Readonly<Color> {
    return readColor((channel) => this.#get(property.color + channel));
  }

  set color(color: Color) {
    writeColor(color, (channel, value) => this.#set(property.color + channel, value));
  }

  /** Multiplies the animated colour. Animations never undo this, nor hiding, nor an image. */
  get tint(): Readonly<Color> {
    return readColor((channel) => this.#get(property.tint + channel));
  }

  set tint(tint: Color) {
    writeColor(tint, (channel, value) => this.#set(property.tint + channel, value));
  }

  get visible(): boolean {
    return this.#get(property.visible) !== 0;
  }

  set visible(visible: boolean) {
    this.#set(property.visible, visible ? 1 : 0);
  }

  /**
   * Draws a picture on the slot's bone in place of the attachment, with its middle where `placement` puts it. Null gives
   * the slot back. The rig keeps each picture for as long as it lives.
   */
  setImage(image: PageImage | null, { placement }: { placement?: Matrix } = {}): void {
    check(c.butai_slot_set_image(this.#puppet.id, this.index, this.#writeImage(image, placement)));
  }

  /** Puts a picture on the slot's regions and meshes, or only on those under `key`. Animations still move them. */
  replaceImage(image: PageImage | null, { key, placement }: { key?: string; placement?: Matrix } = {}): void {
    const picture = this.#writeImage(image, placement);
    lend(key, (text) => check(c.butai_slot_replace_image(this.#puppet.id, this.index, picture, text)));
  }

  /** The point attachment under `key`, shown or not; by default the one that is shown. */
  point(key?: string): PointPose | undefined {
    const pose = scratch();
    const found = lend(key, (text) => check(c.butai_slot_point(this.#puppet.id, this.index, text, pose)));
    return found ? { x: floatAt(pose), y: floatAt(pose, 1), rotation: floatAt(pose, 2) } : undefined;
  }

  /** A copy of the shown attachment's vertices, unclipped, as x and y in the puppet's space: a bounding box's, say. */
  vertices(): Float32Array {
    const count = check(c.butai_slot_vertices(this.#puppet.id, this.index, scratch(), 0));
    const address = scratch(8 * count);
    check(c.butai_slot_vertices(this.#puppet.id, this.index, address, count));
    return floats.slice(address >> 2, (address >> 2) + 2 * count);
  }

  /** As a ButaiImage. */
  #writeImage(image: PageImage | null, placement: Matrix = { a: 1, b: 0, c: 0, d: 1, x: 0, y: 0 }): number {
    if (!image) return 0;
    const address = sizedStruct(40);
    ints[(address >> 2) + 1] = this.#puppet.rig.images.numberOf(image);
    const { a, b, c, d, x, y } = placement;
    floats.set([image.width, image.height, a, b, c, d, x, y], (address >> 2) + 2);
    return address;
  }

  #get(which: number): number {
    return checkReal(c.butai_slot_get(this.#puppet.id, this.index, which));
  }

  #set(which: number, value: number): void {
    check(c.butai_slot_set(this.#puppet.id, this.index, which, value));
  }
}
