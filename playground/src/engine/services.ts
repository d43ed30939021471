// The calls that a worker answers. Each is one call of the binding.

import * as binding from "../../generated/binding.js";
import type { Action, Edit, Guess, Setup } from "../draw/types.ts";
import { Host } from "./host.ts";
import type { Change, Completion, Drawings, Hover, Job, Pages, Report, Spec, Stroke } from "./types.ts";

export const services = {
  report: (spec: Spec): Report => ask(spec, (editor) => editor.report()),
  completions: (spec: Spec, at: number): Completion[] => ask(spec, (editor) => editor.completions(at)),
  hover: (spec: Spec, at: number): Hover | null => ask(spec, (editor) => editor.hover(at)),
  drawings: (spec: Spec, at: number): Drawings => ask(spec, (editor) => editor.drawings(at)),
  draw: (spec: Spec, at: number, stroke: Stroke): Change =>
    ask(spec, (editor) => editor.draw(at, JSON.stringify(stroke))),
  setup: (spec: Spec, at: number): Setup | null => ask(spec, (editor) => editor.setup(at)),
  obstacles: (spec: Spec, at: number): (string | null)[] => ask(spec, (editor) => editor.obstacles(at)),
  act: (spec: Spec, at: number, [name, index, ...values]: Action): Edit =>
    ask(spec, (editor) => editor.act(at, name, index, values)),
  guesses: (path: string, bytes: Uint8Array<ArrayBuffer>): Guess[] =>
    JSON.parse(binding.guesses(path, filesOf({ name: "", text: "", files: new Map([[path, bytes]]) }))),
  format: (spec: Spec): string => binding.format(spec.name, spec.text),
  meaning: (spec: Spec): string | undefined => binding.meaning(spec.name, spec.text, filesOf(spec)),
  open: (name: string, bytes: Uint8Array): string => binding.open(name, bytes),
  solve: ({ spec, seconds, paper, permit }: Job): Pages =>
    JSON.parse(binding.solve(spec.name, spec.text, filesOf(spec), JSON.stringify(paper), new Host(seconds, permit))),
};

export type Services = typeof services;

let latest: { spec: Spec; editor: binding.Editor } | undefined;

/** Checks a text only once, however many questions follow. */
function ask<T>(spec: Spec, question: (editor: binding.Editor) => string): T {
  if (latest?.spec.text !== spec.text || latest.spec.name !== spec.name || spec.files.size + latest.spec.files.size) {
    latest?.editor.free();
    latest = { spec, editor: new binding.Editor(spec.name, spec.text, filesOf(spec)) };
  }
  return JSON.parse(question(latest.editor));
}

function filesOf(spec: Spec): binding.Files {
  const files = new binding.Files();
  for (const [path, bytes] of spec.files) files.add(path, bytes);
  return files;
}
