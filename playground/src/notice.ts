import { button, byId, prose } from "./dom.ts";

const BRIEF_MS = 5000;
const notice = byId("notice");
let timer: number | undefined;
let latest: object | undefined;

byId("notice-close").onclick = endNotice;

/**
 * Says that something went wrong, until the visitor closes it, edits the puzzle or opens another.
 * Returns a function that takes it back.
 */
export function warn(text: string, action?: { name: string; act: () => void }): () => void {
  const own = {};
  latest = own;
  clearTimeout(timer);
  byId("notice-text").replaceChildren(...prose(text));
  byId("notice-action").replaceChildren(...(action ? [button(action.act, {}, action.name)] : []));
  notice.hidden = false;
  return () => {
    if (latest === own) endNotice();
  };
}

/** Says something for a few seconds. */
export function inform(text: string): void {
  timer = window.setTimeout(warn(text), BRIEF_MS);
}

export function endNotice(): void {
  notice.hidden = true;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
