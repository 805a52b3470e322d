import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";

import { zipSync } from "fflate";

import { siteFolder } from "./support/folders.ts";
import { atlas, blue, cards, type Content, png, red, skeleton, ViewerPage, written, yellow } from "./viewer/page.ts";

const painted = (colour: string) => skeleton.replace("ff0000ff", colour);
const zipOf = (files: Content) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]))),
  );

/** Writes other bytes over a name of ASCII, which the zip does not mark as UTF-8. */
const respelt = (zip: Buffer, name: string, bytes: Buffer) =>
  Buffer.from(zip.toString("latin1").replaceAll(name, bytes.toString("latin1")), "latin1");

test("opens files, folders and zips as people have them", async (t) => {
  const viewer = await ViewerPage.open(t);
  const { page } = viewer;

  await viewer.show({ "Hero.SKEL.bytes": skeleton, "hero.Atlas.txt": atlas, "CARDS.PNG": png }, "Hero.SKEL.bytes");
  await viewer.expectColour("Unity's names, in any letter case", red);

  const padding = Object.fromEntries(Array.from({ length: 110 }, (_, i) => [`game/a/${i}.txt`, ""]));
  const rigIn = (folder: string, colour: string) => ({
    [`${folder}/cards.json`]: painted(colour),
    [`${folder}/cards.atlas`]: atlas,
    [`${folder}/cards.png`]: png,
  });
  await viewer.show({
    ...padding,
    ...rigIn("game/a", "ffff00ff"),
    ...rigIn("game/b", "0000ffff"),
    "game/x.json": "{}",
  });
  await viewer.expectColour("a folder's first rig", yellow);
  assert.deepEqual(await page.locator("#rigs option").allTextContents(), ["a/cards.json", "b/cards.json"]);
  await viewer.control("combobox", "Skeleton").selectOption({ index: 1 });
  await viewer.expectColour("and its second", blue);

  // The second byte of 表 in Shift-JIS is a backslash.
  const named = { "d\\QQQQ.json": skeleton, "d\\QQQQ.atlas": atlas.replace("cards", "表示"), "d\\QQQQ.png": png };
  await viewer.show({ "win.ZIP": respelt(zipOf(named), "QQQQ", Buffer.from([0x95, 0x5c, 0x8e, 0xa6])) }, "表示.json");
  await viewer.expectColour("Explorer's zip", red);

  const mac = zipOf({
    "QQQQQQ.json": painted("0000ffff"),
    "QQQQQQ.atlas": atlas.replace("cards", "ガ"),
    "QQQQQQ.png": png,
    "__MACOSX/._a.skel": "\0\x05\x16\x07",
  });
  await viewer.show({ "mac.zip": respelt(mac, "QQQQQQ", Buffer.from("ガ".normalize("NFD"))) }, "ガ.json");
  await viewer.expectColour("the Finder's zip", blue);
  assert(await page.locator("#rigs").isHidden());

  const pick = async (button: string, paths: string[]) => {
    const chooser = page.waitForEvent("filechooser");
    await viewer.control("button", button).click();
    await (await chooser).setFiles(paths);
  };
  await pick("Open files", await written(cards));
  await viewer.expectColour("picked files", red);
  await pick("Open a folder", await written(rigIn("picked", "ffff00ff")));
  await viewer.expectColour("a picked folder", yellow);
  await viewer.control("button", "Sample fox").click();
  await viewer.expectText("#status", "fox.json");
});

test("says what is missing or damaged, and takes it afterwards", async (t) => {
  const viewer = await ViewerPage.open(t);
  const expectProblem = (message: RegExp) => viewer.expectText("[role=alert] samp", message);

  await viewer.drop({ "hero/cards.json": skeleton });
  await expectProblem(/cards.*atlas/);
  await viewer.drop({ "cards.atlas": atlas.replace("cards.png", "pages/cards.png") });
  await expectProblem(/hero\/pages\/cards\.png/);
  await viewer.control("button", "Show it with placeholders").click();
  await viewer.expectText("#status", "cards.json");
  await viewer.expectColour("a missing page is magenta, under the slot's red", red);
  await viewer.drop({ "cards.png": png.subarray(0, 30) });
  await expectProblem(/cards\.png/);
  await viewer.show({ "Cards.png": png });
  await viewer.expectColour("the parts have come one by one", red);

  await viewer.control("radio", /^raise/).check();
  await viewer.drop({ "cards.json": painted("ffff00ff") });
  await viewer.expectColour("a new export takes the place of the old", yellow);
  assert(await viewer.control("radio", /^raise/).isChecked());
  await viewer.drop({ "cards.json": skeleton.slice(0, 300) });
  await expectProblem(/cards\.json: line \d+/);
  await viewer.show({ "cards.json": skeleton });

  await viewer.drop({ "other.atlas": atlas, "cards.png": png });
  await expectProblem(/None of these is a Spine skeleton: other\.atlas, cards\.png/);
  await viewer.show({ "other.json": painted("0000ffff") }, "other.json");
  await viewer.expectColour("the skeleton may come last", blue);

  await viewer.drop({ "cut.zip": zipOf(cards).subarray(0, 200) });
  await expectProblem(/cut\.zip: the zip is damaged/);
  await viewer.drop({ "empty.skel": "", "empty.atlas": atlas });
  await expectProblem(/empty\.skel: .*empty/);
});

test("names from files stay text", async (t) => {
  const viewer = await ViewerPage.open(t);
  const name = "<img src=x onerror=alert(1)>$1$&";
  const renamed = skeleton.replace(/"(idle|veiled|arm|hand|tick)"/g, () => `"${name}"`);
  await viewer.show({ [`${name}.json`]: renamed, [`${name}.atlas`]: atlas, "cards.png": png }, `${name}.json`);
  for (const panel of ["animations", "skins", "tracks", "slots", "bones"]) {
    assert((await viewer.page.locator(`#${panel}`).textContent())?.includes(name), panel);
  }
  assert.equal(await viewer.page.locator("#markers button").getAttribute("title"), `Event ${name} at 0.50 s`);
  await viewer.drop({ [`${name}.skel`]: "?" });
  await viewer.expectText("[role=alert]", `${name}.skel`);
  assert.equal(await viewer.page.locator("main img").count(), 0);
});

test("declares that it reaches no other host, and carries its libraries' licences", async () => {
  const read = (name: string) => readFile(path.join(siteFolder, "viewer", name), "utf8");
  const policy = /"Content-Security-Policy"\s+content="([^"]*)"/.exec(await read("index.html"))?.[1] ?? "";
  assert.match(policy, /^default-src 'none';.*form-action 'none'/);
  const sources = new Set(policy.split("; ").flatMap((rule) => rule.split(" ").slice(1)));
  assert.deepEqual([...sources].sort(), ["'none'", "'self'", "'wasm-unsafe-eval'", "blob:"]);
  const licences = await read("licenses.txt");
  for (const library of ["Butai", "fflate", "mediabunny", "rapidjson"]) assert(licences.includes(`==== ${library} `));
});
