// Measures any runtime on the workloads, so that a peer's driver is timed by the very same code.

import { parseArgs } from "node:util";

import { Checksum, type Triangles } from "./checksum.ts";
import { type Actor, Director, readWorkloads, type Workload } from "./workload.ts";

/** The instances of a workload, in the setup pose. */
export interface Troupe {
  actors: Actor[];
  /** Leaves every instance's triangles in memory. */
  update(dt: number): void;
  triangles(instance: number): Triangles;
  dispose(): void;
}

/** Loads a workload's rigs, and returns what makes a troupe of them. */
export type Runtime = (workload: Workload) => Promise<() => Troupe>;

/** Of this thread alone: the engine compiles, and does some of its collecting, on others. */
function cpuMicroseconds(): number {
  const { user, system } = process.threadCpuUsage();
  return user + system;
}

/** Warms a troupe up, and returns what plays its next frame. */
function start(workload: Workload, troupe: Troupe): () => void {
  const directors = troupe.actors.map((actor, instance) => new Director(workload, instance, actor));
  let frame = 0;
  const step = () => {
    for (const director of directors) director.direct(frame);
    troupe.update(workload.dt);
    ++frame;
  };
  while (frame < workload.warmup) step();
  return step;
}

function checkedPass(workload: Workload, troupe: Troupe): object {
  const step = start(workload, troupe);
  const checksum = new Checksum();
  const instances = [...troupe.actors.keys()];
  for (let frame = 1; frame <= workload.frames; ++frame) {
    step();
    if (frame % workload.check_every === 0) for (const i of instances) checksum.add(i, troupe.triangles(i));
  }
  // A crowd's means barely move when every phase is wrong, so some instances are reported alone.
  const probed = instances.filter((i) => i < 6 || i === instances.length - 1);
  const probes = Object.fromEntries(probed.map((i) => [i, new Checksum().add(i, troupe.triangles(i)).probe()]));
  troupe.dispose();
  return { ...checksum.summary(), probes };
}

/** Microseconds for each instance and frame. */
function timedPass(workload: Workload, troupe: Troupe): number {
  const step = start(workload, troupe);
  const before = cpuMicroseconds();
  for (let frame = 0; frame < workload.frames; ++frame) step();
  const took = cpuMicroseconds() - before;
  troupe.dispose();
  return Number((took / workload.instances / workload.frames).toFixed(4));
}

/** The command line of butai-bench: WORKLOADS [NAME] [--runs N]. It prints a line of JSON for each workload. */
export async function runBenchmark(runtime: Runtime): Promise<void> {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { runs: { type: "string" } } });
  const [file, name] = positionals;
  const workloads = file ? readWorkloads(file).filter((each) => (name ?? each.name) === each.name) : [];
  if (workloads.length === 0) throw new Error("usage: WORKLOADS [NAME] [--runs N], where NAME is one of the file's");
  for (const workload of workloads) {
    const makeTroupe = await runtime(workload);
    const checksum = checkedPass(workload, makeTroupe());
    // The engine optimises only what has run for a while. The system's CPU clock ticks in milliseconds, so a run is as
    // many passes as take half a second, and one more run goes before those that count.
    const passes = Array.from({ length: 1 + Number(values.runs ?? 3) }, () => {
      const times = [];
      for (const end = cpuMicroseconds() + 500_000; cpuMicroseconds() < end;)
        times.push(timedPass(workload, makeTroupe()));
      return Number((times.reduce((sum, time) => sum + time) / times.length).toFixed(4));
    }).slice(1);
    const line = { workload: workload.name, us_per_instance_frame: Math.min(...passes), passes_us: passes, checksum };
    console.log(JSON.stringify(line));
  }
}
