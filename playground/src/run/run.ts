import { Crash, type Engine } from "../engine/engine.ts";
import type { News, Pages, Progress } from "../engine/types.ts";
import { causeOf } from "../notice.ts";
import type { Order } from "./order.ts";
import { progressInWords, type Status, Tally } from "./status.ts";

/** How long a run may take that nobody asked for, as after a keystroke or from a link. */
export const QUICK_SECONDS = 2;
/** How long a worker has to wind up before it is ended: after Stop or its time, or for a newer run. */
const GRACE_MS = 5000;
const SUPERSEDED_GRACE_MS = 400;

/** One solving of a spec, and all that is known of it so far. */
export class Run {
  readonly order: Order;
  /** Missing if the run failed, or gave way before it began. */
  readonly pages: Promise<Pages | undefined>;
  status: Status = { state: "running", words: "Solving…" };
  /** The answers so far. */
  page: string | undefined;
  readonly #engine: Engine;
  readonly #onChange: () => void;
  readonly #permit = URL.createObjectURL(new Blob());
  readonly #tally = new Tally();
  #timers: number[] = [];
  #span: [start: number, end?: number] | undefined;
  #isStopped = false;
  #isSuperseded = false;
  #query = "";
  #progress: Progress | undefined;

  /** Takes the place of the run that had the engine before it. */
  constructor(order: Order, engine: Engine, before: Run | undefined, onChange: () => void) {
    this.order = order;
    this.#engine = engine;
    this.#onChange = onChange;
    before?.giveWay();
    this.pages = Promise.resolve(before?.pages).then(() => this.#solve());
  }

  get isRunning(): boolean {
    return this.status.state === "running";
  }

  get isStopped(): boolean {
    return this.#isStopped;
  }

  /** Whether it tells as much as a new quick run would. */
  get isWorthShowing(): boolean {
    return this.status.state !== "failed" && (this.isLong || !this.#isSuperseded);
  }

  /** Whether it was asked for, and has taken longer than a quick run may. */
  get isLong(): boolean {
    const [start, end = performance.now()] = this.#span ?? [Infinity];
    return this.order.seconds > QUICK_SECONDS && end - start > QUICK_SECONDS * 1000;
  }

  /** Ends it with what it has found. */
  stop(): void {
    this.#windUp(GRACE_MS, "it did not stop");
  }

  giveWay(): void {
    if (!this.isRunning) return;
    this.#isSuperseded = true;
    this.#windUp(this.isLong ? GRACE_MS : SUPERSEDED_GRACE_MS, "its text has changed");
  }

  async #solve(): Promise<Pages | undefined> {
    const { spec, seconds, paper } = this.order;
    try {
      if (this.#isSuperseded) {
        this.status = this.#ending(false);
        return undefined;
      }
      this.#engine.onNews = (news) => this.#hear(news);
      this.#span = [performance.now()];
      this.#endAfter(seconds * 1000 + GRACE_MS, "it went on past its time");
      const pages = await this.#engine.call("solve", { spec, seconds, paper, permit: this.#permit });
      this.page = pages.html;
      this.status = this.#ending(pages.isComplete);
      return pages;
    } catch (error) {
      this.status = { state: "failed", words: this.#failure(error) };
      return undefined;
    } finally {
      this.#span?.push(performance.now());
      this.#timers.forEach(clearTimeout);
      URL.revokeObjectURL(this.#permit);
      this.#onChange();
    }
  }

  #windUp(milliseconds: number, cause: string): void {
    this.#isStopped = true;
    URL.revokeObjectURL(this.#permit);
    this.#endAfter(milliseconds, cause);
  }

  #endAfter(milliseconds: number, cause: string): void {
    if (this.#span && this.isRunning) this.#timers.push(window.setTimeout(() => this.#engine.end(cause), milliseconds));
  }

  #hear(news: News): void {
    if ("page" in news) this.page = news.page;
    else if ("answer" in news) this.#tally.add(news.answer);
    else {
      if ("started" in news) this.#query = news.started;
      this.#progress = "progress" in news ? news.progress : undefined;
      const detail = progressInWords(this.#query, this.#progress);
      this.status = { ...this.status, detail, fraction: this.#progress?.fraction };
    }
    this.#onChange();
  }

  #ending(isComplete: boolean): Status {
    const { stops } = this.#tally;
    const stopped = (words: string): Status => ({ state: "stopped", words });
    if (stops.has("bug")) {
      const words = "A solution failed its check and was held back. This is a bug; please report it.";
      return { state: "failed", words };
    }
    if (isComplete && stops.size === 0) return { state: "done", words: this.#tally.inWords() };
    if (this.#isStopped) return stopped("Stopped. What was found so far is below.");
    if (isComplete && !stops.has("timeout")) return stopped("A query needed more memory than it may have here.");
    if (this.order.seconds === QUICK_SECONDS) return stopped("This one takes longer. Press Run to give it more time.");
    return stopped("The time is up. Choose a longer limit and run it again.");
  }

  #failure(error: unknown): string {
    if (!(error instanceof Crash)) return `It cannot run: ${causeOf(error)}.`;
    const known = this.#progress ? ` Last heard: ${progressInWords(this.#query, this.#progress)}.` : "";
    return `The solver was restarted, because ${error.message}. Your text is kept.${known}`;
  }
}
