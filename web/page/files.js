// Puts the game's files on Emscripten's disk. They have their names and sizes at once, and their content when read.

/**
 * @typedef {object} StreamOperations
 * @property {(stream: unknown, destination: Int8Array, ...place: number[]) => number} read
 * @property {(...request: unknown[]) => unknown} mmap
 * @property {() => unknown} [close]
 *
 * @typedef {{ usedBytes: number, contents: Uint8Array | null, stream_ops: StreamOperations }} FileNode
 *
 * @typedef {object} FileSystem What is used of Emscripten's FS.
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string, mode: number) => FileNode} create
 * @property {new (errno: number) => Error} ErrnoError
 */

/** As Emscripten numbers it. */
const EIO = 29;
const READ_ONLY = 0o444;

/**
 * @param {import("./program.js").Program} program
 * @param {Uint8Array} packed
 * @param {number} size
 */
function inflate(program, packed, size) {
  const plain = program.call("malloc", size + 1);
  if (plain === 0) throw new RangeError("The game is out of memory");
  try {
    const isWhole = program.lend(packed, (address, length) =>
      program.call("butai_inflate", address, length, plain, size),
    );
    return isWhole ? program.bytes(plain, size).slice() : undefined;
  } finally {
    program.call("free", plain);
  }
}

/**
 * @param {FileSystem} disk
 * @param {import("./program.js").Program} program
 * @param {import("./manifest.js").Manifest["files"]} files
 * @param {import("./download-queue.js").DownloadQueue} queue
 */
export function mountFiles(disk, program, files, queue) {
  disk.create("/.butai-shipped", READ_ONLY);
  for (const [path, { part, offset, packed, size }] of files) {
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const node = disk.create(path, READ_ONLY);
    const usual = node.stream_ops;
    const fill = () => {
      if (node.contents !== null) return;
      const bytes = queue.bytesOf(part)?.subarray(offset, offset + packed);
      node.contents = (bytes && inflate(program, bytes, size)) ?? null;
      if (node.contents === null) throw new disk.ErrnoError(EIO);
    };
    node.usedBytes = size;
    node.stream_ops = {
      ...usual,
      read(stream, destination, ...place) {
        // Inflating may grow the program's memory, which empties every view of it.
        const isProgramMemory = destination.buffer === program.buffer;
        fill();
        return usual.read(stream, isProgramMemory ? new Int8Array(program.buffer) : destination, ...place);
      },
      mmap(...request) {
        fill();
        return usual.mmap(...request);
      },
      close: () => (node.contents = null),
    };
  }
}
