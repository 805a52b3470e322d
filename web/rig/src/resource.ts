/// <reference lib="esnext.disposable" preserve="true" />

import { c, check } from "./runtime/calls.ts";

const forgotten = new FinalizationRegistry<() => void>((release) => release());

/** Holds memory of the runtime until it is disposed of, or else until it is garbage collected. */
export abstract class Resource implements Disposable {
  /** @internal */
  readonly id: number;
  #release: (() => void) | undefined;

  /** @internal `release` must not refer to the object, which it would keep alive. */
  protected constructor(id: number, release: (id: number) => void = destroy) {
    this.id = check(id);
    this.#release = release.bind(undefined, id);
    forgotten.register(this, this.#release, this);
  }

  get disposed(): boolean {
    return this.#release === undefined;
  }

  /** Frees it now. Using it afterwards throws, and disposing of it again does nothing. */
  dispose(): void {
    const release = this.#release;
    this.#release = undefined;
    forgotten.unregister(this);
    release?.();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** @internal */
export function destroy(id: number): void {
  c.butai_destroy(id);
}
