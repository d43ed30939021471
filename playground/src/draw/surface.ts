// The cells of one layer as polygons, which a pointer or the keyboard paints. It knows no lattice.

import { byId, svgElement } from "../dom.ts";
import type { Canvas, CanvasCell, Cell, Point } from "../engine/types.ts";

/** A drawing that is wider or taller than so many cells can be zoomed. */
const MOST_UNZOOMED = 12;
const STEPS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Surface {
  /** The brush in hand. On a cell that has it already, a stroke takes its eraser. */
  brush = 0;
  readonly #svg = byId<SVGSVGElement>("surface");
  readonly #zoom = byId("zoom");
  readonly #onPaint: (cells: Cell[], brush: number) => void;
  #canvas: Canvas | undefined;
  #shapes = new Map<Element, CanvasCell>();
  #cursor: Cell = [1, 1, 1];
  #stroke: { brush: number; cells: Set<CanvasCell>; last: Point } | undefined;

  constructor(onPaint: (cells: Cell[], brush: number) => void) {
    this.#onPaint = onPaint;
    this.#svg.onpointerdown = (event) => this.#begin(event);
    this.#svg.onpointermove = (event) => this.#extend([event.clientX, event.clientY]);
    this.#svg.onlostpointercapture = () => this.#finish();
    // While the drawing is zoomed, a finger that moves scrolls it.
    this.#svg.onpointercancel = () => {
      this.#stroke = undefined;
      for (const [shape, { brush }] of this.#shapes) this.#colour(shape, brush);
    };
    this.#zoom.onclick = () => {
      this.#zoom.ariaPressed = String(this.#zoom.ariaPressed !== "true");
    };
    this.#svg.onkeydown = (event) => this.#press(event);
    this.#svg.onfocus = () => this.#showCursor();
  }

  show(canvas: Canvas, layer: number): void {
    const cells = canvas.cells.filter(({ cell }) => cell[2] === layer);
    const isBeneath = ({ cell, brush }: CanvasCell) => cell[2] === layer - 1 && brush !== 1;
    const dots = canvas.cells.filter(isBeneath).map(({ corners }) => {
      const [cx, cy] = middle(corners).map((value) => value - canvas.layerShift) as Point;
      return svgElement("circle", { class: "beneath", cx, cy, r: 0.13 });
    });
    const [left, top, width, height] = box(
      cells.flatMap((cell) => cell.corners),
      layer > 1 ? canvas.layerShift / 2 : 0,
    );
    this.#canvas = canvas;
    this.#shapes = new Map(cells.map((cell) => [this.#polygon(cell), cell]));
    this.#svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    this.#svg.style.setProperty("--ratio", String(width / height));
    this.#svg.style.setProperty("--cells", String(width));
    this.#zoom.hidden = Math.max(width, height) < MOST_UNZOOMED + 1;
    const cursor = svgElement("polygon", { id: "cursor" });
    this.#svg.replaceChildren(...this.#shapes.keys(), ...dots, ...cells.flatMap(label), cursor);
    this.#showCursor();
  }

  #polygon(cell: CanvasCell): SVGElement {
    const polygon = svgElement("polygon", { points: cell.corners.join(" "), "data-cell": cell.cell.join() });
    this.#colour(polygon, cell.brush);
    return polygon;
  }

  #colour(polygon: Element, brush: number | null): void {
    polygon.setAttribute("class", paintClass(this.#canvas, brush));
  }

  #brushFor(cell: CanvasCell): number {
    return cell.brush === this.brush ? (this.#canvas?.brushes[this.brush]?.eraser ?? 0) : this.brush;
  }

  #begin(event: PointerEvent): void {
    const cell = this.#shapes.get(event.target as Element);
    if (!cell || event.button !== 0 || this.#stroke) return;
    this.#svg.setPointerCapture(event.pointerId);
    this.#stroke = { brush: this.#brushFor(cell), cells: new Set([cell]), last: [event.clientX, event.clientY] };
    this.#cursor = cell.cell;
    this.#extend(this.#stroke.last);
  }

  /** Goes along the line from the last point, so that a quick hand skips no cell. */
  #extend([x, y]: Point): void {
    if (!this.#stroke) return;
    const { brush, cells, last } = this.#stroke;
    const steps = Math.ceil(Math.hypot(x - last[0], y - last[1]) / 4) || 1;
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const shape = document.elementFromPoint(last[0] + (x - last[0]) * share, last[1] + (y - last[1]) * share);
      const cell = shape && this.#shapes.get(shape);
      if (cell) {
        cells.add(cell);
        this.#colour(shape, brush);
      }
    }
    this.#stroke.last = [x, y];
  }

  #finish(): void {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    if (stroke)
      this.#onPaint(
        Array.from(stroke.cells, ({ cell }) => cell),
        stroke.brush,
      );
  }

  #press(event: KeyboardEvent): void {
    const [here, step] = [this.#cursorCell(), STEPS[event.key]];
    if (!here || event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) {
      this.#cursor = (this.#neighbour(here, step) ?? here).cell;
      this.#showCursor();
    } else if (event.key === " " || event.key === "Enter") {
      this.#onPaint([here.cell], this.#brushFor(here));
    } else {
      return;
    }
    event.preventDefault();
  }

  /** The nearest cell in the next row, or the next cell in this row. */
  #neighbour({ cell: [row, column] }: CanvasCell, [across, down]: Point): CanvasCell | undefined {
    const isAhead = ({ cell }: CanvasCell) => cell[0] === row + down && (down !== 0 || (cell[1] - column) * across > 0);
    // Where two are equally near, going left and right in turn keeps to a straight line.
    return nearest([...this.#shapes.values()].filter(isAhead), [row, column + (row % 2 ? 0.1 : -0.1), 1]);
  }

  #cursorCell(): CanvasCell | undefined {
    return nearest([...this.#shapes.values()], this.#cursor);
  }

  #showCursor(): void {
    const here = this.#cursorCell();
    if (!here) return;
    byId("cursor").setAttribute("points", here.corners.join(" "));
    const role = this.#canvas?.brushes[here.brush ?? -1]?.role;
    const words = [`Row ${here.cell[0]}, column ${here.cell[1]}:`, role, here.symbol].filter(Boolean).join(" ");
    if (this.#svg === document.activeElement) byId("cursor-words").textContent = words;
  }
}

/** A role has its own look. Each further brush of the same role gets a hue. */
export function paintClass(canvas: Canvas | undefined, index: number | null): string {
  const role = canvas?.brushes[index ?? -1]?.role;
  if (!canvas || index === null || role === undefined) return "paint";
  const first = canvas.brushes.findIndex((brush) => brush.role === role);
  return `paint role-${role.replaceAll(" ", "-")}${first < index ? ` hue-${index % 6}` : ""}`;
}

function label({ symbol, corners }: CanvasCell): SVGElement[] {
  if (!symbol) return [];
  const size = Math.min(0.55, 1.3 / [...symbol].length) * (corners.length === 3 ? 0.7 : 1);
  // Browsers round small fonts, so the text is set large and scaled down.
  return [svgElement("text", { transform: `translate(${middle(corners).join(" ")}) scale(${size / 20})` }, symbol)];
}

function nearest(cells: CanvasCell[], [row, column]: Cell): CanvasCell | undefined {
  const distance = ({ cell }: CanvasCell) => Math.hypot(cell[0] - row, cell[1] - column);
  return cells.reduce((best, cell) => (best && distance(best) <= distance(cell) ? best : cell), cells[0]);
}

/** A small picture of some cells, unless there are none. */
export function thumbnail(cells: Point[][]): SVGElement[] {
  if (cells.length === 0) return [];
  const polygons = cells.map((corners) =>
    svgElement("polygon", { class: "paint role-solid", points: corners.join(" ") }),
  );
  return [svgElement("svg", { class: "thumbnail", viewBox: box(cells.flat(), 0).join(" ") }, ...polygons)];
}

function middle(corners: Point[]): Point {
  const mean = (axis: 0 | 1) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return [mean(0), mean(1)];
}

/** The box around some points, with a margin for the outlines, and more room at its top and left. */
function box(points: Point[], room: number): [left: number, top: number, width: number, height: number] {
  const extent = (axis: 0 | 1): Point => {
    const least = points.reduce((best, point) => Math.min(best, point[axis]), Number.POSITIVE_INFINITY) - room;
    return [least - 0.06, points.reduce((best, point) => Math.max(best, point[axis]), least) - least + 0.12];
  };
  const [[left, width], [top, height]] = [extent(0), extent(1)];
  return [left, top, width, height];
}
