// A glowing shell that stands a few pixels off the model, with bands of light running up it.
uniform vec4 color;

vec3 displace() { return worldNormal * pixelSize * (7.0 + 2.0 * sin(time * 4.0)); }

vec4 effect(vec2 uv) {
  float rim = pow(1.0 - abs(dot(worldNormal, toEye)), 2.0);
  float band = smoothstep(0.85, 1.0, sin(worldPosition.y * 30.0 - time * 5.0));
  return tinted(vec4(color.rgb, 1.0) * min(rim + 0.5 * band, 1.0));
}
