import { RigError } from "../error.ts";

/** How many pages one draw call can use. */
export const textureUnits = 8;

const vertexShader = `#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 dark;
layout(location = 4) in float unit;
uniform vec4 camera;
out vec2 vUv;
out vec4 vColor;
out vec3 vDark;
flat out int vUnit;
void main() {
  vUv = uv;
  vColor = vec4(color.rgb * color.a, color.a);
  vDark = dark.rgb * color.a;
  vUnit = int(unit);
  gl_Position = vec4((position - camera.xy) * camera.zw, 0, 1);
}`;

const units = Array.from({ length: textureUnits }, (_, unit) => unit);

// Added light is as opaque as it is bright. On a clear canvas, colour with less alpha than that would be lost.
const fragmentShader = `#version 300 es
precision highp float;
uniform sampler2D pages[${textureUnits}];
uniform bool additive;
in vec2 vUv;
in vec4 vColor;
in vec3 vDark;
flat in int vUnit;
out vec4 result;
void main() {
  vec2 dx = dFdx(vUv), dy = dFdy(vUv);
  vec4 texel = vec4(0);
  ${units.map((unit) => `if (vUnit == ${unit}) texel = textureGrad(pages[${unit}], vUv, dx, dy);`).join(" else ")}
  vec3 rgb = texel.rgb * vColor.rgb + (texel.a - texel.rgb) * vDark;
  result = vec4(rgb, additive ? max(rgb.r, max(rgb.g, rgb.b)) : texel.a * vColor.a);
}`;

export interface Program {
  program: WebGLProgram;
  camera: WebGLUniformLocation | null;
  additive: WebGLUniformLocation | null;
}

export function createProgram(gl: WebGL2RenderingContext): Program {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertexShader],
    [gl.FRAGMENT_SHADER, fragmentShader],
  ] as const) {
    const shader = gl.createShader(type);
    if (!shader) continue;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost())
    throw new RigError("unsupported", `WebGL has refused the shaders: ${gl.getProgramInfoLog(program) ?? ""}`);
  gl.useProgram(program);
  gl.uniform1iv(gl.getUniformLocation(program, "pages"), units);
  return {
    program,
    camera: gl.getUniformLocation(program, "camera"),
    additive: gl.getUniformLocation(program, "additive"),
  };
}
