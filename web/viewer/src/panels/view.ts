// The overlays, the background, the alpha switch, and the crowd with its cost.

import { checkbox, chips, heading, labelled, make, radio, setText, slider } from "../dom.ts";
import { backgrounds, type Stage } from "../stage.ts";
import { language, type Line, text } from "../text.ts";
import type { Panel, PanelContext } from "./panel.ts";

const crowdSizes = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];

const group = (line: Line, ...children: HTMLElement[]) => [
  heading(text(line)),
  Object.assign(chips(...children), { role: "group", ariaLabel: text(line) }),
];

function overlayChips(stage: Stage): HTMLElement[] {
  return (["bones", "meshes", "bounds", "clipping"] as const).map((name) => {
    const input = checkbox(stage.overlays[name], (on) => {
      stage.overlays[name] = on;
      stage.redraw();
    });
    return labelled("chip", input, text(name));
  });
}

function backgroundChips(stage: Stage): HTMLElement[] {
  const paint = (colour: string | undefined) => {
    stage.background = colour;
    stage.redraw();
  };
  const presets = (["grey", "black", "white", "checks"] as const).map((name) => ({
    name,
    input: radio("background", stage.background === backgrounds[name], () => paint(backgrounds[name])),
  }));
  const other = make("input", { type: "color", value: "#3d8f7a", ariaLabel: text("colour"), title: text("colour") });
  other.oninput = other.onclick = () => {
    for (const { input } of presets) input.checked = false;
    paint(other.value);
  };
  return [...presets.map(({ name, input }) => labelled("chip", input, text(name))), other];
}

function costFigures({ player, stage, signal }: PanelContext): HTMLElement {
  const measured = (format: (cost: NonNullable<Stage["cost"]>) => string) => () =>
    stage.cost ? format(stage.cost) : "–";
  const figures: [Line, () => string][] = [
    ["update", measured((cost) => `${cost.update.toFixed(2)} ms`)],
    ["each", measured((cost) => `${((1000 * cost.update) / player.puppets.length).toFixed(1)} µs`)],
    ["submitting", measured((cost) => `${cost.submitting.toFixed(2)} ms`)],
    ["frameRate", measured((cost) => `${(1000 / cost.interval).toFixed(0)} fps`)],
    ["drawCalls", () => stage.renderer.drawCalls.toLocaleString(language)],
    ["triangles", () => stage.renderer.triangles.toLocaleString(language)],
  ];
  const cells = figures.map(([line, read]) => {
    const value = make("dd", {}, read());
    stage.addEventListener("frame", () => setText(value, read()), { signal });
    return make("div", {}, make("dt", {}, text(line)), value);
  });
  return make("dl", { className: "figures" }, ...cells);
}

export const viewPanel: Panel = (context) => {
  const { player, stage } = context;
  const { rig } = player.setup;
  const alpha = checkbox(
    rig.pages.some((page) => page.premultiplied),
    (on) => void rig.setPremultiplied(on).then(() => stage.redraw()),
  );
  const crowd = slider(text("count"), {
    max: crowdSizes.length - 1,
    step: 1,
    value: crowdSizes.indexOf(player.puppets.length),
    describe: (place) => (crowdSizes[place] ?? 1).toLocaleString(language),
    change(place) {
      player.setCrowdSize(crowdSizes[place] ?? 1);
      stage.forgetCost();
      stage.viewport.fit();
    },
  });
  const warnings = rig.warnings.map((warning) => make("p", { className: "hint warning" }, warning));
  return [
    ...(warnings.length > 0 ? [heading(text("warnings")), ...warnings] : []),
    ...group("overlays", ...overlayChips(stage)),
    ...group("background", ...backgroundChips(stage)),
    labelled("tick", alpha, text("premultiplied")),
    heading(text("crowd")),
    crowd,
    costFigures(context),
    make("p", { className: "hint wide last" }, text("keys")),
    make(
      "p",
      { className: "hint" },
      `${text("notAffiliated")} `,
      make("a", { href: "licenses.txt", target: "_blank" }, text("licences")),
    ),
  ];
};
