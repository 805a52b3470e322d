// Elements that show the same files share one rig, and so one download and one set of textures.

import { Rig } from "../rig.ts";

export interface RigRequest {
  src: string;
  atlas: string | undefined;
  premultiplied: boolean | undefined;
}

export interface RigLease {
  rig: Promise<Rig>;
  release(): void;
}

const shared = new Map<string, { rig: Promise<Rig>; users: number; loading: AbortController }>();

export function leaseRig({ src, atlas, premultiplied }: RigRequest): RigLease {
  // A single-page site's address, and so the meaning of a relative URL, can change.
  const key = JSON.stringify([document.baseURI, src, atlas, premultiplied]);
  let found = shared.get(key);
  if (!found) {
    const loading = new AbortController();
    found = { rig: Rig.load(src, { atlas, premultiplied, signal: loading.signal }), users: 0, loading };
    shared.set(key, found);
  }
  const entry = found;
  const forget = () => {
    if (shared.get(key) === entry) shared.delete(key);
  };
  entry.rig.catch(forget);
  ++entry.users;
  return {
    rig: entry.rig,
    release() {
      if (--entry.users > 0) return;
      forget();
      entry.loading.abort();
      entry.rig.then((rig) => rig.dispose(), forget);
    },
  };
}
