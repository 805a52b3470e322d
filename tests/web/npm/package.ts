// The package as it was built, and the files that its tests load.

import path from "node:path";
import { pathToFileURL } from "node:url";

import type * as Package from "butai-rig";

import { buildFolder, sourceFolder } from "../support/folders.ts";

export const packageFolder = path.join(buildFolder, "npm/butai-rig");
export const foxFolder = path.join(sourceFolder, "assets/fox");
export const foxFile = path.join(foxFolder, "fox.json");
export const syntheticFolder = path.join(sourceFolder, "tests/rig/data/data/synthetic");

export const butai = (await import(pathToFileURL(path.join(packageFolder, "dist/node.js")).href)) as typeof Package;
