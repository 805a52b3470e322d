import { checkbox, field, heading, labelled, make, menu } from "../dom.ts";
import { exportPng, exportSize, exportVideo, type Framing, type VideoOptions } from "../export.ts";
import { fileName } from "../files.ts";
import { Setup } from "../setup.ts";
import { backgrounds, colorOf } from "../stage.ts";
import { text } from "../text.ts";
import type { Panel } from "./panel.ts";

/** They stay from rig to rig. */
const settings = { scale: 1, transparent: true, format: "MP4" as VideoOptions["format"], frameRate: 30, loops: 1 };

function setting<Name extends "scale" | "format" | "frameRate" | "loops">(
  name: Name,
  values: (typeof settings)[Name][],
  unit = "",
): HTMLElement {
  const choices = values.map((value) => [value, `${value}${unit}`] as const);
  return field(
    text(name),
    menu(choices, settings[name], (value) => (settings[name] = value)),
  );
}

function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  // Safari reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function exportName({ rig, tracks }: Setup, extension: string): string {
  const stem = fileName(rig.path).replace(/(\.(json|skel|bytes|txt))+$/i, "");
  const name = [stem, ...tracks.flatMap(({ animation }) => animation ?? [])].join("-");
  return `${name.replace(/[\p{C}\\/:*?"<>|]/gu, "_").slice(0, 120)}.${extension}`;
}

export const exportPanel: Panel = ({ player, stage, signal }) => {
  const outcome = make("p", { className: "hint", role: "status" });
  const progress = make("progress", { hidden: true, ariaLabel: text("progress") });
  const size = make("p", { className: "hint" });
  const showSize = () => (size.textContent = `${exportSize({ ...settings, bounds: player.bounds }).join(" × ")} px`);
  player.onChange(showSize, signal);

  const save = async (extension: string, create: (framing: Framing) => Promise<Blob>) => {
    const isClear = settings.transparent && extension !== "mp4";
    const background = colorOf(isClear ? undefined : (stage.background ?? backgrounds.white));
    const framing = { bounds: player.bounds, scale: settings.scale, background };
    const name = exportName(player.setup, extension);
    outcome.textContent = "";
    try {
      download(await create(framing), name);
      outcome.textContent = text("saved", name, ...exportSize(framing));
    } catch (error) {
      if (error instanceof Error && error.name !== "AbortError") outcome.textContent = error.message;
    }
  };

  const png = make("button", { className: "primary" }, text("savePng"));
  png.onclick = () => save("png", (framing) => exportPng(player.setup, player.lead, framing));

  const video = make("button", { className: "primary" }, text("saveVideo"));
  let running: AbortController | undefined;
  signal.addEventListener("abort", () => running?.abort());
  video.onclick = async () => {
    if (running) {
      running.abort();
      return;
    }
    running = new AbortController();
    const options = { ...settings, signal: running.signal, onProgress: (share: number) => (progress.value = share) };
    // A copy, which the panels cannot change under it.
    const setup = new Setup(player.setup.rig, player.setup);
    Object.assign(progress, { hidden: false, value: 0 });
    video.textContent = text("cancel");
    await save(settings.format.toLowerCase(), (framing) => exportVideo(setup, framing, options));
    running = undefined;
    progress.hidden = true;
    video.textContent = text("saveVideo");
  };

  const transparent = checkbox(settings.transparent, (on) => (settings.transparent = on));
  return [
    Object.assign(setting("scale", [0.25, 0.5, 1, 2, 4], "×"), { onchange: showSize }),
    size,
    labelled("tick", transparent, text("transparent")),
    heading(text("picture")),
    png,
    heading(text("video")),
    setting("format", ["MP4", "WebM"]),
    setting("frameRate", [15, 24, 30, 60], " fps"),
    setting("loops", [1, 2, 3, 5, 10]),
    video,
    progress,
    outcome,
  ];
};
