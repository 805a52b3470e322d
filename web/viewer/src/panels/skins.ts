// The skins, in the folders that the slashes of their names make.

import { checkbox, heading, make, span } from "../dom.ts";
import { text } from "../text.ts";
import type { Panel } from "./panel.ts";

/** With more skins than this, only the folders of worn ones begin open. */
const mostUnfolded = 12;
const deepestFolder = 8;

export const skinsPanel: Panel = ({ player, signal }) => {
  const { setup } = player;
  const all = setup.rig.skins.map(({ name }) => name);
  const isWorn = (name: string) => setup.skins.includes(name);
  const wear = (skins: string[]) => {
    setup.skins = skins;
    player.dress();
  };

  const skinRow = (name: string, label: string) => {
    // The default skin is always worn, under the others.
    const isDefault = name === "default";
    const tick = checkbox(true, (on) => wear(on ? [...setup.skins, name] : setup.skins.filter((n) => n !== name)));
    Object.assign(tick, { disabled: isDefault, ariaLabel: text("wear", name) });
    const alone = make("button", { className: "name", onclick: () => wear(isDefault ? [] : [name]) }, label);
    const row = make("div", { className: "row" }, tick, alone);
    player.onChange(() => {
      tick.checked = isDefault || isWorn(name);
      row.classList.toggle("worn", isDefault ? setup.skins.length === 0 : tick.checked);
    }, signal);
    return row;
  };

  /** The names begin with `folder`. */
  const contents = (names: string[], folder: string, depth: number): HTMLElement[] => {
    const groups = Map.groupBy(names, (name) =>
      depth < deepestFolder ? name.slice(folder.length, name.indexOf("/", folder.length) + 1) : "",
    );
    const skins = (groups.get("") ?? []).map((name) => skinRow(name, name.slice(folder.length) || name));
    groups.delete("");
    const folders = [...groups].map(([name, inside]) => {
      const count = span("note");
      player.onChange(() => {
        const worn = inside.filter(isWorn).length;
        count.textContent = `${worn > 0 ? `${worn} / ` : ""}${inside.length}`;
      }, signal);
      return make(
        "details",
        { open: all.length <= mostUnfolded || inside.some(isWorn) },
        make("summary", { className: "row" }, span("name", name.slice(0, -1)), count),
        make("div", {}, ...contents(inside, folder + name, depth + 1)),
      );
    });
    return [...skins, ...folders];
  };

  const list = make("div", { className: "list" }, ...contents(all, "", 0));
  return [heading(text("skins"), span("note", text("combine"))), list];
};
