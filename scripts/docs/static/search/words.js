// Looks for English words in Pagefind's index of this language's pages.

import { element, pageItem, root } from "./results.js";

/**
 * @typedef {{ title: string, url: string, excerpt: string, locations: number[] }} Part
 * @typedef {{ meta: { title: string }, url: string, content: string, sub_results: Part[] }} Page
 * @typedef {{ search(query: string): Promise<{ results: { data(): Promise<Page> }[] }> }} Index
 */

/** @type {Promise<Index> | undefined} */
let index;

async function openIndex() {
  /** @type {unknown} */
  const loaded = await import(new URL("pagefind/pagefind.js", root).href);
  const pagefind = /** @type {{ createInstance(options: object): Index }} */ (loaded);
  const basePath = new URL("pagefind/", root).pathname;
  return pagefind.createInstance({ basePath, baseUrl: root.pathname, excerptLength: 24 });
}

/** Pagefind shortens a word that it lacks until it matches, even to one letter. Half of it must be left. */
function resembles(/** @type {Page} */ page, /** @type {string} */ query) {
  const content = page.content.toLowerCase().replaceAll("\u200b", "");
  return (query.toLowerCase().match(/[a-z]+/g) ?? []).every((word) => content.includes(word.slice(0, word.length / 2)));
}

export async function searchWords(/** @type {string} */ query) {
  if (!query) return [];
  const { results } = await (await (index ??= openIndex())).search(query);
  if (!results[0] || !resembles(await results[0].data(), query)) return [];
  return results.map((result) => async () => {
    const page = await result.data();
    const passages = [...page.sub_results]
      .sort((a, b) => b.locations.length - a.locations.length)
      // Pagefind has escaped an excerpt's text.
      .map(({ title, url, excerpt }) => ({ heading: title, url, excerpt: element("span", { innerHTML: excerpt }) }));
    return pageItem(page.meta.title, page.url, passages);
  });
}
