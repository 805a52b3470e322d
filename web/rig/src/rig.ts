import type { AtlasImages } from "./atlas-images.ts";
import { RigError } from "./error.ts";
import { type EventKey, eventKeyAt, eventSize } from "./events.ts";
import { type FileContent, type Files, FileSet, tidyPath } from "./load/file-set.ts";
import { type LoadOptions, loadRig } from "./load/load.ts";
import { filesAt } from "./load/urls.ts";
import type { Page } from "./page.ts";
import { Puppet } from "./puppet.ts";
import { destroy, Resource } from "./resource.ts";
import type { AnimationInfo, AttachmentInfo, BoneInfo, ConstraintInfo, EventInfo } from "./rig-info.ts";
import { Item, lists, readers, readList, type SkinInfo, type SlotInfo } from "./rig-info.ts";
import { c, check, lend, sizedStruct } from "./runtime/calls.ts";
import type { Key } from "./values.ts";

type NamedList = "animations" | "skins" | "bones" | "slots" | "constraints";

/** Counts a rig and its puppets, the last of which frees what they share. */
class Users {
  count = 1;
  readonly release: () => void;

  constructor(rig: number, images: AtlasImages) {
    this.release = () => {
      if (--this.count > 0) return;
      images.close();
      destroy(rig);
    };
  }

  readonly releasePuppet = (puppet: number) => {
    destroy(puppet);
    this.release();
  };
}

/** A Spine skeleton with its atlas: everything that puppets share. Once it is disposed of, its puppets go on working. */
export class Rig extends Resource {
  /** The files that it was read from. */
  readonly path: string;
  readonly atlasPath: string;
  /** Of the editor that exported it, such as "4.2.22". */
  readonly version: string;
  readonly binary: boolean;
  readonly portable: boolean;
  /** What was odd about the files, but no reason to refuse them. */
  readonly warnings: readonly string[];
  /** A place in one of these lists serves wherever a name does. */
  readonly animations: readonly AnimationInfo[];
  readonly skins: readonly SkinInfo[];
  readonly bones: readonly BoneInfo[];
  readonly slots: readonly SlotInfo[];
  readonly constraints: readonly ConstraintInfo[];
  readonly events: readonly EventInfo[];
  /** @internal */
  readonly images: AtlasImages;
  readonly #users: Users;
  readonly #indices: Partial<Record<NamedList, Map<string, number>>> = {};
  #attachments: AttachmentInfo[] | undefined;

  /**
   * Reads a JSON or binary export of Spine 1.x to 4.3 from a URL, or in Node from a path. Unless `atlas` gives its URL
   * or path, the atlas is looked for beside the skeleton.
   */
  static async load(url: string | URL, options: LoadOptions & { atlas?: string | URL | undefined } = {}): Promise<Rig> {
    return new Rig(...(await loadRig(filesAt(url, options.atlas, options.signal), options)));
  }

  /** The same from a set of files. `skeleton` and `atlas` are paths in it; by default the first skeleton is taken. */
  static async fromFiles(
    files: Files,
    options: LoadOptions & { skeleton?: string | undefined; atlas?: string | undefined } = {},
  ): Promise<Rig> {
    const source = new FileSet(files, options.signal);
    const skeleton = options.skeleton ?? (await source.skeletons().next()).value;
    if (skeleton === undefined) throw new RigError("notFound", "none of the files is a Spine skeleton");
    const atlas = options.atlas && tidyPath(options.atlas);
    return new Rig(...(await loadRig({ source, skeleton: tidyPath(skeleton), atlas }, options)));
  }

  /** The same from two files' content. `pages` has the images, by the atlas's names. `name` is for messages. */
  static fromBytes(
    skeleton: FileContent,
    atlas: FileContent,
    options: LoadOptions & { name?: string | undefined; pages?: Files | undefined } = {},
  ): Promise<Rig> {
    const name = options.name ?? "skeleton";
    const files = new FileSet(options.pages ?? []).contents.set(name, skeleton).set("atlas", atlas);
    const images = options.images ?? (options.pages ? undefined : false);
    return Rig.fromFiles(files, { ...options, images, skeleton: name, atlas: "atlas" });
  }

  private constructor(id: number, images: AtlasImages) {
    const users = new Users(id, images);
    super(id, users.release);
    this.#users = users;
    this.images = images;
    const whole = new Item(id);
    this.version = whole.text(200);
    this.path = whole.text(201);
    this.atlasPath = whole.text(202);
    this.binary = whole.number(100) === 1;
    this.portable = whole.number(125) === 1;
    this.warnings = [...readList(id, "warnings", (message) => message), ...images.warnings];
    this.animations = readList(id, "animations", readers.animation);
    this.skins = readList(id, "skins", (name) => ({ name }));
    this.bones = readList(id, "bones", readers.bone);
    this.slots = readList(id, "slots", readers.slot);
    this.constraints = readList(id, "constraints", readers.constraint);
    this.events = readList(id, "events", readers.event);
  }

  get attachments(): readonly AttachmentInfo[] {
    return (this.#attachments ??= readList(this.id, "attachments", readers.attachment));
  }

  /** The atlas's images. */
  get pages(): readonly Page[] {
    return this.images.pages;
  }

  /** What a batch of a draw list is drawn with: one of `pages`, or an image that a slot was given. */
  page(number: number): Page {
    const { pages, added } = this.images;
    const page = pages[number] ?? added[number - pages.length];
    if (!page) throw new RigError("unknownName", `${this.path}: there is no page ${number}`);
    return page;
  }

  /** Reads the pages' images anew, as premultiplied or as straight. Undefined goes back to how they were loaded. */
  setPremultiplied(premultiplied: boolean | undefined): Promise<void> {
    return this.images.setPremultiplied(premultiplied);
  }

  /** The events that an animation keys, in order of time. */
  eventKeys(animation: Key): EventKey[] {
    const index = this.indexOf("animations", animation);
    return Array.from({ length: new Item(this.id, index).number(102) }, (_, key) => {
      const event = sizedStruct(eventSize);
      check(c.butai_rig_event_key(this.id, index, key, event));
      return eventKeyAt(event);
    });
  }

  /** Builds every animation's tables now, behind a loading screen, rather than when it is first played. */
  prepare(): void {
    check(c.butai_rig_prepare(this.id));
  }

  /** The animation that best shows it off: a gait if it has one, or else the first that moves. */
  get defaultAnimation(): string | undefined {
    const gait = ["run", "walk", "idle"].find((name) => this.animations.some((each) => each.name === name));
    return gait ?? (this.animations.find((each) => each.duration > 0) ?? this.animations[0])?.name;
  }

  /** The first skin that shows the most parts, or undefined if none adds any. Many rigs are blank without one. */
  get fullestSkin(): string | undefined {
    const model = new Puppet(this);
    let [most, fullest] = [model.drawList().parts.length, -1];
    for (const skin of this.skins.keys()) {
      model.setSkins(skin);
      model.resetSlots();
      model.pose();
      const { length } = model.drawList().parts;
      if (length > most) [most, fullest] = [length, skin];
    }
    model.dispose();
    return this.skins[fullest]?.name;
  }

  /** @internal Throws an error that suggests the nearest name. */
  indexOf(list: NamedList, key: Key): number {
    if (typeof key !== "string") {
      if (this[list][key]) return key;
      throw new RigError("unknownName", `${this.path}: none of its ${this[list].length} ${list} has the index ${key}`);
    }
    const known = (this.#indices[list] ??= new Map<string, number>());
    let index = known.get(key);
    if (index === undefined) known.set(key, (index = findName(this.id, list, key)));
    return index;
  }

  /** @internal A new puppet's id, and what frees it. */
  addPuppet(): [id: number, release: (id: number) => void] {
    if (this.disposed) throw new RigError("disposed", `${this.path}: the rig has been disposed of`);
    const id = check(c.butai_puppet_create(this.id));
    ++this.#users.count;
    return [id, this.#users.releasePuppet];
  }
}

function findName(rig: number, list: NamedList, name: string): number {
  return lend(name, (text) => check(c.butai_rig_find(rig, lists[list], text)));
}
