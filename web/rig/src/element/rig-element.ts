import { messageOf } from "../error.ts";
import { eventTypes, type TrackEventMap } from "../events.ts";
import { Puppet } from "../puppet.ts";
import type { Rig } from "../rig.ts";
import { numberOf, playAnimation, premultipliedOf, viewOf, wearSkins } from "./attributes.ts";
import { type Player, rest, wake } from "./frame-loop.ts";
import { parseColor, Picture } from "./picture.ts";
import { leaseRig, type RigLease } from "./shared-rigs.ts";

export type RigElementEventMap = HTMLElementEventMap & {
  [Type in keyof TrackEventMap]: CustomEvent<TrackEventMap[Type]>;
};

const style = `
:host { display: inline-block; position: relative; contain: size; contain-intrinsic-size: 300px }
:host { aspect-ratio: 1; min-width: 0; min-height: 0 }
:host([hidden]) { display: none }
canvas { position: absolute; inset: 0; width: 100%; height: 100% }
p { position: absolute; inset: 0; margin: 0; overflow: auto; overflow-wrap: anywhere }`;
let sheet: CSSStyleSheet | undefined;

const sources = ["src", "atlas", "premultiplied"];
const settings = ["skin", "animation", "once", "speed", "viewbox", "background", "paused"];
/** These are properties too, since frameworks set whichever they find. */
const texts = ["src", "atlas", "animation", "skin"];
const flags = ["once", "paused"];

/** So that a server that renders pages can import this. */
const Base = "HTMLElement" in globalThis ? HTMLElement : (Object as unknown as typeof HTMLElement);

/** `<butai-rig src="fox.json">` plays a Spine export. It fires "load", "error", and the events of its puppet. */
export class RigElement extends Base {
  static readonly observedAttributes = [...sources, ...settings];

  declare src: string | null;
  declare atlas: string | null;
  declare animation: string | null;
  declare skin: string | null;
  declare once: boolean;
  declare paused: boolean;
  declare addEventListener: (<Type extends keyof RigElementEventMap>(
    type: Type,
    listener: (event: RigElementEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement["addEventListener"];

  static {
    for (const name of [...texts, ...flags]) {
      const isFlag = flags.includes(name);
      Object.defineProperty(this.prototype, name, {
        get(this: Element) {
          return isFlag ? this.hasAttribute(name) : this.getAttribute(name);
        },
        set(this: Element, value: string | null | undefined) {
          if (isFlag) this.toggleAttribute(name, Boolean(value));
          else if (value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
  }

  readonly #picture = new Picture();
  readonly #placeholder = document.createElement("slot");
  readonly #message = document.createElement("p");
  readonly #player: Player = { playing: () => (this.paused ? undefined : this.#puppet), draw: () => this.#draw() };
  readonly #resizes = new ResizeObserver((changes) => {
    const { width = 0, height = 0 } = changes.at(-1)?.contentRect ?? {};
    this.#picture.size = { width, height };
    this.redraw();
  });
  readonly #visibility = new IntersectionObserver((changes) => {
    this.#onScreen = changes.at(-1)?.isIntersecting ?? false;
    this.redraw();
  });
  #onScreen = false;
  #lease: RigLease | undefined;
  #puppet: Puppet | undefined;
  #error: Error | undefined;
  #loading: Promise<void> | undefined;
  /** Whether the puppet is that of the present attributes, or on its way. */
  #current = false;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(style);
    root.adoptedStyleSheets = [sheet];
    this.#message.part.add("error");
    this.#message.role = "alert";
    this.#message.hidden = true;
    this.#picture.clear();
    this.#picture.canvas.addEventListener("contextrestored", () => this.redraw());
    root.append(this.#picture.canvas, this.#placeholder, this.#message);
  }

  /** From "load" until the element is removed or its files change. The element disposes of it. */
  get puppet(): Puppet | undefined {
    return this.#puppet;
  }

  /** Why it shows a message in place of the rig. */
  get error(): Error | undefined {
    return this.#error;
  }

  /** Resolves once the files that the attributes now name are loaded, or rejects with `error`. */
  async ready(): Promise<Puppet> {
    for (let awaited; awaited !== this.#loading;) await (awaited = this.#loading);
    if (this.#error || !this.#puppet) throw this.#error ?? new Error("<butai-rig> has no src, or is not in the page");
    return this.#puppet;
  }

  /** Draws it at the next frame. Only a paused element whose puppet has been changed needs this. */
  redraw(): void {
    (this.#puppet && this.#onScreen && !this.#error ? wake : rest)(this.#player);
  }

  connectedCallback(): void {
    // A property that was set before the element was defined hides the accessor.
    for (const name of [...texts, ...flags].filter((each) => Object.hasOwn(this, each))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#resizes.observe(this.#picture.canvas);
    this.#visibility.observe(this);
    if (!this.#current) this.#reload();
  }

  disconnectedCallback(): void {
    // One that is only being moved is back by then, and plays on.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#resizes.disconnect();
      this.#visibility.disconnect();
      this.#current = this.#onScreen = false;
      this.#unload();
    });
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (sources.includes(name)) {
      this.#current = false;
      if (this.isConnected) this.#reload();
    } else {
      this.#apply(this.#error ? settings : [name]);
    }
  }

  #reload(): void {
    this.#current = true;
    // Attributes that are set together make one load.
    const loading: Promise<void> = Promise.resolve().then(() => (this.#loading === loading ? this.#load() : undefined));
    this.#loading = loading;
  }

  async #load(): Promise<void> {
    this.#unload();
    const { src, atlas } = this;
    if (!src || !this.isConnected) return;
    let lease: RigLease | undefined;
    try {
      this.#lease = lease = leaseRig({ src, atlas: atlas ?? undefined, premultiplied: premultipliedOf(this) });
      const rig = await lease.rig;
      if (this.#lease === lease) this.#show(rig);
    } catch (error) {
      if (this.#lease === lease) this.#setError(error);
    }
  }

  #show(rig: Rig): void {
    const puppet = (this.#puppet = new Puppet(rig));
    for (const type of eventTypes) puppet.on(type, (detail) => this.dispatchEvent(new CustomEvent(type, { detail })));
    this.#placeholder.hidden = true;
    this.#apply(settings);
    if (!this.#error) this.dispatchEvent(new Event("load"));
  }

  #apply(changed: readonly string[]): void {
    const puppet = this.#puppet;
    if (!puppet) return;
    const has = (...names: string[]) => names.some((name) => changed.includes(name));
    try {
      if (has("skin")) wearSkins(this, puppet);
      if (has("animation", "once")) playAnimation(this, puppet);
      if (has("speed")) puppet.timeScale = numberOf(this, "speed", 1);
      if (has("skin", "animation", "viewbox")) this.#picture.view = viewOf(this, puppet);
      if (has("background")) this.#picture.background = parseColor(this.getAttribute("background") ?? "");
      this.#setError(undefined);
      if (has("skin", "animation", "once")) puppet.update(0);
    } catch (error) {
      this.#setError(error);
    }
  }

  #draw(): void {
    try {
      if (this.#puppet && this.#picture.draw(this.#puppet) && this.paused) rest(this.#player);
    } catch (error) {
      this.#setError(error);
    }
  }

  #setError(thrown: unknown): void {
    const error = thrown === undefined || thrown instanceof Error ? thrown : new Error(messageOf(thrown));
    this.#error = error;
    this.#message.textContent = error?.message ?? "";
    this.#message.hidden = !error;
    this.redraw();
    if (!error) return;
    this.#picture.clear();
    this.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
  }

  #unload(): void {
    this.#puppet?.dispose();
    this.#lease?.release();
    this.#puppet = this.#lease = undefined;
    this.#placeholder.hidden = false;
    this.#picture.clear();
    this.#setError(undefined);
  }
}
