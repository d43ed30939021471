// Completion, hover and formatting.

import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { isolateHistory } from "@codemirror/commands";
import { type EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { element, prose } from "../dom.ts";
import { Refusal } from "../engine/engine.ts";
import { inform } from "../notice.ts";
import { checker, isSameSpec, reportFailure, specOf } from "./state.ts";

const complete: CompletionSource = async ({ state, pos, explicit }) => {
  const completions = await checker.call("completions", specOf(state), pos).catch(reportFailure);
  const from = completions?.[0]?.from;
  if (!completions || from === undefined || (from === pos && !explicit)) return null;
  // A finished word needs no list.
  if (!explicit && completions.some(({ text }) => text === state.sliceDoc(from, pos))) return null;
  const options = completions.map(({ text, kind, meaning }, index) => ({
    label: text,
    detail: kind === "Keyword" ? undefined : kind.toLowerCase(),
    sortText: String(index).padStart(6, "0"),
    info: meaning
      ? () => element("div", { className: `meaning of-${kind.toLowerCase()}` }, ...prose(meaning))
      : undefined,
  }));
  return { from, options };
};

/** Takes the word that is selected, or else the first. Without a list, Tab leads on to the next control. */
const acceptFirst = (view: EditorView) =>
  Boolean(selectedCompletion(view.state) ?? moveCompletionSelection(true)(view)) && acceptCompletion(view);

/** Nothing is selected at first, since what has been typed may be a whole name or symbol that Enter ends. */
export const completion = [
  autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
  keymap.of([{ key: "Tab", run: acceptFirst }]),
];

export const hover = hoverTooltip(async (view, at) => {
  const found = await checker.call("hover", specOf(view.state), at).catch(reportFailure);
  if (!found) return null;
  const parts = [element("pre", {}, found.figure), element("p", {}, ...prose(found.meaning))];
  return { pos: found.from, end: found.to, create: () => ({ dom: element("div", { className: "hover" }, ...parts) }) };
});

export async function format(view: EditorView): Promise<void> {
  const { state } = view;
  try {
    const text = await checker.call("format", specOf(state));
    if (text === state.doc.toString()) return inform("The text is already tidy.");
    if (!isSameSpec(state, view.state)) return;
    view.dispatch({
      changes: { from: 0, to: state.doc.length, insert: text },
      selection: { anchor: Math.min(state.selection.main.head, text.length) },
      annotations: isolateHistory.of("full"),
    });
  } catch (error) {
    if (error instanceof Refusal) inform(`Fix this before formatting: ${error.message}`);
    else reportFailure(error);
  }
}
