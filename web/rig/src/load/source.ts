import { RigError } from "../error.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** Where a rig's files come from. Paths have forward slashes. */
export interface Source {
  /** Undefined if there is no such file. */
  read(path: string): Promise<Bytes | undefined>;
  /** A server has none: only reading tells what it holds. */
  readonly listing?: {
    has(path: string): boolean;
    /** Of the files directly in a folder, or of the folders. */
    names(folder: string, ofFolders: boolean): string[];
  };
}

/** A skeleton in its source, and the atlas if one was named. */
export interface RigFiles {
  source: Source;
  skeleton: string;
  atlas: string | undefined;
}

export function noSuchFile(path: string): never {
  throw new RigError("notFound", `${path}: no such file`);
}
