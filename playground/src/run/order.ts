import type { EditorState } from "@codemirror/state";
import { byId } from "../dom.ts";
import { checker, specOf } from "../editor/state.ts";
import type { Paper, Spec } from "../engine/types.ts";

/** What to solve, and for how long. */
export interface Order {
  spec: Spec;
  /** The spec without its comments and layout. */
  meaning: string;
  seconds: number;
  paper: Paper | null;
}

/** Without `seconds`, it is for as long as the visitor allows. */
export async function orderFor(state: EditorState, seconds = limit(), paper: Paper | null = null): Promise<Order> {
  const spec = specOf(state);
  const meaning = await checker.call("meaning", spec).catch(() => undefined);
  return { spec, meaning: meaning ?? spec.text, seconds, paper };
}

export function limit(): number {
  return Number(byId<HTMLSelectElement>("limit").value);
}

/** Whether two orders have the same answers, given the time. */
export function asksTheSame(one: Order, other: Order): boolean {
  const [files, others] = [one.spec.files, other.spec.files];
  const hasSameFiles = files.size === others.size && [...files].every(([path, bytes]) => others.get(path) === bytes);
  return hasSameFiles && one.meaning === other.meaning && one.paper?.cellSize === other.paper?.cellSize;
}
