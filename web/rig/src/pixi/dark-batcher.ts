// PixiJS's own batcher has one colour to a vertex. This one adds the dark colour of two-colour tint.

import * as pixi from "pixi.js";

import type { Run } from "./mesh.ts";

export const darkBatcherName = "butai-dark";
const vertexWords = 7;

// PixiJS's templates give `texel * vColor`, to which these add `(texel.a - texel.rgb) * vDark`.
const glslBit = {
  name: "butai-dark",
  vertex: { header: "in vec4 aDark;\nout vec3 vDark;", end: "vDark = aDark.rgb * aColor.a * uWorldColorAlpha.rgb;" },
  fragment: { header: "in vec3 vDark;", end: "finalColor.rgb += (outColor.a - outColor.rgb) * vDark;" },
};
const wgslBit = {
  name: "butai-dark",
  vertex: {
    header: "@in aDark: vec4<f32>;\n@out vDark: vec3<f32>;",
    end: "vDark = aDark.rgb * aColor.a * globalUniforms.uWorldColorAlpha.rgb;",
  },
  fragment: {
    header: "@in vDark: vec3<f32>;",
    end: "finalColor += vec4<f32>((outColor.a - outColor.rgb) * vDark, 0.0);",
  },
};

function createShader(maxTextures: number): pixi.Shader {
  const name = darkBatcherName;
  const glsl = [pixi.colorBitGl, pixi.generateTextureBatchBitGl(maxTextures), pixi.roundPixelsBitGl, glslBit];
  const wgsl = [pixi.colorBit, pixi.generateTextureBatchBit(maxTextures), pixi.roundPixelsBit, wgslBit];
  return new pixi.Shader({
    glProgram: pixi.compileHighShaderGlProgram({ name, bits: glsl }),
    gpuProgram: pixi.compileHighShaderGpuProgram({ name, bits: wgsl }),
    resources: { batchSamplers: pixi.getBatchSamplersUniformGroup(maxTextures) },
  });
}

function createGeometry(): pixi.Geometry {
  const { VERTEX, INDEX, COPY_DST } = pixi.BufferUsage;
  const buffer = new pixi.Buffer({ data: new Float32Array(1), usage: VERTEX | COPY_DST, shrinkToFit: false });
  const attribute = (word: number, format: pixi.VertexFormat) => ({
    buffer,
    format,
    stride: 4 * vertexWords,
    offset: 4 * word,
  });
  return new pixi.Geometry({
    attributes: {
      aPosition: attribute(0, "float32x2"),
      aUV: attribute(2, "float32x2"),
      aColor: attribute(4, "unorm8x4"),
      aTextureIdAndRound: attribute(5, "uint16x2"),
      aDark: attribute(6, "unorm8x4"),
    },
    indexBuffer: new pixi.Buffer({ data: new Uint32Array(1), usage: INDEX | COPY_DST, shrinkToFit: false }),
  });
}

export class DarkBatcher extends pixi.Batcher {
  static readonly extension = { type: [pixi.ExtensionType.Batcher], name: darkBatcherName };

  readonly name = darkBatcherName;
  readonly geometry = createGeometry();
  readonly shader = createShader(this.maxTextures);
  protected readonly vertexSize = vertexWords;

  packAttributes(run: Run, floats: Float32Array, words: Uint32Array, at: number, unit: number) {
    const { transform, positions, uvs, color, dark, roundPixels, attributeOffset, attributeSize } = run;
    const { a, b, c, d, tx, ty } = transform;
    for (let i = 2 * attributeOffset; i < 2 * (attributeOffset + attributeSize); i += 2) {
      const x = positions[i] ?? 0;
      const y = positions[i + 1] ?? 0;
      floats[at++] = a * x + c * y + tx;
      floats[at++] = b * x + d * y + ty;
      floats[at++] = uvs[i] ?? 0;
      floats[at++] = uvs[i + 1] ?? 0;
      words[at++] = color;
      words[at++] = (unit << 16) | roundPixels;
      words[at++] = dark;
    }
  }

  packQuadAttributes(): never {
    throw new TypeError("Puppets are batched as meshes, never as quads");
  }
}
