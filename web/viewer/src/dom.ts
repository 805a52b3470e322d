// Elements and controls. Strings only ever become text nodes and properties, so names from files are never markup.

import { text } from "./text.ts";

type Child = Node | string | false;

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html lacks #${id}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false));
  return element;
}

export const span = (className: string, content = "") => make("span", { className }, content);
export const heading = (title: string, ...rest: Child[]) => make("h2", {}, title, ...rest);
export const chips = (...children: Child[]) => make("div", { className: "chips" }, ...children);

export function onClick(id: string, act: () => void): void {
  byId(id, HTMLButtonElement).onclick = act;
}

/** Leaves the page alone while the text is the same, as it mostly is from frame to frame. */
export function setText(element: HTMLElement, content: string): void {
  if (element.textContent !== content) element.textContent = content;
}

export function checkbox(checked: boolean, change: (checked: boolean) => void): HTMLInputElement {
  const input = make("input", { type: "checkbox", checked, onchange: () => change(input.checked) });
  return input;
}

export const radio = (name: string, checked: boolean, choose: () => void) =>
  make("input", { type: "radio", name, checked, onchange: choose });

export const labelled = (className: string, input: HTMLInputElement, ...label: Child[]) =>
  make("label", { className }, input, ...label);

export function menu<T>(choices: readonly (readonly [T, string])[], chosen: T, choose: (value: T) => void) {
  const options = choices.map(([value, label]) => make("option", { selected: value === chosen }, label));
  const select = make("select", {}, ...options);
  select.onchange = () => {
    const choice = choices[select.selectedIndex];
    if (choice) choose(choice[0]);
  };
  return select;
}

export function field(label: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = label;
  return make("label", { className: "field" }, span("", label), control);
}

export function setSlider(input: HTMLInputElement, value: number): void {
  input.valueAsNumber = value;
  input.style.setProperty("--filled", `${(100 * value) / (Number(input.max) || 1)}%`);
}

export interface SliderOptions {
  max: number;
  step: number;
  value: number;
  describe: (value: number) => string;
  change: (value: number) => void;
}

export function slider(label: string, { max, step, value, describe, change }: SliderOptions): HTMLElement {
  const input = make("input", { type: "range", max: String(max), step: String(step), ariaLabel: label });
  const readout = span("");
  const show = (shown: number) => {
    setSlider(input, shown);
    readout.textContent = input.ariaValueText = describe(shown);
  };
  input.oninput = () => {
    show(input.valueAsNumber);
    change(input.valueAsNumber);
  };
  show(value);
  return make("label", { className: "field" }, span("", label), readout, input);
}

/** A list, after a search field if it is long. */
export function searchable(label: string, rows: (readonly [name: string, row: HTMLElement])[]): HTMLElement[] {
  const list = make("div", { className: "list", role: "group", ariaLabel: label }, ...rows.map(([, row]) => row));
  if (rows.length <= 12) return [list];
  const search = make("input", { type: "search", placeholder: text("search") });
  search.ariaLabel = `${text("search")}: ${label}`;
  search.oninput = () => {
    for (const [name, row] of rows) row.hidden = !name.toLowerCase().includes(search.value.toLowerCase());
  };
  return [search, list];
}
