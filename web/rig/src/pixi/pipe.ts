import { extensions, type InstructionSet, type Renderer, type RenderPipe } from "pixi.js";

import { DarkBatcher } from "./dark-batcher.ts";
import { PuppetMesh } from "./mesh.ts";
import type { PuppetView } from "./puppet-view.ts";

export const pipeId = "butaiPuppet";

/** Hands views to a renderer's batchers. */
class PuppetPipe implements RenderPipe<PuppetView> {
  readonly #renderer: Renderer;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  /** True if the scene must be batched anew. Otherwise only the vertices are written again. */
  validateRenderable(view: PuppetView): boolean {
    const mesh = this.#meshOf(view);
    mesh.refresh();
    return mesh.needsBatching;
  }

  addRenderable(view: PuppetView, instructions: InstructionSet): void {
    const mesh = this.#meshOf(view);
    mesh.refresh();
    mesh.needsBatching = false;
    for (const run of mesh.runs) {
      run.roundPixels = view.roundPixels || this.#renderer.roundPixels ? 1 : 0;
      this.#renderer.renderPipes.batch.addToBatch(run, instructions);
    }
  }

  updateRenderable(view: PuppetView): void {
    const mesh = this.#meshOf(view);
    if (!mesh.needsBatching) for (const run of mesh.runs) run._batcher.updateElement(run);
  }

  #meshOf(view: PuppetView): PuppetMesh {
    return (view._gpuData[this.#renderer.uid] ??= new PuppetMesh(view)) as PuppetMesh;
  }
}

/** A renderer makes the pipes of extensions only as it starts, and a game may import the adapter after that. */
export function installPipe(renderer: Renderer): void {
  if (pipeId in renderer.renderPipes) return;
  extensions.add(DarkBatcher);
  Object.assign(renderer.renderPipes, { [pipeId]: new PuppetPipe(renderer) });
}
