// Starts an example in a frame when its button is clicked. Until then nothing of it is downloaded.

for (const start of document.querySelectorAll("a.player-start")) {
  if (!(start instanceof HTMLAnchorElement)) continue;
  start.addEventListener("click", (event) => {
    event.preventDefault();
    const frame = document.createElement("iframe");
    Object.assign(frame, { src: start.href, title: start.title, allow: "fullscreen; gamepad; autoplay" });
    frame.addEventListener("load", () => frame.focus());
    start.closest(".player-screen")?.replaceChildren(frame);
  });
}
