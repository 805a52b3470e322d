import type { Player } from "../player.ts";
import type { Stage } from "../stage.ts";

export interface PanelContext {
  player: Player;
  stage: Stage;
  /** Ends when the panel is made anew, for another rig or language. */
  signal: AbortSignal;
}

export type Panel = (context: PanelContext) => HTMLElement[];

/** Has the stage mark a slot or a bone while the pointer or the focus is on its row. */
export function markWhilePointed(row: HTMLElement, stage: Stage, kind: "slot" | "bone", index: number): void {
  const mark = (marked: number | undefined) => () => {
    stage.overlays[kind] = marked;
    stage.redraw();
  };
  for (const type of ["pointerenter", "focusin"]) row.addEventListener(type, mark(index));
  for (const type of ["pointerleave", "focusout"]) row.addEventListener(type, mark(undefined));
}
