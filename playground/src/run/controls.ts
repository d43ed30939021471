// When to run, and which run to show. A run stays for as long as the text means the same.

import type { EditorView } from "@codemirror/view";
import { byId } from "../dom.ts";
import { isSameSpec } from "../editor/state.ts";
import { Engine } from "../engine/engine.ts";
import type { Pages, Report } from "../engine/types.ts";
import { clearPage, fadePage, showPage } from "./frames.ts";
import { asksTheSame, limit, type Order, orderFor } from "./order.ts";
import { QUICK_SECONDS, Run } from "./run.ts";
import { type Status, showStatus } from "./status.ts";

const TYPING_PAUSE_MS = 200;
/** So many long runs are kept, and come back with their texts. */
const MOST_KEPT = 8;

const CHECKING: Status = { state: "waiting", words: "Checking…" };
const FAULTY: Status = { state: "failed", words: "Fix the errors to see the answers." };

export class RunControls {
  readonly #view: EditorView;
  readonly #onPage: (html: string) => void;
  readonly #engine = new Engine("solver");
  /** The newest first, which is the one that has the engine. */
  #runs: Run[] = [];
  /** The run of the text as it is now, or why it has none. */
  #shown: Run | Status = CHECKING;
  #isAsked = false;
  #pause: number | undefined;

  /** `onPage` hears the answers of the text that is in the editor. */
  constructor(view: EditorView, onPage: (html: string) => void) {
    this.#view = view;
    this.#onPage = onPage;
    byId("run").onclick = () => this.run();
    byId("stop").onclick = () => this.#runs[0]?.stop();
  }

  /** Runs the text for as long as the visitor allows, unless that is under way. */
  async run(): Promise<Run | undefined> {
    if (this.#shown === FAULTY) return undefined;
    this.#isAsked = true;
    if (!(this.#shown instanceof Run && this.#shown.isRunning)) this.#show(CHECKING);
    return this.#follow();
  }

  /** The pages of the text as it is now. Only a long run's may quote it with other comments or layout. */
  async pages(): Promise<Pages | undefined> {
    const run = this.#shown === FAULTY ? undefined : await this.#follow();
    const isOutdated = run && !run.isLong && run.order.spec.text !== this.#view.state.doc.toString();
    return (isOutdated && !run.isRunning ? await this.run() : run)?.pages;
  }

  /** Another draft has been opened. */
  reset(): void {
    this.#isAsked = false;
    this.#runs[0]?.giveWay();
    this.#runs = this.#runs.filter((run, index) => index === 0 || run.isLong);
    this.textChanged();
    clearPage();
  }

  textChanged(): void {
    clearTimeout(this.#pause);
    this.#show(CHECKING);
  }

  /** A run goes on while the text has errors, since they may be half of a harmless edit. */
  textChecked({ problems }: Report): void {
    clearTimeout(this.#pause);
    if (problems.some(({ severity }) => severity === "error")) {
      this.#isAsked = false;
      this.#show(FAULTY);
    } else {
      this.#pause = window.setTimeout(() => this.#follow(), TYPING_PAUSE_MS);
    }
  }

  /** Shows the run that the text has, or starts one. */
  async #follow(): Promise<Run | undefined> {
    const { state } = this.#view;
    const quick = await orderFor(state, QUICK_SECONDS);
    if (!isSameSpec(state, this.#view.state)) return undefined;
    const order = this.#isAsked ? { ...quick, seconds: limit() } : quick;
    const serves = (run: Run) =>
      this.#isAsked ? run.isRunning && !run.isStopped && run.order.seconds === order.seconds : run.isWorthShowing;
    const run = this.#runs.find((one) => asksTheSame(one.order, order) && serves(one)) ?? this.#start(order);
    if (run !== this.#runs[0]) this.#runs[0]?.giveWay();
    this.#isAsked = false;
    this.#show(run);
    return run;
  }

  #start(order: Order): Run {
    const run = new Run(order, this.#engine, this.#runs[0], () => this.#show(this.#shown));
    this.#runs = [run, ...this.#runs.filter(({ isLong }) => isLong).slice(0, MOST_KEPT)];
    return run;
  }

  #show(shown: Run | Status): void {
    this.#shown = shown;
    const run = shown instanceof Run ? shown : undefined;
    showStatus(shown instanceof Run ? shown.status : shown);
    byId<HTMLButtonElement>("stop").disabled = !this.#runs[0]?.isRunning;
    if (!run?.page || run.status.state === "failed") fadePage();
    else showPage(run.page);
    if (run?.page && !run.isRunning) this.#onPage(run.page);
  }
}
