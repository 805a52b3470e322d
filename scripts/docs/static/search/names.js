// Looks for classes and functions in the list of the API's names.

import { element, root } from "./results.js";

/** @typedef {[name: string, kind: string, address: string, summary: string]} ApiName */

/** @type {Promise<ApiName[]> | undefined} */
let apiNames;

/** The names that hold the query: whole names first, types before members, and then the shortest. */
export async function searchNames(/** @type {string} */ query) {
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
