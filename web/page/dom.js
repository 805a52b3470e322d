// What several modules need of the document.

/**
 * An element of index.html.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function element(selector, type) {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`index.html lacks ${selector}`);
}

/**
 * An address for an image in the program's memory.
 * @param {import("./program.js").Program} program
 * @param {number} pixels
 * @param {number} width
 * @param {number} height
 */
export function imageUrl(program, pixels, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const image = new ImageData(width, height);
  image.data.set(program.bytes(pixels, image.data.length));
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}
