// The tree of bones. The one that is pointed at, or chosen, is marked on the rig.

import { labelled, radio, searchable, span } from "../dom.ts";
import { text } from "../text.ts";
import { markWhilePointed, type Panel } from "./panel.ts";

export const bonesPanel: Panel = ({ player, stage }) => {
  const { bones } = player.setup.rig;
  const children = Map.groupBy(bones.entries(), ([, bone]) => bone.parent);
  const below = (parent: number | undefined, depth: number) =>
    (children.get(parent) ?? []).map(([index, { name }]) => ({ index, name, depth })).reverse();
  const rows = [];
  const waiting = below(undefined, 0);
  for (let bone = waiting.pop(); bone; bone = waiting.pop()) {
    const input = radio("bone", false, () => input.focus());
    const row = labelled("row choice bone", input, span("name", bone.name));
    row.style.setProperty("--depth", String(bone.depth));
    markWhilePointed(row, stage, "bone", bone.index);
    rows.push([bone.name, row] as const);
    waiting.push(...below(bone.index, bone.depth + 1));
  }
  return searchable(text("bones"), rows);
};
