// What a rig holds, as plain data.

import { c, check, checkReal, textAt } from "./runtime/calls.ts";
import { type Blend, blends, itemAt } from "./values.ts";

export interface AnimationInfo {
  readonly name: string;
  readonly duration: number;
}

export interface SkinInfo {
  readonly name: string;
}

export interface BoneInfo {
  readonly name: string;
  /** Always earlier in the list. */
  readonly parent: number | undefined;
  readonly length: number;
}

export interface SlotInfo {
  readonly name: string;
  readonly bone: number;
  readonly blend: Blend;
  readonly hasDark: boolean;
}

const constraintKinds = ["ik", "transform", "path", "physics", "slider"] as const;

export interface ConstraintInfo {
  readonly name: string;
  readonly kind: (typeof constraintKinds)[number];
}

const attachmentKinds = ["region", "mesh", "boundingBox", "path", "point", "clipping"] as const;

export interface AttachmentInfo {
  /** What animations and `Slot.setAttachment` call it. */
  readonly key: string;
  readonly name: string;
  readonly kind: (typeof attachmentKinds)[number];
  readonly skin: number;
  readonly slot: number;
  readonly vertexCount: number;
}

/** The values of an event that an animator defined or keyed. */
export interface EventInfo {
  readonly name: string;
  readonly intValue: number;
  readonly floatValue: number;
  readonly stringValue: string;
  /** A sound's path, or empty. */
  readonly audio: string;
  readonly volume: number;
  readonly balance: number;
}

/** @internal As ButaiList. */
export const lists = {
  animations: 0,
  skins: 1,
  bones: 2,
  slots: 3,
  constraints: 4,
  attachments: 5,
  events: 6,
  pages: 7,
  warnings: 8,
} as const;

/** @internal The numbers are those of ButaiInfo and ButaiText. */
export class Item {
  readonly rig: number;
  readonly index: number;

  constructor(rig: number, index = 0) {
    this.rig = rig;
    this.index = index;
  }

  number(info: number): number {
    return checkReal(c.butai_rig_info(this.rig, info, this.index));
  }

  text(text: number): string {
    return textAt(c.butai_rig_text(this.rig, text, this.index));
  }
}

/** @internal */
export function readList<T>(rig: number, list: keyof typeof lists, read: (name: string, item: Item) => T): T[] {
  return Array.from({ length: check(c.butai_rig_count(rig, lists[list])) }, (_, index) =>
    read(textAt(c.butai_rig_name(rig, lists[list], index)), new Item(rig, index)),
  );
}

/** @internal */
export const readers = {
  animation: (name: string, item: Item): AnimationInfo => ({ name, duration: item.number(101) }),
  bone: (name: string, item: Item): BoneInfo => ({
    name,
    parent: item.number(103) < 0 ? undefined : item.number(103),
    length: item.number(104),
  }),
  slot: (name: string, item: Item): SlotInfo => ({
    name,
    bone: item.number(105),
    blend: itemAt(blends, item.number(106)),
    hasDark: item.number(107) === 1,
  }),
  constraint: (name: string, item: Item): ConstraintInfo => ({ name, kind: itemAt(constraintKinds, item.number(108)) }),
  attachment: (name: string, item: Item): AttachmentInfo => ({
    key: item.text(203),
    name,
    kind: itemAt(attachmentKinds, item.number(109)),
    skin: item.number(110),
    slot: item.number(111),
    vertexCount: item.number(112),
  }),
  event: (name: string, item: Item): EventInfo => ({
    name,
    intValue: item.number(113),
    floatValue: item.number(114),
    stringValue: item.text(204),
    audio: item.text(205),
    volume: item.number(115),
    balance: item.number(116),
  }),
};
