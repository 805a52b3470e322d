// The search page, which shows the API's names and the pages that match as one types.

import { isJapanese, searchJapanese } from "./japanese.js";
import { searchNames } from "./names.js";
import { element } from "./results.js";
import { searchWords } from "./words.js";

/** @import { Result } from "./results.js" */

const form = /** @type {HTMLFormElement} */ (document.querySelector("#search"));
const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * Loads a section's first few results, and returns the function that shows them. Its button adds the next.
 * @param {HTMLElement} section
 * @param {Result[]} results
 * @param {number} count
 */
async function prepare(section, results, count) {
  const next = (/** @type {number} */ many) => Promise.all(results.splice(0, many).map(async (result) => result()));
  const first = await next(count);
  return () => {
    const list = element("ul", {}, ...first);
    const more = /** @type {HTMLElement} */ (section.querySelector("button"));
    section.querySelector("ul")?.replaceWith(list);
    section.hidden = first.length === 0;
    more.hidden = results.length === 0;
    more.onclick = async () => {
      const items = next(20);
      more.hidden = results.length === 0;
      list.append(...(await items));
    };
  };
}

async function search() {
  const typed = field.value;
  // An input method gives full-width letters, and half-width kana.
  const query = typed.normalize("NFKC").trim();
  history.replaceState(null, "", `?${new URLSearchParams({ q: typed }).toString()}`);
  const [names, pages] = await Promise.all([
    searchNames(query),
    (isJapanese(query) ? searchJapanese : searchWords)(query),
  ]);
  const found = names.length + pages.length > 0;
  const shows = await Promise.all([prepare(find("#search-names"), names, 4), prepare(find("#search-pages"), pages, 8)]);
  if (typed !== field.value) return;
  for (const show of shows) show();
  find("#search-nothing").hidden = found || !query;
  form.dataset["shown"] = typed;
}

const start = () => void search().catch(() => (find("#search-failed").hidden = false));
field.value = new URLSearchParams(location.search).get("q") ?? "";
field.addEventListener("input", start);
form.addEventListener("submit", (event) => event.preventDefault());
start();
