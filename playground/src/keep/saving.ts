// The ways out: files and links.

import { byId, element } from "../dom.ts";
import { causeOf, inform, warn } from "../notice.ts";
import type { RunControls } from "../run/controls.ts";
import { pack } from "./archive.ts";
import type { Desk } from "./desk.ts";
import { toFragment } from "./link.ts";

export function offerSaving(desk: Desk, runs: RunControls): void {
  const fileName = (extension: string) => `${desk.content.name || "untitled"}.${extension}`;
  const download = (name: string, type: string, content: BlobPart) => {
    const href = URL.createObjectURL(new Blob([content], { type }));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const downloadAnswers = async (format: "svg" | "html", type: string) => {
    const [name, takeBack] = [fileName(format), warn("The answers are saved as soon as their run ends.")];
    const pages = await runs.pages();
    takeBack();
    if (pages) download(name, type, pages[format]);
    else inform("There are no answers to save.");
  };
  byId("save-spec").onclick = () => {
    const { text, files } = desk.content;
    if (files.size > 0) download(fileName("zip"), "application/zip", pack(fileName("puzzle"), text, files));
    else download(fileName("puzzle"), "application/octet-stream", text);
  };
  byId("save-svg").onclick = () => downloadAnswers("svg", "image/svg+xml");
  byId("save-html").onclick = () => downloadAnswers("html", "text/html");

  const link = byId<HTMLInputElement>("link");
  byId("share").onclick = async () => {
    try {
      link.value = new URL(await toFragment(desk.content), location.href).href;
      byId("copy").textContent = "Copy";
      byId<HTMLDialogElement>("share-dialog").showModal();
      link.select();
    } catch (error) {
      warn(`This puzzle cannot be shared, since ${causeOf(error)}. Save it as a file.`);
    }
  };
  byId("copy").onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      byId("copy").textContent = "Copied";
    } catch {
      byId("copy").textContent = "Press Ctrl+C";
    }
  };
}
