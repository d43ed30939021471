// Runs inside the frame of answers, and tells the page around it what only that can act on.

/** @param {import("./frames.ts").FrameNews} news */
const tell = (news) => parent.postMessage(news, "*");
const tellSize = () => tell({ height: document.body.offsetHeight, isEnlarged: !!document.querySelector(".viewer") });

addEventListener("load", () => {
  tellSize();
  new ResizeObserver(tellSize).observe(document.body);
  new MutationObserver(tellSize).observe(document.body, { childList: true });
});

addEventListener("message", ({ source, data }) => {
  if (source === parent) document.documentElement.style.setProperty("--pane-height", `${data}px`);
});

addEventListener("click", ({ target }) => {
  const run = target instanceof Element && target.closest("a") && document.querySelector(".is-target");
  if (!run) return;
  tellSize();
  tell({ scrollTo: run.getBoundingClientRect().top + scrollY });
});

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});

addEventListener("drop", (event) => {
  event.preventDefault();
  tell({ dropped: [...(event.dataTransfer?.files ?? [])] });
});

addEventListener("keydown", ({ key, code, ctrlKey, metaKey, shiftKey, altKey }) => {
  if (ctrlKey || metaKey || altKey) tell({ pressed: { key, code, ctrlKey, metaKey, shiftKey, altKey } });
});
