import { checkbox, labelled, make, menu, searchable, span } from "../dom.ts";
import { text } from "../text.ts";
import { markWhilePointed, type Panel } from "./panel.ts";

export const slotsPanel: Panel = ({ player, stage, signal }) => {
  const { setup } = player;
  const { hiddenSlots, swappedSlots } = setup;

  const slotRow = (name: string, index: number, keys: string[]) => {
    const tick = checkbox(!hiddenSlots.has(name), (visible) => {
      hiddenSlots[visible ? "delete" : "add"](name);
      player.dress();
    });
    const choices = [undefined, ...keys].map((key) => [key, key ?? text("asAnimated")] as const);
    const swap = menu(choices, swappedSlots.get(name), (key) => {
      if (key === undefined) swappedSlots.delete(name);
      else swappedSlots.set(name, key);
      player.dress();
    });
    swap.ariaLabel = text("attachmentOf", name);
    const row = make("div", { className: "row" }, labelled("name", tick, span("", name)), keys.length > 0 && swap);
    markWhilePointed(row, stage, "slot", index);
    return [name, row] as const;
  };

  const list = make("div", { className: "stack" });
  const fill = () => {
    const keys = setup.attachmentKeys();
    const rows = setup.rig.slots.map(({ name }, index) => slotRow(name, index, [...(keys[index] ?? [])]));
    list.replaceChildren(...searchable(text("slots"), rows));
  };
  let listedSkins: string[] | undefined;
  player.onChange(() => {
    if (listedSkins !== setup.skins) fill();
    listedSkins = setup.skins;
  }, signal);

  const reset = () => {
    hiddenSlots.clear();
    swappedSlots.clear();
    player.dress();
    fill();
  };
  return [list, make("button", { onclick: reset }, text("reset"))];
};
