// Panning and zooming, by mouse, wheel and fingers.

import { type Camera, fitCamera, type Point, type Rect } from "butai-rig";

export class Viewport {
  /** Its zoom is in CSS pixels. */
  camera: Camera = { x: 0, y: 0, zoom: 1 };
  /** Where the mouse is, or a finger last was. */
  pointer: Point | undefined;
  width = 1;
  height = 1;
  /** The camera follows the subject until the user moves it. */
  #isFitted = true;
  #subject: Rect = { x: 0, y: 0, width: 1, height: 1 };
  readonly #held = new Map<number, Point>();
  readonly #changed: () => void;

  constructor(surface: HTMLElement, changed: () => void) {
    this.#changed = changed;
    const placeOf = (event: MouseEvent) => ({ x: event.offsetX, y: event.offsetY });
    surface.onpointerdown = (event) => {
      if (event.button === 2) return;
      surface.setPointerCapture(event.pointerId);
      this.#held.set(event.pointerId, placeOf(event));
      this.#point(placeOf(event));
    };
    surface.onpointermove = (event) => {
      this.#drag(event.pointerId, placeOf(event));
      this.#point(placeOf(event));
    };
    surface.onpointerup = surface.onpointercancel = (event) => this.#held.delete(event.pointerId);
    surface.onmouseleave = () => this.#point(undefined);
    surface.ondblclick = () => this.fit();
    const zoomByWheel = (event: WheelEvent) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
      // A pinch on a touchpad comes as small steps with Ctrl.
      const steps = Math.max(Math.min(pixels * (event.ctrlKey ? 7 : 1), 200), -200);
      this.zoom(1.15 ** (-steps / 100), placeOf(event));
    };
    surface.addEventListener("wheel", zoomByWheel, { passive: false });
    // Else Chromium takes a quick drag for a fling, and the next tap on a button only stops that.
    surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    new ResizeObserver(() => {
      this.width = Math.max(surface.clientWidth, 1);
      this.height = Math.max(surface.clientHeight, 1);
      this.follow(this.#subject);
    }).observe(surface);
  }

  follow(subject: Rect): void {
    this.#subject = subject;
    if (this.#isFitted)
      this.camera = fitCamera(subject, this.width, this.height, Math.min(this.width, this.height) / 16);
    this.#changed();
  }

  fit(): void {
    this.#isFitted = true;
    this.follow(this.#subject);
  }

  pan(right: number, down: number): void {
    this.camera.x -= right / this.camera.zoom;
    this.camera.y += down / this.camera.zoom;
    this.#isFitted = false;
    this.#changed();
  }

  zoom(factor: number, about: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const [right, down] = [about.x - this.width / 2, about.y - this.height / 2];
    this.pan(-right, -down);
    this.camera.zoom = Math.min(Math.max(this.camera.zoom * factor, 1e-4), 1e3);
    this.pan(right, down);
  }

  #point(place: Point | undefined): void {
    this.pointer = place;
    this.#changed();
  }

  #drag(id: number, to: Point): void {
    const from = this.#held.get(id);
    if (!from || (from.x === to.x && from.y === to.y)) return;
    this.#held.set(id, to);
    this.pan((to.x - from.x) / this.#held.size, (to.y - from.y) / this.#held.size);
    const other = [...this.#held.values()].find((place) => place !== to);
    if (!other) return;
    const reach = (place: Point) => Math.max(Math.hypot(place.x - other.x, place.y - other.y), 1);
    this.zoom(reach(to) / reach(from), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }
}
