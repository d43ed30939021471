// Fetches the library's module, for as long as that takes.

import { XzReadableStream } from "xz-decompress";
import moduleUrl from "../../generated/binding_bg.wasm.xz?url";

const LONGEST_PAUSE_MS = 30_000;
const XZ_MAGIC = [0xfd, 0x37, 0x7a, 0x58, 0x5a, 0x00];

/** Has a `failed` event for each attempt that failed. A `retry` event ends the pause after one. */
export const attempts = new EventTarget();

/** Fails only in a browser that cannot run the module. */
export const compiled: Promise<WebAssembly.Module> = download()
  .then((packed) => new Response(new XzReadableStream(new Blob([packed]).stream())).arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

addEventListener("online", () => attempts.dispatchEvent(new Event("retry")));

async function download(): Promise<ArrayBuffer> {
  for (let pause = 1000, cache: RequestCache = "default"; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const bytes = await fetch(moduleUrl, { cache })
      .then((response) => response.arrayBuffer())
      .catch(() => new ArrayBuffer(0));
    // A host or a proxy may answer with a page of its own.
    if (XZ_MAGIC.every((byte, index) => new Uint8Array(bytes)[index] === byte)) return bytes;
    cache = "reload";
    attempts.dispatchEvent(new Event("failed"));
    await new Promise((resolve) => {
      setTimeout(resolve, pause);
      attempts.addEventListener("retry", resolve, { once: true });
    });
  }
}
