import { compiled } from "./download.ts";
import type { Services } from "./services.ts";
import type { News } from "./types.ts";
import type { Call, Reply } from "./worker.ts";
// Its code is in this script, so that starting a worker needs no network.
import LibraryWorker from "./worker.ts?worker&inline";

/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const MOST_IDLE_BYTES = 256 << 20;

/** The library said no, in words for the visitor. */
export class Refusal extends Error {}

/** The worker died or was ended. The next call gets a new one. */
export class Crash extends Error {}

/** The library in a worker, which takes one call at a time. */
export class Engine {
  onNews: (news: News) => void = () => {};
  readonly #name: string;
  readonly #patienceSeconds: number | undefined;
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #fail: (error: Error) => void = () => {};

  /** A call that takes longer than the patience ends the worker. */
  constructor(name: string, patienceSeconds?: number) {
    this.#name = name;
    this.#patienceSeconds = patienceSeconds;
  }

  call<S extends keyof Services>(service: S, ...parameters: Parameters<Services[S]>): Promise<ReturnType<Services[S]>> {
    const result = this.#queue.then(() => this.#send({ service, parameters }));
    this.#queue = result.catch(() => {});
    return result as Promise<ReturnType<Services[S]>>;
  }

  /** Ends the worker, and fails the call in hand. */
  end(cause: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#fail(new Crash(cause));
  }

  async #send(call: Call): Promise<unknown> {
    const module = await compiled;
    if (!this.#worker) {
      this.#worker = new LibraryWorker({ name: this.#name });
      this.#worker.postMessage(module);
    }
    const [worker, seconds] = [this.#worker, this.#patienceSeconds];
    const watchdog = seconds && setTimeout(() => this.end(`it took more than ${seconds} seconds`), seconds * 1000);
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      worker.onerror = (event) => this.end(event.message || "it could not be loaded");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("news" in data) this.onNews(data.news);
        else if ("crash" in data) this.end(data.crash);
        else if ("refusal" in data) reject(new Refusal(data.refusal));
        else {
          resolve(data.value);
          if (data.memoryBytes > MOST_IDLE_BYTES) this.end("it had grown large");
        }
      };
      worker.postMessage(call);
    }).finally(() => clearTimeout(watchdog));
  }
}
