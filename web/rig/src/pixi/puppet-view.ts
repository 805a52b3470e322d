import type { ContainerOptions, DestroyOptions, InstructionSet, PointData, Renderer, RenderLayer } from "pixi.js";
import { Ticker, ViewContainer } from "pixi.js";

import { Crowd } from "../crowd.ts";
import { onPageClosed } from "../page.ts";
import { Puppet } from "../puppet.ts";
import type { Rig } from "../rig.ts";
import { installPipe, pipeId } from "./pipe.ts";

export interface PuppetViewOptions extends ContainerOptions {
  /** What updates it; `Ticker.shared` by default. With null, call `update` or `refresh` yourself. */
  ticker?: Ticker | null;
}

/** The views of one ticker, which are updated as a crowd. */
class TickedViews {
  static readonly #all = new Map<Ticker, TickedViews>();
  readonly #views = new Set<PuppetView>();
  readonly #crowd = new Crowd();

  /** Returns a function that removes it. */
  static add(ticker: Ticker, view: PuppetView): () => void {
    const group = this.#all.get(ticker) ?? new TickedViews();
    this.#all.set(ticker, group);
    if (group.#views.add(view).size === 1) ticker.add(group.#tick);
    return () => {
      if (!group.#views.delete(view) || group.#views.size > 0) return;
      // An application destroys its ticker before its stage, and nothing can be removed from that.
      if (ticker.count > 0) ticker.remove(group.#tick);
      group.#crowd.dispose();
      this.#all.delete(ticker);
    };
  }

  readonly #tick = (ticker: Ticker) => {
    const puppets = Array.from(this.#views, (view) => view.puppet);
    try {
      this.#crowd.update(puppets, ticker.deltaMS / 1000);
    } finally {
      for (const view of this.#views) view.refresh();
    }
  };
}

/** A puppet in a PixiJS 8 scene. Its space is the view's, with y down. Destroy the view to free it. */
export class PuppetView extends ViewContainer {
  override readonly renderPipeId = pipeId;
  readonly batched = true;
  readonly puppet: Puppet;
  readonly #leaveTicker: (() => void) | undefined;
  #stopWatching: (() => void)[] = [];
  #pages: Rig["pages"] | undefined;

  constructor(rig: Rig, { ticker = Ticker.shared, ...options }: PuppetViewOptions = {}) {
    const { width, height, ...rest } = options;
    super(rest);
    this.puppet = new Puppet(rig);
    this.puppet.yDown = true;
    this.puppet.pose();
    if (width !== undefined) this.width = width;
    if (height !== undefined) this.height = height;
    this.#leaveTicker = ticker ? TickedViews.add(ticker, this) : undefined;
    this.refresh();
  }

  /** Updates the puppet by so many seconds. */
  update(dt: number): void {
    try {
      this.puppet.update(dt);
    } finally {
      this.refresh();
    }
  }

  /** Shows the puppet as it is, after other code has changed or updated it. */
  refresh(): void {
    if (this.destroyed) return;
    this.onViewUpdate();
    const { pages } = this.puppet.rig;
    if (pages === this.#pages) return;
    // PixiJS would go on drawing with the texture of a page that has been replaced.
    this.#pages = pages;
    for (const stop of this.#stopWatching) stop();
    this.#stopWatching = pages.map((page) => onPageClosed(page, () => this.refresh()));
  }

  /** Whether one of its triangles is there. */
  override containsPoint(point: PointData): boolean {
    return !this.puppet.disposed && this.puppet.hitTriangles(point) !== undefined;
  }

  override collectRenderablesSimple(instructions: InstructionSet, renderer: Renderer, layer: RenderLayer): void {
    installPipe(renderer);
    super.collectRenderablesSimple(instructions, renderer, layer);
  }

  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.#leaveTicker?.();
    for (const stop of this.#stopWatching) stop();
    super.destroy(options);
    this.puppet.dispose();
  }

  protected updateBounds(): void {
    if (this.puppet.disposed) return;
    const { x, y, width, height } = this.puppet.bounds();
    this._bounds.set(x, y, x + width, y + height);
  }
}
