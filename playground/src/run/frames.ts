// The library's pages are shown in sandboxes, where they can reach nothing of this page's.

import { byId, element } from "../dom.ts";
import script from "./framed.js?raw";

export type FrameNews =
  { height: number; isEnlarged: boolean } | { scrollTo: number } | { dropped: File[] } | { pressed: KeyboardEventInit };

/** A picture need not shrink below this, however low its pane is. */
const LEAST_PANE_HEIGHT = 240;

/** The spec stands beside the answers already, and the frame is as tall as what it holds. */
const fitting = () => `<style>
  html { overflow: hidden; --pane-height: ${paneHeight()}px; }
  body { padding: 0 16px; }
  section { display: block; padding: 16px 0; }
  h2 { margin-bottom: 8px; font-size: 18px; }
  nav, .spec { display: none; }
</style>
<script type="module">${script}</script>`;

const holder = byId("pages");
const frames = () => [...holder.querySelectorAll("iframe")];
let shown = "";

/** A new frame loads unseen and then takes the old one's place, so that nothing flickers. */
export function showPage(html: string): void {
  if (html === shown) {
    frames().at(-1)?.classList.remove("stale");
    return;
  }
  shown = html;
  const frame = element("iframe", { title: "Answers", className: "loading" });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = html.replace("</head>", () => `${fitting()}</head>`);
  holder.querySelector(".loading")?.remove();
  holder.append(frame);
}

/** Fades answers that belong to an earlier text, until a newer frame takes their place. */
export function fadePage(): void {
  for (const frame of frames()) frame.classList.add("stale");
}

export function clearPage(): void {
  shown = "";
  holder.style.removeProperty("--kept-height");
  holder.replaceChildren();
}

/** On a narrow screen the whole page scrolls, and is the pane. */
function pane(): HTMLElement {
  return getComputedStyle(holder).overflowY === "auto" ? holder : document.documentElement;
}

function paneHeight(): number {
  return Math.max(pane().clientHeight, LEAST_PANE_HEIGHT);
}

new ResizeObserver(() => {
  for (const frame of frames()) frame.contentWindow?.postMessage(paneHeight(), "*");
}).observe(holder);

addEventListener("message", ({ source, data: news }: MessageEvent<FrameNews>) => {
  const frame = frames().find(({ contentWindow }) => contentWindow === source);
  if (!frame) return;
  if ("height" in news) resize(frame, news.height, news.isEnlarged);
  else if ("scrollTo" in news) {
    const top = pane() === holder ? 0 : frame.getBoundingClientRect().top + scrollY;
    pane().scrollTo({ top: top + news.scrollTo - 12 });
  } else if ("pressed" in news) dispatchEvent(new KeyboardEvent("keydown", news.pressed));
  else {
    const dataTransfer = new DataTransfer();
    for (const file of news.dropped) dataTransfer.items.add(file);
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }
});

/** A frame with an enlarged picture covers the window, and newer answers wait until it is closed. */
function resize(frame: HTMLIFrameElement, height: number, isEnlarged: boolean): void {
  // The pane stays scrolled as it is while the frame is out of it.
  if (isEnlarged !== frame.classList.contains("enlarged")) {
    holder.style.setProperty("--kept-height", isEnlarged ? frame.style.height : "0");
    frame.classList.toggle("enlarged", isEnlarged);
  }
  if (!isEnlarged) frame.style.height = `${height + 1}px`;
  const newest = holder.querySelector<HTMLIFrameElement>(".loading");
  if (newest?.style.height && !holder.querySelector(".enlarged")) {
    newest.classList.remove("loading");
    newest.previousElementSibling?.remove();
  }
}
