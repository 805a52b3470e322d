// A static host of the plainest kind, on loopback.

import { readFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

const types: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Host extends AsyncDisposable {
  /** Ends with a slash. It is never the server's root, so that an absolute link fails. */
  url: string;
  /** The files asked for so far, named from the folder. */
  requests: string[];
  /** Answers a request in the file's place, if it returns true. */
  intercept?: (name: string, response: ServerResponse) => boolean | Promise<boolean>;
}

const closedHosts = new Set<string>();

/** Whether an address is that of a host which its test has closed. */
export const hasClosed = (url: string): boolean => closedHosts.has(URL.parse(url)?.port ?? "");

export async function serve(folder: string): Promise<Host> {
  const prefix = "/ある/sub path/";
  const answer = async (url: string, response: ServerResponse) => {
    const wanted = path.posix.normalize(decodeURIComponent(url.replace(/\?.*/, ""))).replace(/\/$/, "/index.html");
    if (!wanted.startsWith(prefix)) throw new Error("outside the folder");
    const name = wanted.slice(prefix.length);
    host.requests.push(name);
    if (await host.intercept?.(name, response)) return;
    const content = await readFile(path.join(folder, name));
    response.setHeader("content-type", types[path.extname(name)] ?? "application/octet-stream").end(content);
  };
  const server = createServer((request, response) => {
    answer(request.url ?? "", response).catch(() => response.writeHead(404).end());
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const port = String((server.address() as AddressInfo).port);
  closedHosts.delete(port);
  const host: Host = {
    url: `http://127.0.0.1:${port}${encodeURI(prefix)}`,
    requests: [],
    async [Symbol.asyncDispose]() {
      closedHosts.add(port);
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
  return host;
}
