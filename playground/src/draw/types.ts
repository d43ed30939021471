// What the binding says of a puzzle's pieces, rules and question, and of a bare grid.

import type { Change, Point, Range } from "../engine/types.ts";

export interface Setup {
  kind: "fold" | "tile" | "spread";
  pieces: Piece[];
  builtIns: string[];
  lattices: [cells: string, isChosen: boolean][];
  offers: Offer[];
}

/** Its range is that of its drawing, or else where it is listed. */
export interface Piece extends Range {
  name: string;
  isOwn: boolean;
  copies: string;
  motion: string;
  /** The corners of each cell, if it is drawn and small. */
  cells: Point[][];
}

/** A question or a rule. Its values stand between its words. */
export interface Offer {
  words: string[];
  values: string[];
  isQuestion: boolean;
  isChosen: boolean;
}

/** The index is that of a piece, a lattice or an offer. */
export type Action = [
  name: "addPiece" | "addBuiltIn" | "removePiece" | "renamePiece" | "setUsage" | "setLattice" | "choose" | "lift",
  index: number,
  ...values: string[],
];

/** The cursor counts in the new text. */
export interface Edit extends Change {
  cursor?: number;
}

export interface Guess {
  meaning: string;
  text: string;
  needsFile: boolean;
  isPlain: boolean;
  isRead: boolean;
}
