import { invertedEffects } from "@codemirror/commands";
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import { Crash, Engine } from "../engine/engine.ts";
import type { Files, Spec } from "../engine/types.ts";
import { causeOf, warn } from "../notice.ts";

/** What is said in diagnostics and pages about a file's name. A draft's own title is not a path. */
const FILE_NAME = "playground.puzzle";
const PATIENCE_SECONDS = 20;

/** Answers the editor's questions. Solving has another worker, so these never wait for it. */
export const checker = new Engine("checker", PATIENCE_SECONDS);

export const setFiles = StateEffect.define<Files>();

/** A change of the files is undone like one of the text. */
export const files = StateField.define<Files>({
  create: () => new Map(),
  update: (old, { effects }) => effects.findLast((effect) => effect.is(setFiles))?.value ?? old,
  provide: (field) =>
    invertedEffects.of(({ effects, startState }) =>
      effects.some((effect) => effect.is(setFiles)) ? [setFiles.of(startState.field(field))] : [],
    ),
});

export function specOf(state: EditorState): Spec {
  return { name: FILE_NAME, text: state.doc.toString(), files: state.field(files) };
}

export function isSameSpec(one: EditorState, other: EditorState): boolean {
  return one.doc === other.doc && one.field(files) === other.field(files);
}

export function changesSpec(update: ViewUpdate): boolean {
  return !isSameSpec(update.startState, update.state);
}

export function reportFailure(error: unknown): null {
  const cause = causeOf(error);
  warn(error instanceof Crash ? `The checker was restarted, because ${cause}. Your text is kept.` : cause);
  return null;
}

/** Runs `work` when asked, but never twice at once: requests in the meantime make one more run. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let [isBusy, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    while (isWanted) {
      isWanted = false;
      await work().catch(reportFailure);
    }
    isBusy = false;
  };
}
