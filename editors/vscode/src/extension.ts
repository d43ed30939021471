// The command knows the language. This only starts it, and shows what it writes.

import { commands, type ExtensionContext, type Uri, window, workspace } from "vscode";
import { Panel } from "./panel";
import { findProgram, SETTING } from "./program";
import { Server } from "./server";

const server = new Server();

export function activate(context: ExtensionContext): void {
  const panel = new Panel();

  async function run(uri?: Uri): Promise<void> {
    const document = uri ? await workspace.openTextDocument(uri) : window.activeTextEditor?.document;
    const program = document && (await findProgram(() => run(document.uri)));
    if (!program) return;
    if (!server.isRunning) void server.restart();
    if (document.isUntitled || !document.isDirty || (await document.save())) await panel.run(program, document);
  }

  context.subscriptions.push(
    panel,
    commands.registerCommand("puzzlespec.run", run),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && server.restart()),
  );
  void server.restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}
