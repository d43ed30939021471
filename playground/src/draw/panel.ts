// Shows the drawing and the puzzle under the editor's cursor. A stroke or a choice only edits the
// text; the new text is then shown.

import { isolateHistory } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import { button, byId, element, prose, replaceButtons, sentence, svgElement } from "../dom.ts";
import { checker, coalesced, isSameSpec, reportFailure, specOf } from "../editor/state.ts";
import { Refusal } from "../engine/engine.ts";
import type { Canvas, Drawings, Range, Side, Spec, Stroke } from "../engine/types.ts";
import { inform } from "../notice.ts";
import { PieceControls } from "./pieces.ts";
import { Questions } from "./questions.ts";
import { paintClass, Surface, thumbnail } from "./surface.ts";
import type { Action, Edit, Piece, Setup } from "./types.ts";

const MOST_CHOICES = 200;
/** The row of drawings fades out over its last pixels. */
const FADE_PX = 28;

export class DrawPanel {
  readonly #view: EditorView;
  readonly #surface = new Surface((cells, brush) => this.#draw({ paint: { cells, brush } }));
  readonly #piece = new PieceControls((...action) => void this.#act(action).then(tell));
  readonly #questions = new Questions(
    (...action) => this.#act(action),
    () => checker.call("obstacles", specOf(this.#view.state), this.#view.state.selection.main.head),
  );
  #canvas: Canvas | null = null;
  #title: string | undefined;
  #shown = "";
  #layer = 1;
  #edits: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  /** The cursor of the edits that wait, even if the visitor has moved the editor's since. */
  #cursor = 0;
  #pressed: HTMLElement | undefined;

  constructor(view: EditorView) {
    this.#view = view;
    for (const control of document.querySelectorAll<HTMLElement>("[data-grow], [data-shrink]")) {
      const { grow, shrink } = control.dataset;
      control.onclick = () => this.#draw(grow ? { grow: grow as Side } : { shrink: shrink as Side });
    }
    const [builtIns, lattice] = [byId<HTMLSelectElement>("built-ins"), byId<HTMLSelectElement>("lattice")];
    byId("to-answer").onclick = () => byId("answers").scrollIntoView({ behavior: "smooth" });
    byId("add-piece").onclick = () => this.#act(["addPiece", 0]).then(tell);
    builtIns.onchange = () => this.#act(["addBuiltIn", 0, builtIns.value]).then(tell);
    lattice.onchange = () => this.#act(["setLattice", lattice.selectedIndex]).then(tell);
  }

  /** Follows a change of the text or the cursor. */
  readonly refresh = coalesced(async () => {
    const { state } = this.#view;
    const [spec, at] = [specOf(state), state.selection.main.head];
    const [drawings, setup] = await Promise.all([checker.call("drawings", spec, at), checker.call("setup", spec, at)]);
    const piece = setup?.pieces.findIndex(({ from, to }) => from <= at && at <= to) ?? -1;
    const shown = JSON.stringify([drawings, setup, piece]);
    if (shown === this.#shown || this.#waiting > 0 || !isSameSpec(state, this.#view.state)) return;
    this.#shown = shown;
    this.#show(drawings, setup, piece);
    this.#pressed?.click();
    this.#pressed = undefined;
  });

  async #draw(stroke: Stroke): Promise<void> {
    tell(await this.#edit((spec, at) => checker.call("draw", spec, at, stroke)));
    if ("grow" in stroke && stroke.grow === "back") this.#layer = Number.POSITIVE_INFINITY;
  }

  /** A stroke on the old drawing would be made on the new one, so none is taken until that is shown. */
  #act(action: Action): Promise<string | undefined> {
    byId("surface").ariaBusy = "true";
    return this.#edit((spec, at) => checker.call("act", spec, at, action));
  }

  /** Edits wait for each other, since each is made on the text that the last one left. Gives the refusal. */
  #edit(make: (spec: Spec, at: number) => Promise<Edit>): Promise<string | undefined> {
    if (this.#waiting++ === 0) this.#cursor = this.#view.state.selection.main.head;
    const done = this.#edits.then(async () => {
      const { state } = this.#view;
      try {
        const { cursor, ...changes } = await make(specOf(state), this.#cursor);
        if (isSameSpec(state, this.#view.state) && changes.insert !== state.sliceDoc(changes.from, changes.to)) {
          const hasMoved = this.#view.state.selection.main.head !== this.#cursor;
          this.#cursor = cursor ?? changes.from;
          const selection = hasMoved ? undefined : { anchor: this.#cursor };
          this.#view.dispatch({ changes, selection, annotations: isolateHistory.of("full") });
        }
      } catch (error) {
        if (error instanceof Refusal) return error.message;
        reportFailure(error);
      } finally {
        this.#waiting--;
        this.#shown = "";
        void this.refresh();
      }
    });
    this.#edits = done;
    return done;
  }

  #show({ choices, canvas: nearest, refusal }: Drawings, setup: Setup | null, pieceIndex: number): void {
    const pieces = setup?.pieces ?? [];
    const piece = pieces[pieceIndex];
    const holds = ({ from, to }: Range, at: number | undefined) => at !== undefined && from <= at && at < to;
    // A built-in piece has no drawing.
    const canvas = piece && !holds(piece, nearest?.from) ? null : nearest;
    const chip = ({ from }: Range, isChosen: boolean, ...children: (Node | string)[]) => {
      const choose = ({ currentTarget }: Event) => {
        // Leaving a field for this button sends an edit, which will move every drawing.
        if (this.#waiting > 0) this.#pressed = currentTarget as HTMLElement;
        else this.#view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
      };
      return button(choose, { ariaPressed: String(isChosen) }, ...children);
    };
    const others = choices.filter((choice) => !pieces.some(({ from }) => from === choice.from));
    const chips = [
      ...others.map((choice) => chip(choice, holds(choice, canvas?.from), choice.title)),
      ...pieces.map((one) => chip(one, one === piece, ...thumbnail(one.cells), one.name + copiesInBrief(one))),
    ];
    replaceButtons(byId("drawings"), chips.slice(0, MOST_CHOICES));
    const chosen = byId("drawings").querySelector("[aria-pressed=true]");
    if (chosen) byId("drawings").scrollLeft += overhang(chosen, byId("drawings"));
    this.#showSetup(setup, piece);
    this.#piece.show(piece, pieceIndex);
    void this.#explain(canvas ? "" : sentence(refusal ?? ""), canvas || refusal ? undefined : piece);
    byId("canvas").hidden = !canvas;
    byId("surface").ariaBusy = "false";
    const title = choices.find((choice) => holds(choice, canvas?.from))?.title;
    const roles = (one: Canvas | null) =>
      one?.brushes
        .map(({ role }) => role)
        .slice(0, 2)
        .join();
    // A click on the first brush's own cells takes them away, so it suits every new drawing.
    if (roles(canvas) !== roles(this.#canvas) || !canvas?.brushes[this.#surface.brush]) this.#surface.brush = 0;
    if (title !== this.#title) this.#layer = 1;
    this.#title = title;
    this.#canvas = canvas;
    if (canvas) this.#showCanvas(canvas);
  }

  #showSetup(setup: Setup | null, piece: Piece | undefined): void {
    const lattices = (setup?.lattices ?? []).map(([cells, isChosen]) => new Option(cells, cells, isChosen, isChosen));
    const builtIns = (setup?.builtIns ?? []).map((name) => new Option(name));
    const blank = piece?.isOwn && piece.cells.length === 0 ? "blank" : "";
    byId("lattice").replaceChildren(...lattices);
    byId("cells").hidden = lattices.length === 0 || Boolean(piece);
    byId("built-ins").replaceChildren(element("option", { hidden: true, selected: true }, "+ Ready-made"), ...builtIns);
    byId("adding").hidden = setup?.kind !== "tile";
    byId("draw").dataset.pieces = setup?.kind === "tile" && setup.pieces.length === 0 ? "none" : blank;
    this.#questions.show(setup?.offers ?? []);
  }

  /** Says why there is no drawing, or shows a built-in piece as the editor does. */
  async #explain(words: string, builtIn: Piece | undefined): Promise<void> {
    const shown = this.#shown;
    const at = builtIn && builtIn.to - builtIn.name.length;
    const hover = at !== undefined && (await checker.call("hover", specOf(this.#view.state), at).catch(reportFailure));
    const parts = hover ? [element("pre", {}, hover.figure), ...prose(hover.meaning)] : prose(words);
    if (shown === this.#shown) byId("no-canvas").replaceChildren(...parts.filter(Boolean));
  }

  #showCanvas(canvas: Canvas): void {
    const layers = canvas.cells.at(-1)?.cell[2] ?? 1;
    this.#layer = Math.min(this.#layer, layers);
    const option = (isChosen: boolean, choose: () => void, ...children: (Node | string)[]) => {
      const onclick = () => {
        choose();
        this.#showCanvas(canvas);
      };
      return button(onclick, { ariaPressed: String(isChosen) }, ...children);
    };
    const brushes = canvas.brushes.map(({ symbol, role }, index) => {
      const square = svgElement("rect", { class: paintClass(canvas, index), x: 1, y: 1, width: 14, height: 14 });
      const swatch = svgElement("svg", { viewBox: "0 0 16 16", class: "swatch" }, square);
      const take = () => {
        this.#surface.brush = index;
      };
      return option(index === this.#surface.brush, take, swatch, `${role} `, element("code", {}, symbol.trim()));
    });
    const layerButtons = Array.from({ length: layers }, (_, index) => {
      const turnTo = () => {
        this.#layer = index + 1;
      };
      return option(index + 1 === this.#layer, turnTo, String(index + 1));
    });
    replaceButtons(byId("brushes"), brushes);
    replaceButtons(byId("layers"), layerButtons);
    byId("depth").hidden = !canvas.hasDepth;
    byId("beneath").hidden = this.#layer === 1;
    this.#surface.show(canvas, this.#layer);
  }
}

function tell(refusal: string | undefined): void {
  if (refusal) inform(sentence(refusal));
}

function copiesInBrief({ copies }: Piece): string {
  return copies === "1" ? "" : ` × ${copies.replace(/^0\.\./, "up to ").replace(/\.\.$/, " or more")}`;
}

/** How far an element sticks out to the right of another, or less than 0 to its left. */
function overhang(inner: Element, outer: Element): number {
  const [one, other] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
  return Math.max(0, one.right - other.right + FADE_PX) + Math.min(0, one.left - other.left);
}
