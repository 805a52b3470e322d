// Starts the game: checks the browser, downloads the code, joins it to the page's modules, and runs it.

import { canvasImports } from "./canvas.js";
import { canRunCode, downloadLoader, downloadModule } from "./code.js";
import { Downloads } from "./downloads.js";
import { inputImports } from "./input.js";
import { Loop } from "./loop.js";
import { Page } from "./page.js";
import { namedForProgram, Program } from "./program.js";
import { soundImports } from "./sound.js";
import { storageImports } from "./storage.js";
import { setEnvironment, systemImports } from "./system.js";

/** @param {Page} page */
async function start(page) {
  const program = new Program();
  const loop = new Loop(program, page);
  const downloads = new Downloads(program, new URL(page.root.dataset["assets"] ?? "data/", document.baseURI), {
    retry: (error) => page.askToRetry(error.message),
    canSuspend: () => loop.canSuspend,
    onWait: (fraction) => page.showWait(fraction),
    onOpening: (loaded, total) => page.progress("assets", loaded, total),
  });
  const [module, loader] = await Promise.all([downloadModule(page), downloadLoader(page), downloads.open()]);
  const imports = {
    canvas: canvasImports(program, page),
    downloads: downloads.imports(),
    input: inputImports(program, page),
    loop: loop.imports(),
    sound: soundImports(program, page),
    storage: storageImports(program),
    system: systemImports(program, page),
  };

  const emscripten = await loader({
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
  downloads.mount(emscripten.FS);
  setEnvironment(program, page.environment);
  await loop.run();
}

const page = new Page();
if (!canRunCode()) page.fail("webassembly");
else if (!page.gl) page.fail("webgl");
else start(page).catch((/** @type {unknown} */ error) => page.crash(error));
