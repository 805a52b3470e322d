// Turns what was dropped or picked into files by path.

import { unzipSync } from "fflate";

import { text } from "./text.ts";

export type FileSet = Map<string, Blob>;
export type NamedFile = [path: string, content: Blob];

const mostUnzippedBytes = 2 ** 30;

export const fileName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** macOS adds __MACOSX/._hero.png beside hero.png. */
const isClutter = (path: string) => /(^|\/)(\.[^./]|__MACOSX(\/|$))/.test(path);

/** For a name that the zip does not mark as UTF-8: macOS writes UTF-8 all the same, and Japanese Windows Shift-JIS. */
function filenameDecoder(name: Uint8Array): string {
  const utf8 = new TextDecoder().decode(name);
  return utf8.includes("\ufffd") ? new TextDecoder("shift_jis").decode(name) : utf8;
}

async function unzip([path, zip]: NamedFile): Promise<NamedFile[]> {
  const bytes = new Uint8Array(await zip.arrayBuffer());
  let size = 0;
  let entries;
  try {
    entries = unzipSync(bytes, {
      filenameDecoder,
      filter: ({ originalSize }) => (size += originalSize) <= mostUnzippedBytes,
    });
  } catch (cause) {
    throw new Error(text("badZip", path, (cause as Error).message), { cause });
  }
  if (size > mostUnzippedBytes) throw new Error(text("hugeZip", path));
  return Object.entries(entries)
    .map(([name, content]): NamedFile => [`${path}/${name.replaceAll("\\", "/")}`, new Blob([content])])
    .filter(([name]) => !name.endsWith("/"));
}

/** Takes each zip as a folder of its name. */
export async function unpack(files: NamedFile[]): Promise<FileSet> {
  const given = files.filter(([path]) => !isClutter(path));
  const unpacked = await Promise.all(given.map(async (file) => (/\.zip$/i.test(file[0]) ? unzip(file) : [file])));
  return new Map(unpacked.flat().filter(([path]) => !isClutter(path)));
}

async function filesOfEntry(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (isClutter(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[][] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesOfEntry))));
  }
}

/** Call it during the event, after which the transfer is empty. */
export async function droppedFiles(transfer: DataTransfer): Promise<NamedFile[]> {
  const items = [...transfer.items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? filesOfEntry(entry) : pickedFiles(file ? [file] : []);
  });
  return (await Promise.all(items)).flat();
}

export const pickedFiles = (files: Iterable<File>): NamedFile[] =>
  [...files].map((file) => [file.webkitRelativePath || file.name, file]);

export function foxFiles(): Promise<NamedFile[]> {
  return Promise.all(
    ["fox.json", "fox.atlas", "fox.png"].map(async (name): Promise<NamedFile> => {
      const response = await fetch(`fox/${name}`);
      if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
      return [name, await response.blob()];
    }),
  );
}
