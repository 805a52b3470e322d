import path from "node:path";

export const sourceFolder = path.resolve(import.meta.dirname, "../../..");
export const buildFolder = path.resolve(sourceFolder, process.env["BUTAI_WEB_BUILD"] ?? "build-web");
export const siteFolder = path.join(buildFolder, "site");
/** Holds this machine's own `butai`, demo and examples. */
export const nativeFolder = path.resolve(sourceFolder, process.env["BUTAI_NATIVE"] ?? "build/bin");
