// What the three kinds of search share: the site's root, and the items of a list of results.

/**
 * @typedef {() => HTMLElement | Promise<HTMLElement>} Result It is loaded only when it is shown.
 * @typedef {{ heading: string, url: string, excerpt: HTMLElement }} Passage
 */

export const root = new URL(document.querySelector("#search")?.getAttribute("data-root") ?? "", location.href);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A page, with the first two of its passages.
 * @param {string} title
 * @param {string} url
 * @param {Passage[]} passages
 */
export function pageItem(title, url, passages) {
  const lines = passages.slice(0, 2).map(({ heading, url, excerpt }) => {
    const link = heading === title ? [] : [element("a", { href: url }, heading)];
    return element("p", {}, ...link, excerpt);
  });
  return element("li", {}, element("a", { href: url }, title), ...lines);
}
