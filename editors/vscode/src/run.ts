// Runs a spec with the command.

import { spawn } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type TextDocument, workspace } from "vscode";

/** A list may print without end, so only the start of the text is kept. */
const MOST_CHARACTERS = 200_000;

export interface Outcome {
  /** What `--html` wrote. There is none if the spec has errors. */
  page: string | undefined;
  /** All that the command printed. */
  text: string;
  status: number | null;
}

/** Runs a saved document, or one without a file. After `stop`, the page has what was found until then. */
export async function runSpec(program: string, document: TextDocument, stop: AbortSignal): Promise<Outcome> {
  const folder = await mkdtemp(join(tmpdir(), "puzzlespec-"));
  try {
    const file = document.uri.scheme === "file" ? document.fileName : undefined;
    const pageFile = join(folder, "page.html");
    const child = spawn(program, ["run", "--color", "never", "--html", pageFile, file ?? "-"], {
      cwd: file ? dirname(file) : workspace.workspaceFolders?.[0]?.uri.fsPath,
    });
    const interrupt = () => child.kill("SIGINT");
    if (stop.aborted) interrupt();
    stop.addEventListener("abort", interrupt);
    // A command that ends before it has read its input says why by itself.
    child.stdin.on("error", () => {}).end(file ? "" : document.getText());
    let text = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (more: string) => {
        if (text.length < MOST_CHARACTERS) text += more;
      });
    }
    const status = await new Promise<number | null>((resolve, reject) => {
      child.on("error", reject).on("close", resolve);
    });
    if (text.length >= MOST_CHARACTERS) text += "\n(the rest is left out)\n";
    return { page: await readFile(pageFile, "utf8").catch(() => undefined), text, status };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
