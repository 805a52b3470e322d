import type { Puppet } from "./puppet.ts";
import { Resource } from "./resource.ts";
import { c, check, ints, scratch, started } from "./runtime/calls.ts";
import { deliverEvents } from "./track-player.ts";

/**
 * Updates many puppets at once, several in each SIMD register. They may be of any rigs and play anything, and each gets
 * bit for bit the result of its own `update`. A crowd owns no puppets: keep one, and give it each frame's list.
 */
export class Crowd extends Resource {
  /** The runtime must have started: by `init`, or by loading a rig. */
  constructor() {
    super(started().butai_crowd_create(0));
  }

  /** Updates each once, then calls their listeners, in the list's order. Disposed puppets are passed over. */
  update(puppets: readonly Puppet[], dt: number): void {
    const address = scratch(4 * puppets.length);
    const listening = [];
    let word = address >> 2;
    for (const puppet of puppets) {
      ints[word++] = puppet.id;
      if (puppet.listeners) listening.push(puppet);
    }
    check(c.butai_crowd_update(this.id, address, puppets.length, dt));
    deliverEvents(listening);
  }
}
