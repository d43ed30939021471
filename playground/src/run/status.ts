// The line above the answers.

import { byId, prose } from "../dom.ts";
import type { Answer, Progress } from "../engine/types.ts";

export interface Status {
  state: "waiting" | "running" | "done" | "stopped" | "failed";
  words: string;
  /** How the query in hand is going. */
  detail?: string;
  fraction?: number;
}

let said = "";

export function showStatus({ state, words, detail = "", fraction }: Status): void {
  byId("answers").dataset.state = state;
  // A screen reader speaks whatever is written here.
  if (words !== said) byId("status").replaceChildren(...prose(words));
  said = words;
  byId("progress").textContent = detail;
  const bar = byId<HTMLProgressElement>("bar");
  if (fraction) bar.value = fraction;
  else bar.removeAttribute("value");
}

export function progressInWords(query: string, progress: Progress | undefined): string {
  const bounds = [
    progress?.atLeast && `at least ${progress.atLeast}`,
    progress?.atMost && `at most ${progress.atMost}`,
  ];
  return bounds.some(Boolean) ? `${query} is ${bounds.filter(Boolean).join(" and ")}` : query;
}

/** `find: some` and `find: none` in plain words. */
function verdict(answer: Answer | undefined): string {
  if (answer?.query !== "find") return "";
  return answer.value === "none" ? "No, it cannot be done. " : "Yes, it can be done. ";
}

/** What the answers of one run add up to. */
export class Tally {
  answers = 0;
  seconds = 0;
  unexpected = 0;
  readonly stops = new Set<Answer["stopped_by"]>();
  #last: Answer | undefined;

  add(answer: Answer): void {
    this.#last = answer;
    this.answers += 1;
    this.seconds += answer.seconds;
    if (answer.met === false) this.unexpected += 1;
    if (answer.stopped_by) this.stops.add(answer.stopped_by);
  }

  inWords(): string {
    const time = this.seconds < 1 ? `${Math.ceil(this.seconds * 1000) || 1} ms` : `${this.seconds.toFixed(1)} s`;
    const unexpected = `; ${this.unexpected} ${this.unexpected === 1 ? "is" : "are"} not what \`expect\` says`;
    const answered = this.answers === 1 ? `${verdict(this.#last)}Answered` : `${this.answers} questions answered`;
    return `${answered} in ${time}${this.unexpected ? unexpected : ""}`;
  }
}
