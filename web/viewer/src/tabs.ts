// The row of tabs. On a wide screen, the animations and the skins have a column of their own instead.

import { byId, make } from "./dom.ts";
import { text } from "./text.ts";

export const panelNames = ["animations", "skins", "view", "tracks", "slots", "bones", "export"] as const;
export type PanelName = (typeof panelNames)[number];

const wide = matchMedia("(width >= 960px)");
let chosen: PanelName = "animations";

export function showTabs(): void {
  const names: PanelName[] = panelNames.slice(wide.matches ? 2 : 0);
  const tabs = names.map((name) => {
    const tab = make("button", { role: "tab", onclick: () => choose(name) }, text(name));
    tab.setAttribute("aria-controls", name);
    return tab;
  });
  const choose = (wanted: PanelName) => {
    chosen = wanted;
    for (const name of panelNames) {
      const tab = tabs[names.indexOf(name)];
      const isChosen = name === chosen;
      Object.assign(byId(name, HTMLElement), {
        hidden: tab !== undefined && !isChosen,
        role: tab ? "tabpanel" : "region",
        ariaLabel: text(name),
      });
      if (tab) Object.assign(tab, { ariaSelected: String(isChosen), tabIndex: isChosen ? 0 : -1 });
    }
  };
  const row = byId("tabs", HTMLElement);
  row.replaceChildren(...tabs);
  row.onkeydown = (event) => {
    const place = names.indexOf(chosen);
    const next = { ArrowLeft: place - 1, ArrowRight: (place + 1) % names.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    tabs.at(next)?.click();
    tabs.at(next)?.focus();
  };
  choose(names.includes(chosen) ? chosen : "view");
  wide.onchange = showTabs;
}
