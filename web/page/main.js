// Starts the game: checks the browser, downloads the code, joins it to the page's modules, and runs it.

import { canvasImports } from "./canvas.js";
import { canRunCode, downloadLoader, downloadModule } from "./code.js";
import { inputImports } from "./input.js";
import { Loop } from "./loop.js";
import { Page } from "./page.js";
import { namedForProgram, Program } from "./program.js";
import { soundImports } from "./sound.js";
import { setEnvironment, systemImports } from "./system.js";

/** @param {Page} page */
async function start(page) {
  if (!canRunCode()) return page.fail("webassembly");
  if (!page.gl) return page.fail("webgl");

  const program = new Program();
  const loop = new Loop(program, page);
  const [module, loader] = await Promise.all([downloadModule(page), downloadLoader(page)]);
  const imports = {
    canvas: canvasImports(program, page),
    input: inputImports(program, page),
    loop: loop.imports(),
    sound: soundImports(program, page),
    system: systemImports(program, page),
  };

  await loader({
    noInitialRun: true,
    printErr: (/** @type {string} */ line) => page.log(line),
    /**
     * @param {WebAssembly.Imports} emscriptens
     * @param {(instance: WebAssembly.Instance, module: WebAssembly.Module) => void} receive
     */
    instantiateWasm(emscriptens, receive) {
      WebAssembly.instantiate(module, { ...emscriptens, ...namedForProgram(imports) })
        .then((instance) => {
          program.exports = instance.exports;
          receive(instance, module);
        })
        .catch((/** @type {unknown} */ error) => page.fail("start", String(error)));
    },
  });
  setEnvironment(program, page.environment);
  await loop.run();
}

const page = new Page();
start(page).catch((/** @type {unknown} */ error) => page.crash(error));
