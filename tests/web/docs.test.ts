// The manual's site, as `./dev docs` leaves it: its search, its two languages and its examples.

import assert from "node:assert/strict";
import path from "node:path";
import { test, type TestContext } from "node:test";

import type { BrowserContextOptions, Page } from "playwright-core";

import { desktop, openTab, phone } from "./support/browser.ts";
import { sourceFolder } from "./support/folders.ts";
import { serve } from "./support/server.ts";

/** Opens a page of the site. The test fails if anything is asked for outside the site's folder. */
async function visit(t: TestContext, name: string, options: BrowserContextOptions = desktop) {
  const host = await serve(path.join(sourceFolder, "build/site"));
  t.after(() => host[Symbol.asyncDispose]());
  const { page } = await openTab(t, options);
  const outside: string[] = [];
  page.context().on("request", (request) => {
    if (!request.url().startsWith(host.url) && !/^(data|blob):/.test(request.url())) outside.push(request.url());
  });
  t.after(() => assert.deepEqual(outside, []));
  await page.goto(host.url + name);
  /** An address, named from the site's root. */
  const inSite = (address: string) => decodeURI(address.replace(host.url, ""));
  const arrive = (wanted: string) => page.waitForURL((url) => inSite(url.href) === wanted);
  return { page, host, inSite, arrive };
}

/** Types in the search page, and returns the addresses of the API's names and of the pages that it shows. */
async function search(page: Page, query: string) {
  await page.locator("#search input").fill(query);
  await page.locator(`#search[data-shown="${query}"]`).waitFor();
  const addresses = (list: string) =>
    page.locator(`${list} li > a`).evaluateAll((links: HTMLAnchorElement[]) => links.map((link) => link.href));
  return { names: await addresses("#search-names"), pages: await addresses("#search-pages") };
}

test("the sidebar's search finds English words, and leads to the heading", async (t) => {
  const { page, inSite, arrive } = await visit(t, "rigs.html");
  await page.locator(".sidebar-search").fill("supported Spine versions");
  await page.keyboard.press("Enter");
  await page.locator("#search-pages").getByRole("link", { name: "Supported Spine versions", exact: true }).click();
  await arrive("rigs.html#supported-spine-versions");
  await page.goBack();
  for (const [query, wanted] of Object.entries({ ruby: "markup", "hit stop": "time", pathfinding: "movement" })) {
    const found = (await search(page, query)).pages.map(inSite);
    assert.ok(found.slice(0, 3).includes(`${wanted}.html`), `${query}: ${found.join()}`);
  }
  assert.deepEqual(await search(page, "steamworks"), { names: [], pages: [] });
  assert.ok(await page.locator("#search-nothing").isVisible());
});

for (const folder of ["ja/", ""]) {
  test(`${folder}search.html finds Japanese words and the API's names`, async (t) => {
    const { page, inSite } = await visit(t, `${folder}search.html`);
    const words = {
      ルビ: "markup",
      ﾙﾋﾞ: "markup",
      当たり判定: "hitboxes",
      アニメーション: "rigs",
      ヒットストップ: "time",
      ストップ: "time",
      リグ: "rigs",
      ブラウザ: "web",
      フォントの指定: "text",
      "フォント 縦書き": "text",
      DXライブラリ: "dxlib",
    };
    for (const [query, wanted] of Object.entries(words)) {
      const found = (await search(page, query)).pages.map(inSite);
      assert.ok(found.slice(0, 3).includes(`ja/${wanted}.html`), `${query}: ${found.join()}`);
    }
    for (const query of ["確定申告", "スプーン", "鯨([<img>"]) assert.deepEqual((await search(page, query)).pages, []);
    await search(page, "リグ");
    assert.deepEqual(new Set(await page.locator("#search-pages mark").allInnerTexts()), new Set(["リグ"]));
    assert.ok((await search(page, "setSkin")).pages.map(inSite).includes(`${folder}characters.html`));
    const names = {
      Character: "scene/character.hpp.html#character",
      setslotimage: "scene/character.hpp.html#Character.setSlotImage",
      "butai::Puppet::play()": "rig/puppet.hpp.html#Puppet.play",
      "dxlib::loadRigFromMemory": "dxlib.hpp.html#dxlib.loadRigFromMemory",
      butai_rig_load: "rig.h.html#butai_rig_load",
    };
    for (const [query, wanted] of Object.entries(names)) {
      assert.equal((await search(page, query)).names.map(inSite)[0], `api/${wanted}`);
    }
    await page.locator("#search-names a").first().click();
    assert.match(await page.locator(":target + .description").innerText(), /^Loads from such a set/);
  });
}

test("the switch leads between a page and its translation, and ja/ has the other pages in English", async (t) => {
  const { page, arrive } = await visit(t, "rigs.html");
  await page.locator(".other-language").click();
  await arrive("ja/rigs.html");
  assert.match(await page.locator("h1").innerText(), /リグ/);
  await page.locator(".sidebar-tree a[href='physics.html']").click();
  await arrive("ja/physics.html");
  assert.match(await page.locator(".untranslated").innerText(), /英語/);
  assert.match(await page.locator("[lang=en] h1").innerText(), /physics/i);
  await page.locator(".other-language").click();
  await arrive("physics.html");
});

test("an example is downloaded on a click, and plays beside its source", async (t) => {
  const { page, host } = await visit(t, "examples/hello.html");
  assert.ok(!host.requests.some((name) => name.startsWith("play/")));
  await page.locator(".player-start").click();
  await page.frameLocator(".player iframe").locator("#butai[data-state=running]").waitFor();
  const frame = page.locator(".player iframe");
  const first = await frame.screenshot();
  while (first.equals(await frame.screenshot())) await page.waitForTimeout(100);
  const [game, source] = [await frame.boundingBox(), await page.locator(".highlight").boundingBox()];
  assert.ok(game && source && game.x + game.width <= source.x && source.y < game.y + game.height);
  assert.ok((await page.locator(".highlight .k").allInnerTexts()).includes("return"));
});

test("the demo and the rig viewer start in their pages", async (t) => {
  const { page, host } = await visit(t, "ja/examples/demo.html", { viewport: { width: 480, height: 480 } });
  await page.locator(".player-start").click();
  await page.frameLocator(".player iframe").locator("#butai[data-state=running]").waitFor();
  await page.goto(`${host.url}examples/viewer.html`, { waitUntil: "load" });
  await Promise.all([page.waitForResponse(/fox\.png$/), page.locator(".player-start").click()]);
  await page.frameLocator(".player iframe").locator("canvas").first().waitFor();
});

test("on a phone no page is wider than the screen, and the menu opens", async (t) => {
  const { page, host, arrive } = await visit(t, "index.html", { ...phone, deviceScaleFactor: 1 });
  for (const name of ["performance", "ja/layouts", "api/index", "api/rig.h", "examples/town", "index"]) {
    await page.goto(`${host.url}${name}.html`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport?.width, name);
  }
  await page.locator(".nav-overlay-icon").tap();
  await page.locator(".other-language").tap();
  await arrive("ja/index.html");
});
