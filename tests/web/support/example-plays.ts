// What a player does in each example, and what must show then. Each play begins at a desktop and ends on a phone.

import assert from "node:assert/strict";

import type { Area, Point, SteppedGame } from "./stepped.ts";

type Color = (red: number, green: number, blue: number) => boolean;
const bright: Color = (red, green) => red > 230 && green > 200;
const white: Color = (...channels) => Math.min(...channels) > 200;
const orange: Color = (red, _green, blue) => red - blue > 90;
const gold: Color = (red, green, blue) => red > 190 && green > 130 && blue < 110;
const grass: Color = (red, green, blue) => red === 0x6f && green === 0x9e && blue === 0x5c;

/** For areas that move by themselves: asserts what share of one has a colour. */
async function shows(game: SteppedGame, what: string, area: Area, color: Color, [least, most]: Point) {
  const { data } = await game.look(area);
  let count = 0;
  for (let i = 0; i < data.length; i += 4) {
    if (color(data.readUint8(i), data.readUint8(i + 1), data.readUint8(i + 2))) ++count;
  }
  const share = (4 * count) / data.length;
  assert.ok(share >= least && share <= most, `${what}: ${share} of the area has the colour`);
}

const little: Point = [0, 0.05];
const much: Point = [0.25, 1];
// Of assets/dialogue/talk.tmx.
const choices: Area = [1000, 310, 180, 110];
const secondChoice: Point = [1080, 398];

/** Plays a part with the mouse, and then on a phone with a finger. */
async function withEachPointer(game: SteppedGame, play: (point: SteppedGame["tap"], turn: number) => Promise<void>) {
  await play(game.click, 0);
  await game.moveToPhone();
  await play(game.tap, 1);
}

export const takeNoInput = ["actions", "hello", "loading", "text"];
export const sizes: Record<string, Point> = { "name-entry": [800, 560] };

export const plays: Record<string, (game: SteppedGame) => Promise<void>> = {
  async crowd(game) {
    const meadow: Area = [0, 400, 1280, 300];
    for (let i = 0; i < 3; ++i) await game.press("ArrowDown");
    await game.click([640, 360]);
    await shows(game, "three presses and a click leave no fox", meadow, grass, [1, 1]);
    await game.press("ArrowUp");
    await game.moveToPhone();
    await shows(game, "Up brings some back", meadow, grass, [0, 0.8]);
    await game.tap([640, 360]);
    await shows(game, "a tap takes them away", meadow, grass, [1, 1]);
  },

  async "cut-scene"(game) {
    await withEachPointer(game, async (point) => {
      await game.changes("Escape skips to the choice", [100, 510, 500, 80], () => game.press("Escape"));
      await game.wait(1);
      await game.changes("an answer takes the choices away", choices, () => point(secondChoice));
      await game.wait(1.5);
    });
  },

  async dialogue(game) {
    const line: Area = [100, 510, 800, 80];
    await game.wait(4);
    await game.changes("Enter brings the next line", line, () => game.press("Enter"), 2);
    await game.changes("a click answers", choices, () => game.click(secondChoice));
    await game.moveToPhone();
    await game.wait(3);
    await game.changes("a tap goes on", line, () => game.tap([900, 620]), 1);
  },

  async effects(game) {
    const brow: Area = [515, 318, 36, 22];
    await game.press("Space");
    await game.wait(1.2);
    await shows(game, "Space brings the arctic fox", brow, orange, little);
    await game.press("Enter");
    await game.wait(1.2);
    await shows(game, "Enter brings back the red one", brow, orange, much);
    await withEachPointer(game, async (point) => {
      await point([535, 350]);
      await shows(game, "it flashes", brow, white, much);
      await game.wait(0.5);
    });
    await shows(game, "the flash is over", brow, white, little);
  },

  async flipbook(game) {
    const coin: Area = [936, 320, 8, 80];
    await withEachPointer(game, async (point) => {
      await game.wait(1);
      await shows(game, "the coin spins", coin, gold, much);
      await point([940, 360]);
      await shows(game, "it is collected", coin, gold, little);
    });
  },

  async map(game) {
    await game.wait(0.1);
    await game.changes("the arrow walks", [280, 100, 200, 100], () => game.press("ArrowRight", 0.4));
    await game.wait(2);
    await withEachPointer(game, (point, turn) => {
      const x = 300 + 500 * turn;
      return game.changes("flowers are planted", [x - 32, 418, 64, 64], () => point([x, 450]));
    });
  },

  async markup(game) {
    await withEachPointer(game, async (point, turn) => {
      if (turn > 0) await game.restart();
      await game.changes("the typing is hurried", [60, 200, 720, 100], () => point([100, 120]));
    });
  },

  async menus(game) {
    const question: Area = [520, 260, 320, 200];
    const rows: Area = [48, 110, 400, 400];
    await game.changes("Enter asks", question, () => game.press("Enter"));
    await game.changes("a click answers", question, () => game.click([750, 416]));
    await game.moveToPhone();
    await game.changes("a tap chooses a tab", rows, () => game.tap([410, 72]));
    await game.changes("a finger scrolls", rows, () => game.tap([200, 500], [200, 230]));
  },

  async model(game) {
    await withEachPointer(game, async (point) => {
      await game.changes("the cub jumps", [540, 60, 200, 110], () => point([640, 450]), 0.5);
      await game.wait(2);
    });
  },

  async "model-effect"(game) {
    await game.changes("Space ends the glow", [540, 120, 200, 400], () => game.press("Space"), 0);
    await withEachPointer(game, (point) =>
      game.changes("a drag orbits", [0, 280, 450, 300], () => point([1000, 150], [1150, 150]), 0),
    );
  },

  async "name-entry"(game) {
    const line: Area = [200, 50, 400, 44];
    const enter = async (type: () => Promise<void>) => {
      await type();
      await game.press("Enter");
    };
    const { keyboard } = game.page;
    await game.wait(0.1);
    await game.changes("a name is typed", line, () => enter(() => keyboard.type("Kon")));
    await game.changes("a click changes the language", line, () => game.click([400, 248]));
    await game.moveToPhone();
    await game.tap([550, 156]);
    await game.changes("a phone's keyboard types", line, () => enter(() => keyboard.insertText("ぎつね")));
  },

  async particles(game) {
    await withEachPointer(game, async (point) => {
      await game.wait(2);
      await shows(game, "only snow", [990, 240, 20, 20], bright, [0, 0.2]);
      await point([1000, 250]);
      await game.wait(0.02);
      await shows(game, "sparks", [990, 240, 20, 20], bright, [0.5, 1]);
    });
  },

  async physics(game) {
    const crates: Area = [600, 0, 360, 300];
    await game.wait(3);
    await game.changes("the arrow walks", crates, () => game.press("ArrowRight", 0.3));
    await game.press("ArrowLeft", 0.3);
    await withEachPointer(game, async (point, turn) => {
      await game.wait(6);
      await game.changes("a crate is knocked away", crates, () => point(turn ? [850, 285] : [765, 70]), 0.5);
    });
  },

  async saves(game) {
    await game.changes("the arrow moves the ball", [700, 160, 40, 80], () => game.press("ArrowRight"));
    await withEachPointer(game, (point, turn) =>
      game.changes("the next slot is filled", [480 + 400 * turn, 600, 320, 40], () => point([680, 200])),
    );
  },

  async screen(game) {
    const gauge: Area = [96, 44, 256, 24];
    await game.changes("Enter spends energy", gauge, () => game.press("Enter"));
    await game.changes("Rest restores it", gauge, () => game.click([928, 368]));
    await game.moveToPhone();
    // The screen expands, and the gauge keeps to its top.
    await game.changes("a tap on Jump spends it", [96, -686, 256, 24], () => game.tap([928, 288]));
  },

  async sound(game) {
    const label: Area = [500, 170, 280, 60];
    await game.changes("Down lowers the volume", label, () => game.press("ArrowDown"));
    await withEachPointer(game, (point) =>
      game.changes("so does its label", [650, 180, 30, 40], () => point([640, 200])),
    );
  },

  async town(game) {
    await withEachPointer(game, async (point) => {
      await game.wait(8);
      await game.changes("the fox walks, and the view follows", [0, 500, 400, 200], () => point([100, 400]), 3);
    });
  },
};
