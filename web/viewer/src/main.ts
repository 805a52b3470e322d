// Connects the page's header, the keys and drops to the viewer, and opens the fox.

import { byId, onClick } from "./dom.ts";
import { droppedFiles, foxFiles, pickedFiles } from "./files.ts";
import { followKeys, zoomStep } from "./keys.ts";
import { Stage } from "./stage.ts";
import { showTabs } from "./tabs.ts";
import { language, switchLanguage, translatePage } from "./text.ts";
import { showProblem, Viewer } from "./viewer.ts";

function showLanguage(): void {
  translatePage();
  showTabs();
  const other = language === "en" ? { lang: "ja", textContent: "日本語" } : { lang: "en", textContent: "English" };
  Object.assign(byId("language", HTMLButtonElement), other);
}

function acceptFiles(viewer: Viewer): void {
  for (const id of ["files", "folder"]) {
    const input = byId(id, HTMLInputElement);
    onClick(`open-${id}`, () => input.click());
    input.onchange = () => {
      if (input.files?.length) viewer.open(Promise.resolve(pickedFiles(input.files)));
      // Else choosing the same files again would be no change.
      input.value = "";
    };
  }
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;
  document.ondragover = (event) => {
    if (document.body.classList.toggle("dragging", hasFiles(event))) event.preventDefault();
  };
  document.ondragleave = (event) => {
    if (!event.relatedTarget) document.body.classList.remove("dragging");
  };
  document.ondrop = (event) => {
    document.body.classList.remove("dragging");
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    viewer.open(droppedFiles(event.dataTransfer));
  };
}

function start(): void {
  const stage = new Stage();
  const viewer = new Viewer(stage);
  acceptFiles(viewer);
  followKeys(stage);
  onClick("zoom-in", () => stage.viewport.zoom(zoomStep));
  onClick("zoom-out", () => stage.viewport.zoom(1 / zoomStep));
  onClick("fit", () => stage.viewport.fit());
  onClick("language", () => {
    switchLanguage();
    showLanguage();
    viewer.refresh();
  });
  onClick("open-fox", () => viewer.open(foxFiles(), true));
  viewer.open(foxFiles(), true);
}

showLanguage();
try {
  start();
} catch (error) {
  // As in a browser with no WebGL 2.
  showProblem(error);
}
