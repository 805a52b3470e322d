import { Resource } from "./resource.ts";
import { started } from "./runtime/calls.ts";

/**
 * A puppet's whole state: tracks, queue, mixes, physics, skins and overrides, but not its listeners. It can be restored
 * any number of times, into any puppet of the same rig, and outlives them.
 */
export class Snapshot extends Resource {
  /** Empty, for `Puppet.snapshot` to fill. */
  constructor() {
    super(started().butai_snapshot_create());
  }
}
