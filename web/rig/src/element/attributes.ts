// What the attributes of <butai-rig> mean. Each of these throws a RigError for a value that makes no sense.

import { RigError } from "../error.ts";
import type { Puppet } from "../puppet.ts";
import type { Rect } from "../values.ts";

function refuse(name: string, value: string, wanted: string): never {
  throw new RigError("invalidArgument", `<butai-rig ${name}="${value}">: expected ${wanted}`);
}

export function numberOf(element: Element, name: string, fallback: number): number {
  const text = element.getAttribute(name) ?? "";
  const number = text.trim() === "" ? fallback : Number(text);
  return Number.isFinite(number) && number >= 0 ? number : refuse(name, text, "a number from 0");
}

export function premultipliedOf(element: Element): boolean | undefined {
  const text = element.getAttribute("premultiplied");
  if (text === null) return undefined;
  return ["", "true", "false"].includes(text) ? text !== "false" : refuse("premultiplied", text, "true or false");
}

export function wearSkins(element: Element, puppet: Puppet): void {
  const { rig } = puppet;
  const text = element.getAttribute("skin") ?? (rig.disposed ? undefined : rig.fullestSkin) ?? "";
  // A skin's own name may hold a comma.
  const names = rig.skins.some(({ name }) => name === text) ? [text] : text.split(",").map((name) => name.trim());
  puppet.setSkins(...names.filter((name) => name !== ""));
  puppet.resetSlots();
}

/** Empty for the setup pose. */
function animationOf(element: Element, puppet: Puppet): string {
  return element.getAttribute("animation") ?? puppet.rig.defaultAnimation ?? "";
}

export function playAnimation(element: Element, puppet: Puppet): void {
  const animation = animationOf(element, puppet);
  // A fade would never get anywhere while paused.
  const mix = puppet.current() && !element.hasAttribute("paused") ? numberOf(element, "mix", 0.2) : 0;
  if (mix === 0) {
    puppet.clear(0);
    puppet.resetPose();
  }
  if (animation !== "") puppet.play(animation, { loop: !element.hasAttribute("once"), mix });
  else if (mix > 0) puppet.fadeOut(0, mix);
}

export function viewOf(element: Element, puppet: Puppet): Rect {
  const text = element.getAttribute("viewbox");
  if (text !== null) {
    const numbers = text
      .trim()
      .split(/[\s,]+/)
      .map(Number);
    const [x = 0, y = 0, width = 0, height = 0] = numbers;
    const valid = numbers.length === 4 && numbers.every(Number.isFinite) && width > 0 && height > 0;
    return valid ? { x, y, width, height } : refuse("viewbox", text, "left, bottom, width and height");
  }
  const animation = animationOf(element, puppet);
  const { x, y, width, height } = animation === "" ? puppet.setupBounds() : puppet.animationBounds(animation);
  const margin = 0.02 * Math.max(width, height);
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}
