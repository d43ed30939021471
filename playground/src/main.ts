import { redo, undo } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { byId } from "./dom.ts";
import { acceptGrids } from "./draw/grids.ts";
import { DrawPanel } from "./draw/panel.ts";
import { format } from "./editor/assistance.ts";
import { checking } from "./editor/checking.ts";
import { listProblems } from "./editor/problems.ts";
import { basics } from "./editor/setup.ts";
import { changesSpec } from "./editor/state.ts";
import { attempts, compiled } from "./engine/download.ts";
import { Desk } from "./keep/desk.ts";
import { acceptFiles } from "./keep/opening.ts";
import { offerSaving } from "./keep/saving.ts";
import { causeOf, endNotice } from "./notice.ts";
import { RunControls } from "./run/controls.ts";
import { firstPicture } from "./run/picture.ts";
import { offerPrinting } from "./run/printing.ts";
import { showStatus } from "./run/status.ts";
import { listenForShortcuts } from "./shortcuts.ts";
import { offerStarts } from "./start.ts";

const view = new EditorView({ parent: byId("editor") });
const drawing = new DrawPanel(view);
const runs = new RunControls(view, (html) => desk.illustrate(firstPicture(html)));

const extensions = [
  basics,
  listenForShortcuts(view, () => runs.run()),
  checking((report) => {
    listProblems(view, report.problems);
    runs.textChecked(report);
    void drawing.refresh();
  }),
  EditorView.updateListener.of((update) => {
    if (changesSpec(update)) {
      endNotice();
      desk.save();
      runs.textChanged();
    } else if (update.selectionSet) {
      void drawing.refresh();
    }
  }),
];

const desk: Desk = new Desk(view, extensions, (isExample) => {
  endNotice();
  runs.reset();
  if (isExample) void runs.run();
});

byId("undo").onclick = () => undo(view);
byId("redo").onclick = () => redo(view);
byId("format").onclick = () => format(view);
for (const menu of document.querySelectorAll<HTMLElement>("[popover]")) {
  menu.onclick = ({ target }) => void (target instanceof HTMLButtonElement && menu.hidePopover());
}
acceptFiles(view, desk);
acceptGrids(view, desk);
offerSaving(desk, runs);
offerPrinting(view);
offerStarts(desk);
attempts.addEventListener("failed", () =>
  showStatus({ state: "failed", words: "The solver could not be downloaded. Is the network there? Trying again…" }),
);
byId("run").addEventListener("click", () => attempts.dispatchEvent(new Event("retry")));
await desk.followAddress();

try {
  await compiled;
  await navigator.serviceWorker?.register("offline.js").catch(console.warn);
} catch (error) {
  const words = `This browser cannot run the solver (${causeOf(error)}). It needs one from 2024 or later.`;
  showStatus({ state: "failed", words });
}
