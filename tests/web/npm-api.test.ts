// The package's puppets, in Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import v8 from "node:v8";
import vm from "node:vm";

import type { Puppet as PuppetType } from "butai-rig";

import { butai, foxFile } from "./npm/package.ts";

const { Crowd, memoryUsage, Puppet, Rig, Snapshot } = butai;
const fox = await Rig.load(foxFile);
const positionsOf = (puppet: PuppetType) => puppet.drawList().positions.slice();
const near = (actual: number, expected: number) => assert.ok(Math.abs(actual - expected) < 1e-3, `${actual}`);

function running(time = 0): PuppetType {
  const puppet = new Puppet(fox);
  puppet.setSkins("red");
  puppet.play("run", { loop: true, time });
  puppet.update(0);
  return puppet;
}

test("options reach the entry, which is harmless once it is gone", () => {
  using puppet = new Puppet(fox);
  const options = { loop: true, reverse: true, additive: true, alpha: 0.5, timeScale: 2, delay: 0.25 };
  const entry = puppet.play("idle", { ...options, track: 3, mix: 0.75, time: 1.5, start: 1, end: 3 });
  const expected = { ...options, track: 3, mixDuration: 0.75, trackTime: 1.5, loopStart: 1, loopEnd: 3 };
  for (const [name, value] of Object.entries(expected)) assert.equal(Reflect.get(entry, name), value, name);
  assert.equal(puppet.current(3), entry);
  assert.equal(puppet.queue("walk", { track: 3 }), entry.next);
  entry.mixCurve = "easeIn";
  entry.animation = "jump";
  assert.deepEqual([entry.mixCurve, entry.animation], ["easeIn", "jump"]);
  puppet.clear();
  puppet.update(0);
  entry.alpha = 1;
  assert.deepEqual([entry.alive, entry.alpha, entry.animation, puppet.tracks], [false, 0, "", []]);
});

test("listeners get events in order, with the entry that play returned", () => {
  using puppet = new Puppet(fox);
  const heard: string[] = [];
  for (const type of ["start", "complete", "end"] as const)
    puppet.on(type, (e) => heard.push(`${type} ${e.animation}`));
  const stop = puppet.on("event", (event) => heard.push(`${event.name} ${event.time} ${event.audio}`));
  let entry = puppet.play("run");
  puppet.update(0.3);
  stop();
  puppet.queue("walk");
  for (let i = 0; i < 4; ++i) puppet.update(0.15);
  const steps = ["footstep 0 footstep.wav", "footstep 0.25 footstep.wav"];
  assert.deepEqual(heard, ["start run", ...steps, "complete run", "start walk", "end run"]);

  let same = 0;
  entry = puppet.current() ?? entry;
  puppet.on("interrupt", (event) => (same += Number(event.entry === entry)));
  for (let i = 0; i < 300; ++i) {
    const next = puppet.play("idle");
    puppet.update(0.01);
    entry = next;
  }
  assert.equal(same, 300);
});

test("a listener may throw, or dispose of its puppet, and the rest of the crowd is still told", () => {
  using crowd = new Crowd();
  const puppets = [0, 1, 2].map(() => new Puppet(fox));
  const heard: number[] = [];
  puppets.forEach((puppet, i) => {
    puppet.play("run");
    puppet.on("event", () => {
      heard.push(i);
      if (i === 0) puppet.dispose();
      if (i === 1 && heard.length === 2) throw new Error("mine");
    });
  });
  assert.throws(() => crowd.update(puppets, 0.3), /^Error: mine$/);
  assert.deepEqual(heard, [0, 1, 1, 2, 2]);
  crowd.update(puppets, 0.1);
  for (const puppet of puppets) puppet.dispose();
});

test("a crowd gives each puppet the bits of its own update", () => {
  using crowd = new Crowd();
  const times = [0, 0.1, 0.2, 0.3, 0.4, 0.5];
  const [together, alone] = [times.map((time) => running(time)), times.map((time) => running(time))];
  for (let frame = 0; frame < 10; ++frame) {
    crowd.update(together, 1 / 60);
    for (const puppet of alone) puppet.update(1 / 60);
  }
  assert.deepEqual(together.map(positionsOf), alone.map(positionsOf));
  for (const puppet of [...together, ...alone]) puppet.dispose();
});

test("misuse throws the runtime's message and changes nothing", () => {
  const puppet = running();
  assert.throws(() => puppet.play("rnu"), {
    name: "RigError",
    code: "unknownName",
    message: /fox\.json.*"rnu".*"run"/,
  });
  for (const index of [-1, 1.5, 999]) assert.throws(() => puppet.bone(index), { code: "unknownName" });
  assert.throws(() => puppet.update(NaN), { code: "invalidArgument" });
  assert.throws(() => puppet.play("run", { track: -1 }), { code: "invalidArgument", message: /track/ });
  assert.throws(() => (puppet.position = { x: 5, y: Infinity }), { code: "invalidArgument" });
  assert.throws(() => puppet.on("completed" as "complete", () => 0), /"completed" is none of start/);
  assert.deepEqual([puppet.position, puppet.current()?.animation], [{ x: 0, y: 0 }, "run"]);
  puppet.dispose();
  puppet.dispose();
  assert.throws(() => puppet.update(0), { code: "disposed" });
});

test("bones, slots, bounds and hit tests follow the placement", () => {
  using puppet = running();
  const before = puppet.bounds();
  puppet.teleport({ x: 1000, y: 0 });
  puppet.update(0);
  near(puppet.bounds().x, before.x + 1000);
  const head = puppet.bone("head");
  assert.equal(puppet.hitTriangles({ x: 0, y: 0 }), undefined);
  assert.ok(puppet.hitTriangles(head.world));
  assert.equal(puppet.hitBoundingBox(puppet.bone("torso").world), puppet.slot("hitbox"));
  assert.equal(puppet.hitBoundingBox({ x: 0, y: 100 }, { x: 2000, y: 100 })?.name, "hitbox");
  assert.equal(puppet.slot("hitbox").vertices().length, 16);
  assert.ok((puppet.slot("spark").point("spark")?.x ?? 0) > 900);

  head.pin({ x: 900, y: 500 });
  puppet.bone("root").setOverride({ scale: { x: 2, y: 2 } });
  puppet.update(0);
  near(head.world.y, 500);
  near(puppet.bone("root").world.a, 2);

  const slot = puppet.slot("head");
  const part = () => puppet.drawList().parts.find((each) => each.slot === slot.index);
  slot.tint = { r: 1, g: 0, b: 1, a: 1 };
  const first = 4 * (part()?.firstVertex ?? 0);
  assert.deepEqual([...puppet.drawList().colors.subarray(first, first + 4)], [255, 0, 255, 255]);
  assert.equal(part()?.attachment, slot.attachment?.name);
  slot.setAttachment(null);
  assert.deepEqual([part(), slot.attachment], [undefined, undefined]);
});

test("a draw list's views are kept in a steady frame, and renewed when the memory grows", async () => {
  using puppet = running();
  const list = puppet.drawList();
  const { positions, revision } = list;
  puppet.update(0.001);
  assert.equal(puppet.drawList().positions, positions);
  assert.equal(list.revision, revision);
  const copy = positions.slice();
  await butai.findSkeletons({ large: new Uint8Array(positions.buffer.byteLength) });
  assert.equal(positions.length, 0);
  assert.deepEqual(list.positions, copy);
});

test("a snapshot brings back a puppet in mid-fade, with its entries", async () => {
  using portable = await Rig.load(foxFile, { portable: true });
  assert.deepEqual([portable.portable, fox.portable], [true, false]);
  using puppet = new Puppet(portable);
  puppet.play("run", { loop: true });
  puppet.update(0.2);
  const jump = puppet.play("jump", { mix: 0.3 });
  puppet.update(0.1);
  using saved = puppet.snapshot();
  const playOn = (played: PuppetType) => {
    played.restore(saved);
    assert.equal(played.current()?.animation, "jump");
    played.play("idle", { mix: 0.1 });
    for (let frame = 0; frame < 30; ++frame) played.update(1 / 60);
    return positionsOf(played);
  };
  const first = playOn(puppet);
  using other = new Puppet(portable);
  assert.deepEqual([playOn(puppet), playOn(other)], [first, first]);
  assert.equal(jump.alive, false);
  puppet.restore(saved);
  assert.equal(puppet.current(), jump);
  using stranger = new Puppet(fox);
  using empty = new Snapshot();
  for (const wrong of [saved, empty]) assert.throws(() => stranger.restore(wrong), { code: "invalidArgument" });
});

async function makeEverything(): Promise<Disposable[]> {
  const rig = await Rig.load(foxFile);
  const [crowd, puppets] = [new Crowd(), Array.from({ length: 20 }, () => new Puppet(rig))];
  for (const puppet of puppets) puppet.on("event", () => puppet.play("jump"));
  for (const puppet of puppets) puppet.play("run");
  crowd.update(puppets, 0.3);
  await assert.rejects(Rig.fromBytes('{"bones": [{"name": "a", "parent": "b"}]}', ""));
  return [rig, crowd, ...puppets, ...puppets.map((puppet) => puppet.snapshot())];
}

test("memory is freed by disposing, and else by the garbage collector", async () => {
  const disposeOf = (all: Disposable[]) => all.forEach((each) => each[Symbol.dispose]());
  for (let round = 0; round < 2; ++round) disposeOf(await makeEverything());
  const before = memoryUsage();
  // The allocator's own overhead depends on where blocks fall.
  const isBack = () => memoryUsage().objects === before.objects && memoryUsage().bytes < before.bytes + 2048;
  for (let round = 0; round < 10; ++round) disposeOf(await makeEverything());
  assert.ok(isBack(), JSON.stringify([before, memoryUsage()]));

  await makeEverything();
  assert.ok(memoryUsage().bytes > before.bytes + 500_000);
  v8.setFlagsFromString("--expose-gc");
  const collect = vm.runInNewContext("gc") as () => void;
  for (let round = 0; round < 200 && !isBack(); ++round) {
    collect();
    await setTimeout(10);
  }
  assert.ok(isBack(), JSON.stringify([before, memoryUsage()]));
});

test("puppets outlive their rig, which makes no more", async () => {
  const rig = await Rig.load(foxFile);
  using puppet = new Puppet(rig);
  rig.dispose();
  puppet.play("walk");
  puppet.update(0.1);
  assert.ok(puppet.drawList().parts.length > 10);
  assert.throws(() => new Puppet(rig), { code: "disposed", message: /fox\.json/ });
});
