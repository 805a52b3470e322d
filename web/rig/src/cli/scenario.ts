// Plays the steps of a scenario, as docs/commands.md describes them.

import type { PhysicsMode, Puppet, TrackEntry, TrackEvent } from "../index.ts";
import type { JsonValue } from "./json-value.ts";

const mostFrames = 10_000_000;

const numberOption =
  (name: { [Name in keyof TrackEntry]: TrackEntry[Name] extends number ? Name : never }[keyof TrackEntry]) =>
  (value: JsonValue) => ({ [name]: value.number() });
const flagOption = (name: keyof TrackEntry) => (value: JsonValue) => ({ [name]: value.flag(false) });

const entryOptions: Record<string, (value: JsonValue) => object> = {
  alpha: numberOption("alpha"),
  mixDuration: numberOption("mixDuration"),
  delay: numberOption("delay"),
  timeScale: numberOption("timeScale"),
  trackTime: numberOption("trackTime"),
  trackEnd: numberOption("trackEnd"),
  animationStart: numberOption("loopStartFiring"),
  animationEnd: numberOption("loopEnd"),
  animationLast: numberOption("lastTime"),
  eventThreshold: numberOption("eventThreshold"),
  attachmentThreshold: numberOption("attachmentThreshold"),
  drawOrderThreshold: numberOption("drawOrderThreshold"),
  alphaAttachmentThreshold: numberOption("attachmentAlphaThreshold"),
  loop: flagOption("loop"),
  additive: flagOption("additive"),
  holdPrevious: flagOption("holdPrevious"),
  reverse: flagOption("reverse"),
  shortestRotation: flagOption("shortestRotation"),
};

const physicsModes: Record<string, PhysicsMode> = { update: "update", none: "off", reset: "reset", pose: "hold" };

function setOptions(entry: TrackEntry | undefined, step: JsonValue): void {
  const options = step.get("options");
  for (const name of options.keys()) {
    const value = options.get(name);
    Object.assign(entry ?? {}, value.choose(entryOptions, name)(value));
  }
}

const trackOf = (step: JsonValue) => step.get("track").count();
const pointOf = (step: JsonValue) => ({ x: step.get("x").number(0), y: step.get("y").number(0) });

/** The steps that only change the puppet. */
const changes: Record<string, (puppet: Puppet, step: JsonValue) => void> = {
  skin(puppet, step) {
    const [names, name] = [step.get("names"), step.get("name")];
    puppet.setSkins(...[...(names.present ? names.items() : []), ...(name.present ? [name] : [])].map((n) => n.text()));
  },
  attachment: (puppet, step) => puppet.slot(step.get("slot").text()).setAttachment(step.get("name").text("")),
  setupPose(puppet, step) {
    const only = step.get("only");
    puppet[only.present ? only.choose({ bones: "resetBones", slots: "resetSlots" } as const) : "resetPose"]();
  },
  skeleton(puppet, step) {
    const { position, scale } = puppet;
    puppet.position = { x: step.get("x").number(position.x), y: step.get("y").number(position.y) };
    puppet.scale = { x: step.get("scaleX").number(scale.x), y: step.get("scaleY").number(scale.y) };
    if (!step.get("color").present) return;
    const channels = step.get("color").items();
    if (channels.length !== 3 && channels.length !== 4) step.get("color").fail("a colour needs three or four numbers");
    const [r = 1, g = 1, b = 1, a = 1] = channels.map((channel) => channel.number());
    puppet.color = { r, g, b, a };
  },
  bone(puppet, step) {
    const given = ["x", "y", "rotation", "scaleX", "scaleY"].filter((field) => step.get(field).present);
    puppet.bone(step.get("name").text()).pose = Object.fromEntries(given.map((key) => [key, step.get(key).number()]));
  },
  mix(puppet, step) {
    const [from, to, duration] = [step.get("from"), step.get("to"), step.get("duration").number()];
    if (from.present || to.present) puppet.setMix(from.text(), to.text(), duration);
    else puppet.defaultMix = duration;
  },
  timeScale(puppet, step) {
    puppet.timeScale = step.get("value").number();
  },
  set(puppet, step) {
    const options = { track: trackOf(step), loop: step.get("loop").flag(false) };
    setOptions(puppet.play(step.get("animation").text(), options), step);
  },
  add(puppet, step) {
    const options = { track: trackOf(step), loop: step.get("loop").flag(false), delay: step.get("delay").number(0) };
    setOptions(puppet.queue(step.get("animation").text(), options), step);
  },
  setEmpty(puppet, step) {
    const mix = step.get("mix").number(0);
    if (step.get("track").present) setOptions(puppet.fadeOut(trackOf(step), mix), step);
    else puppet.fadeOutAll(mix);
  },
  addEmpty: (puppet, step) =>
    setOptions(puppet.queueFadeOut(trackOf(step), step.get("mix").number(0), step.get("delay").number(0)), step),
  clear: (puppet, step) => puppet.clear(step.get("track").present ? trackOf(step) : undefined),
  entry: (puppet, step) => setOptions(puppet.current(trackOf(step)), step),
  physicsTranslate: (puppet, step) => puppet.movePhysics(pointOf(step)),
  physicsRotate: (puppet, step) => puppet.turnPhysics(pointOf(step), step.get("degrees").number()),
};

/** `frame` is the number of frames begun. */
export interface Stage {
  /** Gives the puppet to start with, and another at each "reset". */
  newPuppet(): Puppet;
  event?(frame: number, event: TrackEvent): void;
  sample?(frame: number, puppet: Puppet, withDrawList: boolean): void;
}

export function playSteps(steps: JsonValue, stage: Stage): void {
  let puppet = stage.newPuppet();
  let frame = 0;
  const reportEvents = () => {
    for (let event; (event = puppet.pollEvent());) stage.event?.(frame, event);
  };
  const operations: typeof changes = {
    ...changes,
    reset() {
      puppet = stage.newPuppet();
    },
    advance(_, step) {
      const [frames, dt, physics] = [step.get("frames").count(1), step.get("dt").number(), step.get("physics")];
      if (frame + frames > mostFrames) step.get("frames").fail("past the limit of 10,000,000 frames");
      puppet.physicsMode = physics.choose(physicsModes, physics.text("update"));
      for (let i = 0; i < frames; ++i) {
        ++frame;
        puppet.update(dt);
        reportEvents();
      }
    },
    sample: (_, step) => stage.sample?.(frame, puppet, step.get("draw").flag(true)),
  };
  for (const step of steps.items()) {
    step.blame(() => step.get("op").choose(operations)(puppet, step));
    reportEvents();
  }
}
