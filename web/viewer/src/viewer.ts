// Opens files, and shows either their rig with its panels or what is wrong.

import { RigError } from "butai-rig";

import { byId, chips, heading, make } from "./dom.ts";
import { fileName, type NamedFile, unpack } from "./files.ts";
import { Library } from "./library.ts";
import { animationsPanel } from "./panels/animations.ts";
import { bonesPanel } from "./panels/bones.ts";
import { exportPanel } from "./panels/export.ts";
import type { Panel } from "./panels/panel.ts";
import { skinsPanel } from "./panels/skins.ts";
import { slotsPanel } from "./panels/slots.ts";
import { showTimeline } from "./panels/timeline.ts";
import { tracksPanel } from "./panels/tracks.ts";
import { viewPanel } from "./panels/view.ts";
import { Player } from "./player.ts";
import { Setup } from "./setup.ts";
import type { Stage } from "./stage.ts";
import { type PanelName, panelNames } from "./tabs.ts";
import { text } from "./text.ts";

const panels: Record<PanelName, Panel> = {
  animations: animationsPanel,
  skins: skinsPanel,
  view: viewPanel,
  tracks: tracksPanel,
  slots: slotsPanel,
  bones: bonesPanel,
  export: exportPanel,
};

export function showProblem(error: unknown, ...help: HTMLElement[]): void {
  const message = make("samp", {}, error instanceof Error ? error.message : String(error));
  byId("problem", HTMLElement).replaceChildren(heading(text("cannotShow")), message, ...help);
}

export class Viewer {
  readonly #stage: Stage;
  #library = new Library();
  #isSample = false;
  #problem: unknown;
  #triedPlaceholders = false;
  #panelsShown = new AbortController();
  /** Loads run in turn, so that the last to be asked for is what stays. */
  #loads = Promise.resolve();
  #paused = matchMedia("(prefers-reduced-motion)").matches;

  constructor(stage: Stage) {
    this.#stage = stage;
    const rigs = byId("rigs", HTMLSelectElement);
    rigs.onchange = () => {
      const chosen = rigs.value;
      this.#load(() => void (this.#library.chosen = chosen));
    };
  }

  open(files: Promise<NamedFile[]>, isSample = false): void {
    const unpacked = files.then(unpack);
    // It is awaited only when its turn comes.
    unpacked.catch(() => undefined);
    this.#load(async () => {
      const added = await unpacked;
      if (isSample || this.#isSample) this.#library = new Library();
      this.#isSample = isSample;
      return (await this.#library.add(added)) ? this.#stage.player?.setup : undefined;
    });
  }

  /** Makes the panels anew, as for another language. */
  refresh(): void {
    this.#panelsShown.abort();
    this.#panelsShown = new AbortController();
    const stage = this.#stage;
    const { player } = stage;
    const context = player && { player, stage, signal: this.#panelsShown.signal };
    for (const name of panelNames) byId(name, HTMLElement).replaceChildren(...(context ? panels[name](context) : []));
    for (const id of ["timeline", "overlay", "zoom"]) byId(id, HTMLElement).inert = !player;
    byId("privacy", HTMLElement).hidden = !this.#isSample;
    this.#showNames();
    if (!context) {
      this.#explainProblem();
      return;
    }
    byId("problem", HTMLElement).replaceChildren();
    showTimeline(context);
    context.player.onChange(() => stage.viewport.follow(context.player.crowdBounds), context.signal);
  }

  /** `prepare` readies the library, and may give a setup to carry over. */
  #load(prepare: () => Promise<Setup | undefined> | undefined, withPlaceholders = false): void {
    this.#loads = this.#loads.then(async () => {
      document.body.ariaBusy = "true";
      byId("status", HTMLElement).textContent = text("loading");
      try {
        const earlier = await prepare();
        this.#show(new Player(new Setup(await this.#library.load(withPlaceholders), earlier)));
        if (!earlier) this.#stage.viewport.fit();
      } catch (error) {
        this.#problem = error;
        this.#triedPlaceholders = withPlaceholders;
        this.#show(undefined);
      }
      document.body.ariaBusy = "false";
    });
  }

  #show(player: Player | undefined): void {
    const stage = this.#stage;
    const old = stage.player;
    this.#paused = old?.paused ?? this.#paused;
    if (player) Object.assign(player, { paused: this.#paused, speed: old?.speed ?? 1 });
    stage.player = player;
    stage.overlays.slot = stage.overlays.bone = undefined;
    stage.forgetCost();
    this.refresh();
    old?.dispose();
  }

  #showNames(): void {
    const { skeletons, chosen } = this.#library;
    const rigs = byId("rigs", HTMLSelectElement);
    // The folder that they all are in says nothing.
    const [top = ""] = /^[^/]*\//.exec(chosen ?? "") ?? [];
    const shared = skeletons.every((path) => path.startsWith(top)) ? top.length : 0;
    rigs.replaceChildren(...skeletons.map((path) => new Option(path.slice(shared), path, false, path === chosen)));
    rigs.hidden = skeletons.length < 2;

    const rig = this.#stage.player?.setup.rig;
    const warnings = rig?.warnings.length ? [text("warningCount", rig.warnings.length)] : [];
    const facts = rig ? [fileName(rig.path), `Spine ${rig.version}`, ...warnings] : [];
    byId("status", HTMLElement).textContent = facts.join(" · ");
    document.title = [...facts.slice(0, this.#isSample ? 0 : 1), `Butai ${text("viewer")}`].join(" – ");
  }

  #explainProblem(): void {
    const error = this.#problem;
    if (error === undefined) return;
    const lacksPart = error instanceof RigError && error.code === "notFound";
    const add = make("button", { className: "primary" }, text("addFiles"));
    add.onclick = () => byId("files", HTMLInputElement).click();
    const anyway = make("button", { onclick: () => this.#load(() => undefined, true) }, text("placeholders"));
    const hint = lacksPart ? [make("p", { className: "hint" }, text("addHint"))] : [];
    showProblem(error, ...hint, chips(add, lacksPart && !this.#triedPlaceholders && anyway));
  }
}
