// What crosses between the page and the binding. Places are offsets in UTF-16 units.

/** A text, with the files that its `use` and `from` may read. */
export interface Spec {
  name: string;
  text: string;
  files: Files;
}

export type Files = ReadonlyMap<string, Uint8Array<ArrayBuffer>>;

export interface Range {
  from: number;
  to: number;
}

export interface Change extends Range {
  insert: string;
}

export interface Report {
  highlights: [from: number, to: number, kind: string][];
  problems: Problem[];
  /** The files that the spec names, whether or not they are there. */
  paths: string[];
}

export interface Problem extends Range {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  label: string;
  help: string | null;
  fixes: { message: string; changes: Change[] }[];
}

export interface Completion {
  from: number;
  text: string;
  kind: string;
  meaning: string | null;
}

export interface Hover extends Range {
  figure: string;
  meaning: string;
}

/** What can be painted near the cursor: the one under it, or why there is none. */
export interface Drawings {
  choices: (Range & { title: string })[];
  canvas: Canvas | null;
  refusal: string | null;
}

export interface Canvas {
  from: number;
  hasDepth: boolean;
  /** How far right and down each layer lies from the one before. */
  layerShift: number;
  /** The first brush makes a cell, and the second takes it away. */
  brushes: Brush[];
  cells: CanvasCell[];
}

export interface Brush {
  symbol: string;
  role: string;
  /** The brush that takes this one's paint away. */
  eraser: number;
}

export type Cell = [row: number, column: number, layer: number];
export type Point = [x: number, y: number];

export interface CanvasCell {
  cell: Cell;
  corners: Point[];
  /** Present if it says more than the cell's role does. */
  symbol: string | null;
  brush: number | null;
}

export type Side = "top" | "bottom" | "left" | "right" | "back";
export type Stroke = { paint: { cells: Cell[]; brush: number } } | { grow: Side } | { shrink: Side };

export interface Progress {
  fraction: number;
  atLeast: string | null;
  atMost: string | null;
}

/** The fields of an answer record that the page reads. */
export interface Answer {
  query: string;
  value: string | null;
  met: boolean | null;
  seconds: number;
  stopped_by?: "timeout" | "interrupt" | "memory" | "bug";
}

/** A run for printing. A cell's size is in millimetres. */
export interface Paper {
  cellSize: number | null;
}

export interface Pages {
  html: string;
  svg: string;
  questions: string | null;
  /** Whether every query was at least started. */
  isComplete: boolean;
}

export interface Job {
  spec: Spec;
  seconds: number;
  paper: Paper | null;
  /** An object URL, which the page revokes to say stop. */
  permit: string;
}

/** What a worker tells while it solves. */
export type News = { started: string } | { progress: Progress } | { answer: Answer } | { page: string };
