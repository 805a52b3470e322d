import { heading, labelled, radio, searchable, span } from "../dom.ts";
import { text } from "../text.ts";
import type { Panel } from "./panel.ts";

export const animationsPanel: Panel = ({ player, signal }) => {
  const choices = [undefined, ...player.setup.rig.animations].map((animation) => {
    const input = radio("animation", false, () => player.play(animation?.name));
    const name = animation?.name ?? text("none");
    const length = span("note", animation ? text("seconds", animation.duration.toFixed(2)) : "");
    return { animation, name, input, row: labelled("row choice", input, span("name", name), length) };
  });
  const track = span("note");
  player.onChange(() => {
    const { tracks } = player.setup;
    track.textContent = tracks.length > 1 ? text("forTrack", player.track) : "";
    const playing = choices.find(({ animation }) => animation?.name === tracks[player.track]?.animation);
    if (!playing || playing.input.checked) return;
    playing.input.checked = true;
    // At first, the row is not yet in the page.
    queueMicrotask(() => playing.row.scrollIntoView({ block: "nearest" }));
  }, signal);
  const rows = choices.map(({ name, row }) => [name, row] as const);
  return [heading(text("animations"), track), ...searchable(text("animations"), rows)];
};
