export type ErrorCode =
  /** A file, or something that a file refers to, does not exist. */
  | "notFound"
  | "readFailed"
  /** A file is damaged, or of another format. */
  | "malformed"
  | "unsupported"
  | "limitExceeded"
  /** The rig has no animation, skin, bone, slot or constraint of that name or index. */
  | "unknownName"
  | "invalidArgument"
  /** The object has been disposed of. */
  | "disposed"
  | "internal";

/** What the package throws. The message names the file, the place in it and the cause. */
export class RigError extends Error {
  override readonly name = "RigError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** @internal */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
