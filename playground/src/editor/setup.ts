import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { pastedGrids } from "../draw/grids.ts";
import { completion, hover } from "./assistance.ts";

export const basics: Extension = [
  lineNumbers(),
  highlightSpecialChars(),
  history(),
  completion,
  hover,
  pastedGrids,
  keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
  EditorView.contentAttributes.of({ "aria-label": "Puzzle text" }),
];
