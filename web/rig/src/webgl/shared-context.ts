// Browsers allow a page some 16 WebGL contexts, so all that the package does out of sight shares one.

/** A rig's edges lie within its pictures, so antialiasing would only show its seams. */
export const contextOptions: WebGLContextAttributes = { antialias: false, depth: false };

let shared: WebGL2RenderingContext | null | undefined;

/** Null if there is no WebGL 2. */
export function sharedContext(): WebGL2RenderingContext | null {
  if (!shared) {
    const canvas = "document" in globalThis ? document.createElement("canvas") : new OffscreenCanvas(1, 1);
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    shared = (canvas as OffscreenCanvas).getContext("webgl2", contextOptions);
  }
  return shared;
}

/** An image's bytes, which a 2D canvas would round by premultiplying them. Undefined if WebGL cannot read them. */
export function storedPixels(image: ImageBitmap): ImageData | undefined {
  const gl = sharedContext();
  if (!gl || gl.isContextLost() || Math.max(image.width, image.height) > gl.getParameter(gl.MAX_TEXTURE_SIZE))
    return undefined;
  const pixels = new ImageData(image.width, image.height);
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, image.width, image.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels.data);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  return pixels;
}
