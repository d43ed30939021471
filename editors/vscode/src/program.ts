// Finds the `puzzlespec` command.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import { promisify } from "node:util";
import { commands, window, workspace } from "vscode";

export const SETTING = "puzzlespec.path";

/** The command, if it starts. If not, the user is told how to get it, and may ask for `retry`. */
export async function findProgram(retry: () => unknown): Promise<string | undefined> {
  const program = configured();
  try {
    await promisify(execFile)(program, ["--version"], { timeout: 30_000 });
    return program;
  } catch {
    void explainMissing(program, retry);
    return undefined;
  }
}

function configured(): string {
  const path = workspace.getConfiguration().get<string>(SETTING)?.trim() || "puzzlespec";
  const folder = (workspace.isTrusted && workspace.workspaceFolders?.[0]?.uri.fsPath) || homedir();
  return basename(path) === path ? path : resolve(folder, path.replace(/^~(?=[/\\])/, homedir));
}

async function explainMissing(program: string, retry: () => unknown): Promise<void> {
  const [setPath, tryAgain] = ["Set Its Path", "Try Again"];
  const choice = await window.showErrorMessage(
    `Cannot start "${program}". To get the command, run "pip install ." or "cargo install --path ." ` +
      "in a clone of puzzlespec. If you have it, set its path.",
    setPath,
    tryAgain,
  );
  if (choice === setPath) {
    await commands.executeCommand("workbench.action.openSettings", SETTING);
  } else if (choice === tryAgain) {
    retry();
  }
}
