// Sheets for a class have a run of their own, which leaves the answers on show alone.

import type { EditorView } from "@codemirror/view";
import { byId, element } from "../dom.ts";
import { Engine } from "../engine/engine.ts";
import { warn } from "../notice.ts";
import { asksTheSame, limit, orderFor } from "./order.ts";
import { Run } from "./run.ts";

export function offerPrinting(view: EditorView): void {
  const engine = new Engine("printer");
  let latest: Run | undefined;
  let clicks = 0;
  const printed = new Set<string>();

  /**
   * The questions and their key come from one run, so they fit even if it was stopped. Asking again
   * for a sheet of such a run starts another.
   */
  async function print(sheet: "questions" | "html"): Promise<void> {
    const click = ++clicks;
    const cellSize = Number(byId<HTMLSelectElement>("cell-size").value) || null;
    const order = await orderFor(view.state, limit(), { cellSize });
    const serves = ({ status: { state } }: Run) => state === "done" || (state !== "failed" && !printed.has(sheet));
    if (!latest || !asksTheSame(latest.order, order) || !serves(latest)) {
      latest = new Run(order, engine, latest, () => {});
      printed.clear();
    }
    const run = latest;
    const takeBack = warn("Preparing the sheets…", { name: "Print what is ready", act: () => run.stop() });
    const page = (await run.pages)?.[sheet];
    takeBack();
    if (click !== clicks) return;
    printed.add(sheet);
    if (page) printPage(page);
    else warn(run.status.words);
  }

  byId("print-questions").onclick = () => print("questions");
  byId("print-key").onclick = () => print("html");
}

/** Opens the browser's print dialog for a page, without running its scripts. */
function printPage(html: string): void {
  const frame = element("iframe", { id: "paper", title: "Page to print", tabIndex: -1, ariaHidden: "true" });
  frame.sandbox.add("allow-modals", "allow-same-origin");
  frame.srcdoc = html;
  frame.onload = () => frame.contentWindow?.print();
  document.querySelector("#paper")?.remove();
  document.body.append(frame);
}
