import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { serve } from "./server.js";

export { expect };

/** Any uncaught error, and any request to another host, fails a test. */
export const test = base.extend<{ site: Site }>({
  site: async ({ page, context }, use) => {
    const [server, faults] = [await serve(), [] as string[]];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("request", (request) => {
      if (!request.url().startsWith(server.address) && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    await use(new Site(page, server.address, server.close));
    server.close();
    expect(faults).toEqual([]);
  },
});

export class Site {
  readonly editor: Locator;
  readonly status: Locator;
  readonly notice: Locator;

  constructor(
    readonly page: Page,
    readonly address: string,
    readonly closeServer: () => void,
  ) {
    this.editor = page.getByRole("textbox", { name: "Puzzle text" });
    this.status = page.locator("#status");
    this.notice = page.locator("#notice-text");
  }

  get frame() {
    return this.page.frameLocator("#pages iframe:last-child:not(.loading)");
  }

  async visit(fragment = ""): Promise<void> {
    await this.page.goto(this.address + fragment);
  }

  /** Opens a spec from a link. */
  async open(text: string, name = "test"): Promise<void> {
    await this.visit(link({ name, text }));
    await expect(this.page.locator("#name")).toHaveValue(name);
  }

  async write(text: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async text(): Promise<string> {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  async expectText(text: string): Promise<void> {
    await expect.poll(() => this.text()).toBe(text);
  }

  async expectAnswers(...answers: (string | RegExp)[]): Promise<void> {
    await expect(this.frame.locator(".answer")).toHaveText(answers);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  cell(row: number, column: number, layer = 1): Locator {
    return this.page.locator(`[data-cell="${row},${column},${layer}"]`);
  }

  async give(files: Record<string, string | Buffer>): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Open").click();
    const payloads = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) }));
    await (await chooser).setFiles(payloads);
  }

  async download(what: "spec" | "svg" | "html"): Promise<{ name: string; bytes: Buffer }> {
    const download = this.page.waitForEvent("download");
    await this.button("Save").click();
    await this.page.locator(`#save-${what}`).click();
    return { name: (await download).suggestedFilename(), bytes: readFileSync(await (await download).path()) };
  }

  async save(what: "spec" | "svg" | "html"): Promise<{ name: string; text: string }> {
    const { name, bytes } = await this.download(what);
    return { name, text: bytes.toString() };
  }
}

/** Runs in the frame of answers, and names each picture that is cropped, squeezed or cannot be enlarged. */
export function misfits(paneHeight: number): string[] {
  const pictures = [...document.querySelectorAll(".stage > *, .key > svg")].filter((one) => one.checkVisibility());
  if (pictures.length === 0) return ["there is no picture"];
  return pictures.flatMap((picture) => {
    const { left, right, width, height } = picture.getBoundingClientRect();
    const [holder, figure] = [picture.parentElement ?? picture, picture.closest("figure")];
    const drawn = picture instanceof SVGSVGElement ? picture.viewBox.baseVal : { width, height };
    const isCropped = left < 0 || right > innerWidth || holder.scrollWidth > holder.clientWidth + 1;
    const isSqueezed = Math.abs((width / drawn.width) * drawn.height - height) > 2;
    const isFaulty = isCropped || isSqueezed || (figure && (height > paneHeight || !figure.querySelector(".enlarge")));
    return isFaulty ? [`${picture.ariaLabel}: ${width} x ${height} at ${left}`] : [];
  });
}

export function link(content: unknown): string {
  return `#spec=${deflateSync(JSON.stringify(content)).toString("base64url")}`;
}

/** What the command prints. */
export function command(parameters: string[], cwd?: string): string {
  const run = spawnSync(process.env.PUZZLESPEC ?? "../target/release/puzzlespec", parameters, {
    cwd,
    encoding: "utf8",
  });
  expect(run.status, String(run.error ?? run.stderr)).toBe(0);
  return run.stdout;
}
