// A game's stores, in the browser's localStorage: the only storage that can tell a commit at once whether it worked.
// src/app/web/page_storage.cpp is the other side.

/** As `Outcome` there. */
const [DONE, MISSING, FULL, REFUSED] = [0, 1, 2, 3];

/** @param {unknown} error */
const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

/**
 * Even naming localStorage throws where the browser refuses it.
 * @param {() => unknown} action
 */
function outcomeOf(action) {
  try {
    return action() === MISSING ? MISSING : DONE;
  } catch (error) {
    return isFull(error) ? FULL : REFUSED;
  }
}

/**
 * @param {string} key
 * @param {string} newKey
 */
function rename(key, newKey) {
  const text = localStorage.getItem(key);
  if (text === null) return MISSING;
  try {
    localStorage.setItem(newKey, text);
    localStorage.removeItem(key);
  } catch (error) {
    if (!isFull(error)) throw error;
    // A player must be able to delete a save, which renames it, when there is no room for a second copy.
    localStorage.removeItem(key);
    try {
      localStorage.setItem(newKey, text);
    } catch (again) {
      localStorage.setItem(key, text);
      throw again;
    }
  }
  return DONE;
}

/**
 * @param {import("./program.js").Program} program
 * @returns {import("./program.js").NumberImports}
 */
export function storageImports(program) {
  /** @type {(address: number, size: number) => string} */
  const text = (address, size) => program.text(address, size);
  return {
    read: (key, size, answer) =>
      outcomeOf(() => {
        const content = localStorage.getItem(text(key, size));
        if (content === null) return MISSING;
        program.answer(answer, content);
        return DONE;
      }),
    list: (answer) =>
      outcomeOf(() =>
        program.answer(
          answer,
          Object.keys(localStorage)
            .filter((key) => !key.includes("\n"))
            .join("\n"),
        ),
      ),
    write: (key, size, content, length) =>
      outcomeOf(() => localStorage.setItem(text(key, size), text(content, length))),
    rename: (key, size, newKey, newSize) => outcomeOf(() => rename(text(key, size), text(newKey, newSize))),
    remove: (key, size) => outcomeOf(() => localStorage.removeItem(text(key, size))),
    pageFolder: (answer) => program.answer(answer, location.pathname.replace(/[^/]*$/, "")),
  };
}
