// The keys that work while the picture, or nothing, has the focus. Elsewhere they belong to the controls.

import type { Stage } from "./stage.ts";

export const zoomStep = 1.25;
const panStep = 40;

export function followKeys(stage: Stage): void {
  document.onkeydown = (event) => {
    const { player, viewport } = stage;
    const isOurs = event.target === document.body || event.target instanceof HTMLCanvasElement;
    if (!player || !isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = (right: number, down: number, act: () => void) =>
      event.shiftKey ? () => viewport.pan(right * panStep, down * panStep) : act;
    const act = {
      " ": () => (player.paused = !player.paused),
      Home: () => player.seek(0),
      ArrowLeft: arrow(-1, 0, () => player.stepFrame(-1)),
      ArrowRight: arrow(1, 0, () => player.stepFrame(1)),
      ArrowUp: arrow(0, -1, () => player.playNext(-1)),
      ArrowDown: arrow(0, 1, () => player.playNext(1)),
      "+": () => viewport.zoom(zoomStep),
      "=": () => viewport.zoom(zoomStep),
      "-": () => viewport.zoom(1 / zoomStep),
      "0": () => viewport.fit(),
    }[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  };
}
