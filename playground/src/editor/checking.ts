// Checks the text after each change, and shows the highlighting and the problems that come back.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type Extension, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Report } from "../engine/types.ts";
import { explanation } from "./problems.ts";
import { changesSpec, checker, coalesced, isSameSpec, specOf } from "./state.ts";

const setHighlights = StateEffect.define<Report["highlights"]>();

const highlights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, changes }) {
    const fresh = effects.find((effect) => effect.is(setHighlights));
    if (!fresh) return old.map(changes);
    const builder = new RangeSetBuilder<Decoration>();
    for (const [from, to, kind] of fresh.value) {
      builder.add(from, to, Decoration.mark({ class: `token-${kind.toLowerCase()}` }));
    }
    return builder.finish();
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** `onReport` hears only of the text that is in the editor now. */
export function checking(onReport: (report: Report) => void): Extension {
  const plugin = ViewPlugin.define((view) => {
    const check = coalesced(async () => {
      const [{ state }, start] = [view, performance.now()];
      const report = await checker.call("report", specOf(state));
      if (!isSameSpec(state, view.state)) return;
      const marks = report.problems.map(
        (problem): Diagnostic => ({
          from: problem.from,
          to: problem.to,
          severity: problem.severity === "note" ? "info" : problem.severity,
          message: problem.message,
          renderMessage: () => explanation(view, state, problem),
        }),
      );
      view.dispatch(setDiagnostics(view.state, marks), { effects: setHighlights.of(report.highlights) });
      onReport(report);
      performance.clearMeasures("check");
      performance.measure("check", { start });
    });
    queueMicrotask(check);
    return { update: (update) => void (changesSpec(update) && check()) };
  });
  return [highlights, plugin];
}
