// Playback: the buttons, the scrubber with its events, and the events as they fire.

import { byId, make, onClick, setSlider, setText, span } from "../dom.ts";
import { framesPerSecond, type Player } from "../player.ts";
import { text } from "../text.ts";
import type { PanelContext } from "./panel.ts";

const speeds = [0.1, 0.25, 0.5, 1, 2, 4];
const mostFiredShown = 4;
/** Times this close are one moment. */
const instant = 1e-4;

function eventKeys({ setup }: Player): { name: string; time: number }[] {
  const keys = setup.tracks.flatMap(({ animation }) => (animation === undefined ? [] : setup.rig.eventKeys(animation)));
  return keys.sort((a, b) => a.time - b.time);
}

function showFiredEvents({ player, signal }: PanelContext): void {
  const fired = byId("fired", HTMLElement);
  fired.replaceChildren();
  const stop = player.lead.on("event", ({ name, intValue, floatValue, stringValue }) => {
    const values = [intValue, Number(floatValue.toPrecision(6)), stringValue && `“${stringValue}”`].filter(Boolean);
    const chip = fired.appendChild(span("", [`◆ ${name}`, ...values].join(" ")));
    chip.animate({ opacity: [1, 1, 1, 0] }, 1400).onfinish = () => chip.remove();
    if (fired.childElementCount > mostFiredShown) fired.firstElementChild?.remove();
  });
  signal.addEventListener("abort", stop);
}

function showScrubber({ player, stage, signal }: PanelContext): void {
  const slider = byId("time", HTMLInputElement);
  const clock = byId("clock", HTMLElement);
  let keys = eventKeys(player);
  const scrub = (time: number | undefined) => {
    player.paused = true;
    if (time !== undefined) player.seek(time);
  };
  slider.oninput = () => scrub(slider.valueAsNumber);
  slider.onkeydown = (event) => {
    const act = {
      " ": () => (player.paused = !player.paused),
      ArrowLeft: () => player.stepFrame(-1),
      ArrowRight: () => player.stepFrame(1),
      PageDown: () => scrub(keys.findLast(({ time }) => time < player.time - instant)?.time),
      PageUp: () => scrub(keys.find(({ time }) => time > player.time + instant)?.time),
    }[event.key];
    if (act) event.preventDefault();
    act?.();
  };

  player.onChange(() => {
    const { duration } = player.setup;
    Object.assign(slider, { max: String(duration), disabled: duration === 0 });
    keys = eventKeys(player);
    const markers = keys.map(({ name, time }) => {
      const title = text("eventAt", name, time.toFixed(2));
      const marker = make("button", { title, ariaLabel: title, tabIndex: -1, onclick: () => scrub(time) });
      marker.style.left = `${(100 * time) / (duration || 1)}%`;
      return marker;
    });
    byId("markers", HTMLElement).replaceChildren(...markers);
    stage.redraw();
  }, signal);

  const showTime = () => {
    const { time } = player;
    const frame = text("frame", Math.floor(time * framesPerSecond + 0.01));
    setSlider(slider, time);
    setText(clock, `${time.toFixed(2)} / ${text("seconds", player.setup.duration.toFixed(2))}\n${frame}`);
    // A screen reader would never stop reading a value that changes in every frame.
    const here = keys.filter((key) => Math.abs(key.time - time) < instant).map(({ name }) => name);
    slider.ariaValueText = player.paused ? [text("seconds", time.toFixed(2)), frame, ...here].join(", ") : text("play");
  };
  stage.addEventListener("frame", showTime, { signal });
}

export function showTimeline(context: PanelContext): void {
  const { player, signal } = context;
  onClick("back", () => player.stepFrame(-1));
  onClick("on", () => player.stepFrame(1));
  onClick("play", () => (player.paused = !player.paused));
  player.onChange(() => {
    const action = player.paused ? "play" : "pause";
    Object.assign(byId("play", HTMLButtonElement), { title: text(action), ariaLabel: text(action) });
    document.getElementById("play-icon")?.setAttribute("href", `#i-${action}`);
  }, signal);

  const speed = byId("speed", HTMLSelectElement);
  speed.replaceChildren(...speeds.map((each) => new Option(`${each}×`, String(each), false, each === player.speed)));
  speed.onchange = () => (player.speed = Number(speed.value));
  showScrubber(context);
  showFiredEvents(context);
}
