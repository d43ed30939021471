// Starts from what the visitor has: an empty tray, or a grid that is pasted or dropped.

import { starters } from "virtual:examples";
import { isolateHistory } from "@codemirror/commands";
import { type Extension, Text } from "@codemirror/state";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import tray from "../../starters/tray.puzzle?raw";
import { button, byId, element } from "../dom.ts";
import { changesSpec, checker, isSameSpec, reportFailure, setFiles, specOf } from "../editor/state.ts";
import type { Desk } from "../keep/desk.ts";
import type { Guess } from "./types.ts";

const PASTED = "pasted grid.txt";

/** A grid's file, and the specs for it. */
interface Grid {
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
  guesses: Guess[];
}

export function startTray(desk: Desk): void {
  desk.create({ name: "my tray", text: tray, files: new Map() });
  turnTo("draw");
}

export function askForGrid(): void {
  byId<HTMLTextAreaElement>("paste-text").value = "";
  byId<HTMLDialogElement>("paste-dialog").showModal();
}

/** Opens a file's grid as a new puzzle, which asks the likeliest question. */
export async function openGrid(path: string, bytes: Grid["bytes"], view: EditorView, desk: Desk): Promise<void> {
  const [grid, name] = [await read(path, bytes), path.replace(/\.[^.]*$/, "")];
  const [first] = grid.guesses;
  if (!first) return desk.create({ name, text: await checker.call("open", path, bytes), files: new Map() });
  desk.create({ name, text: first.text, files: filesFor(first, grid) });
  offer(grid, first, view);
}

/** Takes a grid or an image that is pasted anywhere but into a field. */
export function acceptGrids(view: EditorView, desk: Desk): void {
  const open = (path: string, bytes: Grid["bytes"]) => openGrid(path, bytes, view, desk).catch(reportFailure);
  const field = byId<HTMLTextAreaElement>("paste-text");
  byId("paste-form").onsubmit = () => void open(PASTED, encoded(field.value));
  byId("paste-open").onclick = () => {
    byId<HTMLDialogElement>("paste-dialog").close();
    byId("open").click();
  };
  addEventListener("paste", async ({ target, clipboardData }) => {
    const [text, [file]] = [clipboardData?.getData("text/plain") ?? "", clipboardData?.files ?? []];
    const isInField = target instanceof Element && target.closest("input, textarea, .cm-editor");
    // Cells from a spreadsheet come with an image of them.
    if (!text && file?.type === "image/png") {
      byId<HTMLDialogElement>("paste-dialog").close();
      await open("pasted image.png", new Uint8Array(await file.arrayBuffer()));
    } else if (!isInField && hasRows(text)) await open(PASTED, encoded(text));
  });
}

/**
 * A grid that is pasted into the text gets a spec of its own if nothing of the visitor's is lost by
 * that. Anywhere else, that spec is only offered. A paste into a drawing must have marks to count.
 */
export const pastedGrids: Extension = ViewPlugin.define(() => ({ update: followPaste, destroy: withdraw }));

async function followPaste(update: ViewUpdate): Promise<void> {
  const { view, startState, state, transactions } = update;
  if (!changesSpec(update)) return;
  withdraw();
  let text = "";
  const paste = transactions.find((one) => one.isUserEvent("input.paste"));
  paste?.changes.iterChanges((_from, _to, _newFrom, _newTo, inserted) => {
    text += inserted.toString();
  });
  if (!hasRows(text)) return;
  try {
    const at = startState.selection.main.from;
    const grid = await read(PASTED, encoded(text));
    const { choices } = await checker.call("drawings", specOf(startState), at);
    const [first] = grid.guesses;
    const isAll = state.doc.toString().trim() === text.trim();
    const isInDrawing = !isAll && choices.some(({ from, to }) => from < at && at < to);
    if (!first?.isRead || (isInDrawing && !first.isPlain) || !isSameSpec(state, view.state)) return;
    const isStarter = [tray, ...starters.map((it) => it.text)].some((it) => startState.doc.eq(Text.of(it.split("\n"))));
    if (isAll || isStarter) take(grid, first, view);
    else offer(grid, undefined, view);
  } catch (error) {
    reportFailure(error);
  }
}

async function read(path: string, bytes: Grid["bytes"]): Promise<Grid> {
  return { path, bytes, guesses: await checker.call("guesses", path, bytes) };
}

function take(grid: Grid, guess: Guess, view: EditorView): void {
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: guess.text },
    selection: { anchor: 0 },
    effects: setFiles.of(filesFor(guess, grid)),
    annotations: isolateHistory.of("full"),
  });
  offer(grid, guess, view);
}

/** Says what a grid was taken for, and what else it may be, until the text changes. */
function offer(grid: Grid, taken: Guess | undefined, view: EditorView): void {
  const others = grid.guesses.filter((guess) => guess !== taken);
  const words = taken ? `Taken for ${taken.meaning}. Or is it` : "Start afresh with this grid as";
  const buttons = others.map((guess) => button(() => take(grid, guess, view), {}, guess.meaning));
  byId("guesses").replaceChildren(element("span", {}, words), ...buttons);
  byId("guesses").hidden = others.length === 0;
  // A board has no answer until it has pieces.
  if (taken) turnTo(taken.text.startsWith("tile") ? "draw" : "view");
}

function withdraw(): void {
  byId("guesses").hidden = true;
}

function filesFor({ needsFile }: Guess, { path, bytes }: Grid): Map<string, Grid["bytes"]> {
  return new Map(needsFile ? [[path, bytes]] : []);
}

function hasRows(text: string): boolean {
  return /\S\s*\n\s*\S|^\s*\[\s*\[/.test(text);
}

function encoded(text: string): Grid["bytes"] {
  return new TextEncoder().encode(text);
}

function turnTo(tab: "draw" | "view"): void {
  byId("welcome").hidden = true;
  byId<HTMLInputElement>(`tab-${tab}`).checked = true;
}
