// Keys that work wherever the focus is.

import { redo, undo } from "@codemirror/commands";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { format } from "./editor/assistance.ts";

/** The editor needs the returned extension, or it would act on these keys first. */
export function listenForShortcuts(view: EditorView, run: () => void): Extension {
  const actionFor = ({ key, code, ctrlKey, metaKey, shiftKey, altKey, target }: KeyboardEvent) => {
    const [hasCommand, letter] = [ctrlKey || metaKey, key.toLowerCase()];
    // On a Mac, Alt makes another letter of the key, so only its place is known.
    const isF = /^[a-z]$/.test(letter) ? letter === "f" : code === "KeyF";
    if (shiftKey && altKey && !hasCommand && isF) return () => format(view);
    if (!hasCommand || altKey) return undefined;
    if (key === "Enter") return run;
    if (target instanceof Element && target.matches("input:not([type=radio]), textarea")) return undefined;
    if (letter === "y" || letter === "z") return () => (letter === "y" || shiftKey ? redo : undo)(view);
    return undefined;
  };
  const press = (event: KeyboardEvent) => {
    const act = event.defaultPrevented || document.querySelector("dialog[open]") ? undefined : actionFor(event);
    if (act) event.preventDefault();
    act?.();
    return act !== undefined;
  };
  addEventListener("keydown", press);
  return Prec.highest(EditorView.domEventHandlers({ keydown: press }));
}
