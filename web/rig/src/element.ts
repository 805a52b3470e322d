// Importing this defines <butai-rig>.

import { RigElement } from "./element/rig-element.ts";

export { RigElement, type RigElementEventMap } from "./element/rig-element.ts";

declare global {
  interface HTMLElementTagNameMap {
    "butai-rig": RigElement;
  }
}

if ("customElements" in globalThis && !customElements.get("butai-rig")) customElements.define("butai-rig", RigElement);
