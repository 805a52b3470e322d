// The AudioContext, which runs while the game has sound, the browser allows it and the page can be seen.

/** Browsers differ in which of these let a page play. */
const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend", "click"];
/** In milliseconds: how long a context may take to start, and the fade before it is suspended. */
const STARTING_TIME = 500;
const FADING_TIME = 40;

/** Undefined in browsers that do not tell. */
const hasHadGesture = () => /** @type {Partial<Navigator>} */ (navigator).userActivation?.hasBeenActive;

export class Speakers {
  /** @type {GainNode | undefined} */
  #output;
  #sampleRate;
  #isWanted = false;
  #isResuming = false;
  #dueBy = 0;

  /**
   * @param {number} sampleRate The browser converts it to the device's.
   * @param {AbortSignal} signal Closes the context.
   */
  constructor(sampleRate, signal) {
    this.#sampleRate = sampleRate;
    for (const type of GESTURES) addEventListener(type, () => this.#onGesture(), { capture: true, signal });
    document.addEventListener("visibilitychange", () => this.#follow(), { signal });
    signal.addEventListener("abort", () => void this.#context?.close());
  }

  /** What to connect to, while it plays. */
  get output() {
    return this.#context?.state === "running" ? this.#output : undefined;
  }

  get #context() {
    return /** @type {AudioContext | undefined} */ (this.#output?.context);
  }

  get #shouldRun() {
    return this.#isWanted && !document.hidden;
  }

  /** @param {boolean} isWanted */
  setWanted(isWanted) {
    this.#isWanted = isWanted;
    // A browser that needs no gesture starts a new context by itself.
    if (isWanted) this.#create();
    this.#follow();
  }

  /** Whether sound is heard, or is about to be. */
  plays() {
    if (this.output) return true;
    // A gamepad's button counts as a gesture, and has no event.
    if (!this.#isResuming && this.#shouldRun && hasHadGesture()) this.#resume();
    return performance.now() < this.#dueBy;
  }

  #create() {
    if (this.#output) return;
    const context = new AudioContext({ sampleRate: this.#sampleRate });
    this.#output = new GainNode(context);
    this.#output.connect(context.destination);
    this.#dueBy = performance.now() + STARTING_TIME;
    context.addEventListener("statechange", () => {
      if (context.state !== "closed") this.#follow();
    });
  }

  /** Safari starts a context only during a gesture, so that is done even before the game has a sound. */
  #onGesture() {
    if (hasHadGesture() === false || (this.#output && !this.#isWanted)) return;
    this.#create();
    this.#resume();
  }

  #resume() {
    const context = this.#context;
    if (!context || this.output) return;
    // With no device the promise is never kept, and voices are not to wait for it at every key.
    if (!this.#isResuming) this.#dueBy = performance.now() + STARTING_TIME;
    this.#isResuming = true;
    context.resume().then(
      () => (this.#isResuming = false),
      () => undefined, // The next gesture tries again.
    );
  }

  #follow() {
    const context = this.#context;
    if (!context) return;
    this.#output?.gain.setTargetAtTime(this.#shouldRun ? 1 : 0, context.currentTime, FADING_TIME / 8000);
    if (this.#shouldRun) {
      // One that has run may run again.
      if (context.currentTime > 0 || hasHadGesture()) this.#resume();
      return;
    }
    setTimeout(() => {
      if (!this.#shouldRun && this.output) void context.suspend();
    }, FADING_TIME);
  }
}
