// One animation frame, crowd and WebGL context serve all the elements of a page. It runs only while one has work.

import { Crowd } from "../crowd.ts";
import { RigError } from "../error.ts";
import { Renderer } from "../webgl/renderer.ts";
import { sharedContext } from "../webgl/shared-context.ts";
import type { Puppet } from "../puppet.ts";

/** An element that is on screen, and playing or in need of drawing. */
export interface Player {
  /** Undefined while it is paused. */
  playing(): Puppet | undefined;
  draw(): void;
}

/** A tab that was in the background goes on where it was. */
const longestStep = 0.1;

const players = new Set<Player>();
let renderer: Renderer | undefined;
let crowd: Crowd | undefined;
let requested = false;
let lastTime: number | undefined;

export function sharedRenderer(): Renderer {
  const gl = sharedContext();
  if (!gl) throw new RigError("unsupported", "WebGL 2 is not available");
  return (renderer ??= new Renderer(gl));
}

export function wake(player: Player): void {
  players.add(player);
  if (!requested) requestAnimationFrame(frame);
  requested = true;
}

export function rest(player: Player): void {
  players.delete(player);
}

function frame(time: number): void {
  requested = players.size > 0;
  const dt = Math.min((time - (lastTime ?? time)) / 1000, longestStep);
  lastTime = requested ? time : undefined;
  if (!requested) {
    crowd?.dispose();
    crowd = undefined;
    return;
  }
  requestAnimationFrame(frame);
  const puppets = [...players].flatMap((player) => player.playing() ?? []);
  try {
    (crowd ??= new Crowd()).update(puppets, dt);
  } finally {
    // A listener that throws stops no picture.
    for (const player of [...players]) player.draw();
  }
}
