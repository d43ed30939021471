// Keeps `puzzlespec lsp` running.

import { LanguageClient } from "vscode-languageclient/node";
import { findProgram } from "./program";

export class Server {
  private client: LanguageClient | undefined;
  /** Starts and stops happen one after another. */
  private latest: Promise<void> = Promise.resolve();

  /** Starts it with the program that the settings name now. The client reports its own failures. */
  restart(): Promise<void> {
    this.latest = this.stop()
      .then(() => this.start())
      .catch(() => {});
    return this.latest;
  }

  stop(): Promise<void> {
    return this.latest
      .then(() => this.client?.dispose())
      .catch(() => {})
      .then(() => {
        this.client = undefined;
      });
  }

  get isRunning(): boolean {
    return this.client !== undefined;
  }

  private async start(): Promise<void> {
    const command = await findProgram(() => this.restart());
    if (command) {
      const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "puzzle" }));
      this.client = new LanguageClient("puzzlespec", { command, args: ["lsp"] }, { documentSelector });
      await this.client.start();
    }
  }
}
