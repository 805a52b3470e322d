#!/usr/bin/env node
// The workloads of butai-bench, driven through the public API of the npm package that `./dev web` has built.

import path from "node:path";
import { pathToFileURL } from "node:url";

import type * as ButaiRig from "butai-rig";

import { runBenchmark } from "./measure.ts";
import { type Actor, pick } from "./workload.ts";

const build = path.resolve(import.meta.dirname, "../..", process.env["BUTAI_WEB_BUILD"] ?? "build-web");
const entry = pathToFileURL(path.join(build, "npm/butai-rig/dist/node.js"));
const { Crowd, Puppet, Rig } = (await import(entry.href)) as typeof ButaiRig;

function actorOf(puppet: ButaiRig.Puppet): Actor {
  let flip = 1;
  return {
    setSkin(name) {
      puppet.setSkins(name);
      puppet.resetSlots();
    },
    place(x, y, scaleX) {
      puppet.position = { x, y };
      if (scaleX !== flip) puppet.scale = { x: (flip = scaleX), y: 1 };
    },
    play: (track, animation, loop, time) => puppet.play(animation, { track, loop, time }),
    fadeOut: (track, duration) => puppet.fadeOut(track, duration),
  };
}

await runBenchmark(async ({ groups, instances, mix = 0 }) => {
  const rigs = await Promise.all(groups.map(({ skeleton, atlas }) => Rig.load(skeleton, { atlas })));
  for (const rig of rigs) rig.prepare();
  return () => {
    const crowd = new Crowd();
    const puppets = Array.from({ length: instances }, (_, instance) => new Puppet(pick(rigs, instance)));
    for (const puppet of puppets) puppet.defaultMix = mix;
    return {
      actors: puppets.map(actorOf),
      update(dt) {
        if (instances === 1) pick(puppets, 0).update(dt);
        else crowd.update(puppets, dt);
        for (const puppet of puppets) puppet.drawList();
      },
      triangles: (instance) => pick(puppets, instance).drawList(),
      dispose: () => [crowd, ...puppets].forEach((each) => each.dispose()),
    };
  };
});
