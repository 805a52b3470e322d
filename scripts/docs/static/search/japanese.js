// Looks for Japanese letter for letter in the pages' text. Pagefind splits a word that its dictionary lacks, such as
// リグ, and then finds every page with a リ and a グ.

import { element, pageItem, root } from "./results.js";

/**
 * @typedef {{ heading: string, anchor: string, text: string }} Part
 * @typedef {{ title: string, address: string, parts: Part[] }} Page
 */

/** @type {Promise<Page[]> | undefined} */
let allPages;

export const isJapanese = (/** @type {string} */ query) => /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(query);

/** Matches a word with any verb's ending, with or without a last ー, and with or without spaces around Latin letters. */
function patternOf(/** @type {string} */ word) {
  const stem = word.replace(/(?<=\p{sc=Han}.*)\p{sc=Hiragana}$|(?<=...)ー$/u, "");
  return new RegExp(Array.from(stem, (letter) => letter.replace(/[$()*+.?[\\\]^{|}]/, "\\$&")).join(" ?"), "gi");
}

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
function excerptOf(text, pattern) {
  const start = Math.max(0, text.search(pattern) - 30);
  const shown = (start > 0 ? "…" : "") + text.slice(start, start + 100) + (text.length > start + 100 ? "…" : "");
  const pieces = shown.split(new RegExp(`(${pattern.source})`, "i"));
  return element("span", {}, ...pieces.map((piece, i) => (i % 2 ? element("mark", {}, piece) : piece)));
}

/**
 * The pages that have all the words. A title counts most, a short one above all, and then a heading.
 * @param {Page[]} pages
 * @param {string[]} words
 */
function pagesWith(pages, words) {
  const patterns = words.map(patternOf);
  const any = new RegExp(patterns.map((pattern) => pattern.source).join("|"), "gi");
  const count = (/** @type {string} */ text) => text.match(any)?.length ?? 0;
  const weight = (/** @type {Part} */ part) => 5 * count(part.heading) + Math.sqrt(count(part.text));
  const score = (/** @type {Page} */ page) =>
    page.parts.reduce((sum, part) => sum + weight(part), (30 + 100 / page.title.length) * count(page.title));
  return pages
    .filter(({ parts }) => patterns.every((word) => parts.some((part) => `${part.heading}\n${part.text}`.match(word))))
    .sort((a, b) => score(b) - score(a))
    .map(({ title, address, parts }) => () => {
      const url = new URL(address, root).href;
      const passages = parts
        .filter(weight)
        .sort((a, b) => weight(b) - weight(a))
        .map(({ heading, anchor, text }) => ({ heading, url: `${url}#${anchor}`, excerpt: excerptOf(text, any) }));
      return pageItem(title, url, passages);
    });
}

export async function searchJapanese(/** @type {string} */ query) {
  allPages ??= fetch(new URL("ja/passages.json", root)).then((response) => response.json());
  const pages = await allPages;
  const found = pagesWith(pages, query.split(/\s+/));
  // A phrase that no page has is taken apart, and loses its particles.
  const words = query.match(/\p{sc=Han}+|[\p{sc=Katakana}ー]+|\w+/gu);
  return found.length > 0 || !words ? found : pagesWith(pages, words);
}
