// The page beside the text.

import { basename } from "node:path";
import { ProgressLocation, type TextDocument, ViewColumn, type WebviewPanel, window } from "vscode";
import { type Outcome, runSpec } from "./run";

/** One panel shows the latest run. A new run, or closing the panel, stops the one before. */
export class Panel {
  private view: WebviewPanel | undefined;
  private running: AbortController | undefined;
  private readonly output = window.createOutputChannel("puzzlespec answers");

  async run(program: string, document: TextDocument): Promise<void> {
    this.running?.abort();
    const running = new AbortController();
    this.running = running;
    const name = basename(document.fileName);
    const options = { location: ProgressLocation.Notification, title: `Running ${name}`, cancellable: true };
    const outcome = await window.withProgress(options, (_, cancel) => {
      cancel.onCancellationRequested(() => running.abort());
      return runSpec(program, document, running.signal);
    });
    if (this.running === running) this.show(name, outcome);
  }

  dispose(): void {
    this.forget();
    this.view?.dispose();
    this.output.dispose();
  }

  private show(name: string, { page, text, status }: Outcome): void {
    this.output.replace(text);
    this.view ??= this.open();
    this.view.title = `Answers: ${name}`;
    this.view.webview.html = page ?? plainPage(status === null ? `${text}\nThe run was stopped.` : text);
    this.view.reveal(undefined, true);
  }

  private open(): WebviewPanel {
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    const view = window.createWebviewPanel("puzzlespec.page", "", place, {
      enableScripts: true,
      enableFindWidget: true,
      localResourceRoots: [],
    });
    view.onDidDispose(() => {
      this.view = undefined;
      this.forget();
    });
    return view;
  }

  private forget(): void {
    this.running?.abort();
    this.running = undefined;
  }
}

function plainPage(text: string): string {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'"><pre>${escaped}</pre>`;
}
