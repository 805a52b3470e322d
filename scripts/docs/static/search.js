// The search page. It looks for the API's names in a list of them, and for words in Pagefind's index of the pages.

/**
 * @typedef {[name: string, kind: string, address: string, summary: string]} ApiName
 * @typedef {{ title: string, url: string, excerpt: string, locations: number[] }} Passage
 * @typedef {{ meta: { title: string }, url: string, excerpt: string, sub_results: Passage[] }} FoundPage
 * @typedef {{ search(query: string): Promise<{ results: { data(): Promise<FoundPage> }[] }> }} Index
 * @typedef {() => HTMLElement | Promise<HTMLElement>} Result
 */

const form = /** @type {HTMLFormElement} */ (document.querySelector("#search"));
const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const root = new URL(form.dataset["root"] ?? "", location.href);
const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Promise<ApiName[]> | undefined} */
let apiNames;
/** @type {Partial<Record<string, Promise<Index>>>} */
const indexes = {};

/** @param {string} language */
async function openIndex(language) {
  /** @type {unknown} */
  const loaded = await import(new URL("pagefind/pagefind.js", root).href);
  const pagefind = /** @type {{ createInstance(options: object): Index }} */ (loaded);
  const basePath = new URL("pagefind/", root).pathname;
  // An instance takes its language from the document, and from no option.
  const own = document.documentElement.lang;
  document.documentElement.lang = language;
  const index = pagefind.createInstance({ basePath, baseUrl: root.pathname, excerptLength: 24 });
  document.documentElement.lang = own;
  return index;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The names that hold the query: whole names first, types before members, and then the shortest. */
async function searchNames(/** @type {string} */ query) {
  const wanted = query.replace(/^butai::|\(.*/g, "").replace(/\.|->/g, "::");
  if (!/^[\w:]{2,}$/.test(wanted)) return [];
  apiNames ??= fetch(new URL("api-names.json", root)).then((response) => response.json());
  const lower = wanted.toLowerCase();
  const rank = (/** @type {ApiName} */ [name, kind]) => {
    const ending = name.split("::").slice(-wanted.split("::").length).join("::");
    const place = ending.toLowerCase().indexOf(lower);
    if (place < 0) return Infinity;
    const match = ending.length === wanted.length ? Number(ending !== wanted) : place === 0 ? 3 : 4;
    return (match + (/^(variable|enumerator)$/.test(kind) ? 1.5 : kind === "function" ? 0.2 : 0)) * 1000 + name.length;
  };
  return (await apiNames)
    .filter((name) => rank(name) < Infinity)
    .sort((a, b) => rank(a) - rank(b))
    .map(([name, kind, address, summary]) => () => {
      const link = element("a", { href: new URL(address, root).href }, element("code", {}, name));
      return element("li", {}, link, element("small", {}, kind), element("p", {}, summary));
    });
}

/** A page, with the two passages that match most. Pagefind escapes an excerpt's text. */
function pageItem(/** @type {FoundPage} */ page) {
  const passages = [...page.sub_results].sort((a, b) => b.locations.length - a.locations.length).slice(0, 2);
  const lines = passages.map(({ title, url, excerpt }) => {
    const heading = title === page.meta.title ? [] : [element("a", { href: url }, title), " "];
    return element("p", {}, ...heading, element("span", { innerHTML: excerpt }));
  });
  return element("li", {}, element("a", { href: page.url }, page.meta.title), ...lines);
}

async function searchPages(/** @type {string} */ query) {
  if (!query) return [];
  // Only the Japanese index has Japanese words, whichever page asks.
  const language = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(query) ? "ja" : document.documentElement.lang;
  const { results } = await (await (indexes[language] ??= openIndex(language))).search(query);
  return results.map((result) => async () => pageItem(await result.data()));
}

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
  const [names, pages] = await Promise.all([searchNames(query), searchPages(query)]);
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
