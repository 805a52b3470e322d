// A rig's pages: decoding their images, and settling how those store alpha.

import { RigError } from "./error.ts";
import type { FileCache } from "./load/file-imports.ts";
import { noSuchFile } from "./load/source.ts";
import { closePage, type Page, type PageImage, pageOfImage, readPage } from "./page.ts";
import { Item, readList } from "./rig-info.ts";
import { c, check, intAt, ints, lend, scratch, textAt } from "./runtime/calls.ts";
import { itemAt } from "./values.ts";
import { storedPixels } from "./webgl/shared-context.ts";

/** ButaiAlphaEvidence's last. */
const unclear = 3;

async function decode(page: Page, file: Blob | ImageData, premultiplied: boolean): Promise<Page> {
  try {
    const premultiplyAlpha = premultiplied ? "none" : "premultiply";
    const image = await createImageBitmap(file, { premultiplyAlpha, colorSpaceConversion: "none" });
    return { ...page, premultiplied, image };
  } catch (cause) {
    throw new RigError("malformed", `${page.path}: is damaged, or not an image that this browser reads`, { cause });
  }
}

function discard(page: Page): void {
  closePage(page);
  (page.image as ImageBitmap | undefined)?.close();
}

/** All the pages, or else the first error, with none left open. */
async function allOrNone(pages: Promise<Page>[]): Promise<Page[]> {
  const results = await Promise.allSettled(pages);
  if (results.some(({ status }) => status === "rejected"))
    for (const result of results) if (result.status === "fulfilled") discard(result.value);
  return Promise.all(pages);
}

export class AtlasImages {
  pages: readonly Page[];
  readonly warnings: string[] = [];
  /** Images that slots were given. Their numbers follow those of the pages. */
  readonly added: Page[] = [];
  readonly #rig: number;
  #files: (Blob | ImageData)[] = [];
  #asLoaded: boolean[];
  /** Counts the changes asked for, so that only the last takes effect. */
  #turn = 0;

  constructor(rig: number) {
    this.#rig = rig;
    this.pages = readList(rig, "pages", readPage);
    this.#asLoaded = this.pages.map((page) => page.premultiplied);
  }

  async load(files: FileCache): Promise<void> {
    const read = async ({ path }: Page) =>
      path === ""
        ? new ImageData(new Uint8ClampedArray([255, 0, 255, 255]), 1)
        : new Blob([(await files.read(path)) ?? noSuchFile(path)]);
    this.#files = await Promise.all(this.pages.map(read));
    // A page whose atlas does not say is first read as premultiplied, which leaves its pixels as they are stored.
    await this.setPremultiplied(undefined);
    const evidence = this.pages.map((page, index) => {
      const pixels = new Item(this.#rig, index).number(119) < 0 && storedPixels(page.image as ImageBitmap);
      return pixels
        ? lend(pixels.data, (at) => check(c.butai_examine_alpha(at, pixels.width, pixels.height)))
        : unclear;
    });
    this.#asLoaded = this.pages.map((_, index) => {
      const warning = scratch(4 * (1 + evidence.length));
      ints.set(evidence, (warning >> 2) + 1);
      const premultiplied = check(c.butai_rig_page_alpha(this.#rig, index, warning + 4, evidence.length, warning));
      if (intAt(warning) !== 0) this.warnings.push(textAt(intAt(warning)));
      return premultiplied === 1;
    });
    await this.setPremultiplied(undefined);
  }

  async setPremultiplied(value: boolean | undefined): Promise<void> {
    const turn = ++this.#turn;
    const changed = this.pages.flatMap((page, index) => {
      const [file, premultiplied] = [this.#files[index], value ?? itemAt(this.#asLoaded, index)];
      if (page.premultiplied === premultiplied && (page.image ?? !file)) return [];
      return { index, page: file ? decode(page, file, premultiplied) : Promise.resolve({ ...page, premultiplied }) };
    });
    const decoded = await allOrNone(changed.map(({ page }) => page));
    if (turn !== this.#turn) {
      decoded.forEach(discard);
      return;
    }
    const pages = [...this.pages];
    const replaced = changed.flatMap(({ index }, i) => pages.splice(index, 1, itemAt(decoded, i)));
    this.pages = pages;
    replaced.forEach(discard);
  }

  numberOf(image: PageImage): number {
    const index = this.added.findIndex((page) => page.image === image);
    return this.pages.length + (index < 0 ? this.added.push(pageOfImage(image)) - 1 : index);
  }

  close(): void {
    ++this.#turn;
    this.#files = [];
    this.pages.forEach(discard);
    this.added.splice(0).forEach(closePage);
  }
}
