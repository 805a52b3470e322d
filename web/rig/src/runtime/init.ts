import { messageOf, RigError } from "../error.ts";
import { fileImports } from "../load/file-imports.ts";
import { readUrl } from "../load/urls.ts";
import type { CApi } from "./c-api.ts";
import { attach, c, hasStarted, ints, renewViews } from "./calls.ts";

export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/** The C library asks for these. The runtime has no environment and no files, and writes only as it aborts. */
function systemImports(): WebAssembly.ModuleImports {
  const notSupported = () => 52;
  return {
    environ_sizes_get(count: number, size: number) {
      ints[count >> 2] = ints[size >> 2] = 0;
      return 0;
    },
    environ_get: () => 0,
    clock_time_get: notSupported,
    fd_close: notSupported,
    fd_seek: notSupported,
    fd_write: notSupported,
  };
}

async function start(wasm: WasmSource): Promise<void> {
  const isUrl = typeof wasm === "string" || wasm instanceof URL;
  const code = isUrl ? await readUrl(wasm) : wasm;
  // As BUTAI_FROM_PAGE names them.
  const files = Object.entries(fileImports).map(
    ([name, call]) => [`files.${name}`, { emscripten_get_now: call }] as const,
  );
  try {
    const module =
      ArrayBuffer.isView(code) || code instanceof ArrayBuffer ? await WebAssembly.compile(code as BufferSource) : code;
    const instance = await WebAssembly.instantiate(module, {
      env: { emscripten_notify_memory_growth: renewViews },
      ...Object.fromEntries(files),
      wasi_snapshot_preview1: systemImports(),
    });
    attach(instance.exports as unknown as CApi);
  } catch (cause) {
    const name = isUrl ? String(wasm) : "butai-rig.wasm";
    throw new RigError("unsupported", `${name}: cannot be started: ${messageOf(cause)}`, { cause });
  }
}

let starting: Promise<void> | undefined;

/**
 * Starts the runtime. Loaders do that themselves, so call it only to start early, or first of all to say where
 * butai-rig.wasm is, if it is not beside the package's scripts.
 */
export function init(wasm?: WasmSource): Promise<void> {
  starting ??= start(wasm ?? new URL("./butai-rig.wasm", import.meta.url)).catch((error: unknown) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

/** For finding leaks: how many rigs, puppets, crowds and snapshots there are, and the bytes that the runtime uses. */
export function memoryUsage(): { objects: number; bytes: number } {
  return hasStarted() ? { objects: c.butai_object_count(), bytes: c.heap_in_use() } : { objects: 0, bytes: 0 };
}
