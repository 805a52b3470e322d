#!/usr/bin/env node

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import { messageOf } from "../error.ts";
import { readUrl } from "../load/urls.ts";
import { Puppet, Rig } from "../node.ts";
import { JsonValue } from "./json-value.ts";
import { playSteps } from "./scenario.ts";
import { eventLine, sampleLine } from "./trace-lines.ts";

const usage = `usage: butai-rig trace SCENARIO [--atlas FILE]
       butai-rig trace --each

Plays a scenario and prints its events and samples, one JSON object a line.

  --atlas FILE  An atlas to use in place of the scenario's
  --each        Trace each scenario that a line of the standard input names, into SCENARIO.trace`;

async function trace(file: string, otherAtlas: string | undefined, print: (line: string) => void): Promise<void> {
  const text = new TextDecoder().decode(await readUrl(path.resolve(file)));
  let scenario = new JsonValue(undefined, file);
  scenario.blame(() => (scenario = new JsonValue(JSON.parse(text), file)));
  const beside = (key: string) => path.resolve(path.dirname(file), scenario.get(key).text());
  const atlas = otherAtlas ?? (scenario.get("atlas").present ? beside("atlas") : undefined);
  const rig = await Rig.load(beside("skeleton"), { atlas, scale: scenario.get("scale").number(1) });
  let puppet: Puppet | undefined;
  try {
    playSteps(scenario.get("steps"), {
      newPuppet() {
        puppet?.dispose();
        puppet = new Puppet(rig);
        puppet.imitateSpineRuntimeEvents();
        return puppet;
      },
      event: (...event) => print(`${JSON.stringify(eventLine(...event))}\n`),
      sample: (...sample) => print(`${JSON.stringify(sampleLine(...sample))}\n`),
    });
  } finally {
    puppet?.dispose();
    rig.dispose();
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { atlas: { type: "string" }, each: { type: "boolean" }, help: { type: "boolean", short: "h" } },
  });
  const [command, ...files] = positionals;
  if (values.help || command !== "trace" || files.length !== (values.each ? 0 : 1)) {
    console[values.help ? "log" : "error"](usage);
    process.exitCode = values.help ? 0 : 2;
    return;
  }
  for (const file of files) await trace(file, values.atlas, (line) => process.stdout.write(line));
  for (const file of values.each ? (readFileSync(0, "utf8").match(/[^\r\n]+/g) ?? []) : []) {
    const lines: string[] = [];
    await trace(file, values.atlas, (line) => lines.push(line));
    writeFileSync(`${file}.trace`, lines.join(""));
  }
}

function report(error: unknown): void {
  // A reader such as `head` may leave early.
  if ((error as NodeJS.ErrnoException).code !== "EPIPE") console.error(`butai-rig: ${messageOf(error)}`);
  process.exitCode = 1;
}

process.stdout.on("error", report);
await main().catch(report);
