// The environment, the languages and the failure to start. src/app/web/system.cpp is the other side.

/**
 * @param {import("./program.js").Program} program
 * @param {import("./page.js").Page} page
 * @returns {import("./program.js").NumberImports}
 */
export function systemImports(program, page) {
  return {
    language: (index, answer) => program.answer(answer, navigator.languages[index] ?? ""),
    cannotStart: (reason, size) => page.fail("start", program.text(reason, size)),
  };
}

/**
 * @param {import("./program.js").Program} program
 * @param {Record<string, string>} environment
 */
export function setEnvironment(program, environment) {
  for (const [name, value] of Object.entries(environment)) {
    program.lend(`${name}=${value}`, (entry, size) => program.call("butai_set_variable", entry, size));
  }
}
