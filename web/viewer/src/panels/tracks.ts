import { checkbox, chips, field, heading, labelled, make, menu, radio, slider, span } from "../dom.ts";
import type { Player } from "../player.ts";
import type { Track } from "../setup.ts";
import { text } from "../text.ts";
import type { Panel } from "./panel.ts";

function settingsOf(player: Player, track: Track, index: number): HTMLElement[] {
  const set = (change: Partial<Track>) => {
    Object.assign(track, change);
    player.applyTrack(index);
  };
  const toggle = (name: "loop" | "additive") =>
    labelled(
      "chip",
      checkbox(track[name], (on) => set({ [name]: on })),
      text(name),
    );
  return [
    slider(text("alpha"), {
      max: 1,
      step: 0.01,
      value: track.alpha,
      describe: (alpha) => alpha.toFixed(2),
      change: (alpha) => set({ alpha }),
    }),
    slider(text("mix"), {
      max: 2,
      step: 0.05,
      value: track.mix,
      describe: (mix) => text("seconds", mix.toFixed(2)),
      change: (mix) => (track.mix = mix),
    }),
    chips(toggle("loop"), toggle("additive")),
  ];
}

export const tracksPanel: Panel = ({ player, signal }) => {
  const { tracks, rig } = player.setup;
  const list = make("div", { className: "list", role: "radiogroup", ariaLabel: text("tracks") });
  const add = make("button", { onclick: () => player.addTrack() }, text("addTrack"));
  const remove = make("button", { onclick: () => player.removeTrack() }, text("removeTrack"));
  const title = heading("");
  const names = [undefined, ...rig.animations.map(({ name }) => name)];
  const choices = names.map((name) => [name, name ?? text("none")] as const);
  const animation = menu(choices, undefined, (name) => player.play(name));
  const settings = make("div", { className: "stack" });
  let shown: Track | undefined;
  let rows: { input: HTMLInputElement; name: HTMLElement; share: HTMLElement }[] = [];

  // Controls are made anew only when they must be, since that takes the focus from them.
  player.onChange(() => {
    if (rows.length !== tracks.length) {
      rows = tracks.map((_, index) => ({
        input: radio("track", false, () => player.chooseTrack(index)),
        name: span("name"),
        share: span("note"),
      }));
      list.replaceChildren(
        ...rows.map((row, index) =>
          labelled("row choice", row.input, span("note", String(index)), row.name, row.share),
        ),
      );
    }
    tracks.forEach((track, index) => {
      const row = rows[index];
      if (!row) return;
      row.input.checked = index === player.track;
      row.name.textContent = track.animation ?? text("none");
      row.share.textContent = `${track.additive ? "+" : ""}${Math.round(100 * track.alpha)}%`;
    });
    if (tracks.length === 1 && document.activeElement === remove) add.focus();
    remove.disabled = tracks.length === 1;
    const track = tracks[player.track];
    title.textContent = text("track", player.track);
    animation.selectedIndex = names.indexOf(track?.animation);
    if (track && track !== shown) settings.replaceChildren(...settingsOf(player, track, player.track));
    shown = track;
  }, signal);
  return [list, chips(add, remove), title, field(text("animation"), animation), settings];
};
