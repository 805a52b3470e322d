// Brings one part of the game's data from the host, and checks it.

/** @typedef {import("./manifest.js").Part} Part */

/** A connection that has been silent for so many milliseconds has failed. */
const LONGEST_SILENCE = 60_000;

/**
 * The browser's own digests are asynchronous, and need HTTPS.
 * @param {Uint8Array} bytes
 */
function adler32(bytes) {
  const modulus = 65521;
  const longestSum = 3800; // The sums then stay small integers.
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length; low %= modulus, high %= modulus) {
    for (const end = Math.min(at + longestSum, bytes.length); at < end; high += low) low += bytes[at++] ?? 0;
  }
  return high * 0x10000 + low;
}

/** @param {number} status */
export function checkStatus(status) {
  if (status === 404) throw new Error("HTTP 404. If the game has been updated, reload the page");
  if (status !== 200) throw new Error(`HTTP ${status}`);
}

/**
 * @param {Part} part
 * @param {Uint8Array} bytes
 * @param {number} received
 */
function checked(part, bytes, received) {
  if (received !== part.size) throw new Error(`${received} bytes came, in place of ${part.size}`);
  if (adler32(bytes) !== part.adler32) throw new Error("it is damaged");
  return bytes;
}

/**
 * @param {Part} part
 * @param {RequestInit} options
 * @param {AbortController} stopper
 * @param {(received: number) => void} onProgress
 */
export async function transfer(part, options, stopper, onProgress) {
  const expectMore = () => setTimeout(() => stopper.abort(new Error("the host does not answer")), LONGEST_SILENCE);
  let timer = expectMore();
  try {
    const response = await fetch(part.url, { ...options, signal: stopper.signal });
    checkStatus(response.status);
    const bytes = new Uint8Array(part.size);
    const reader = response.body?.getReader();
    let received = 0;
    for (let chunk; (chunk = (await reader?.read())?.value); received += chunk.length) {
      clearTimeout(timer);
      timer = expectMore();
      if (received + chunk.length > part.size) continue;
      bytes.set(chunk, received);
      onProgress(received + chunk.length);
    }
    return checked(part, bytes, received);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Blocks the page until the part is here.
 * @param {Part} part
 */
export function transferNow(part) {
  const request = new XMLHttpRequest();
  request.open("GET", part.url, false);
  // Such a request gives only text. This encoding has a character for each byte, and no part begins like a BOM.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  checkStatus(request.status);
  const text = request.responseText;
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = text.charCodeAt(i);
  return checked(part, bytes, bytes.length);
}
