// Installs the packaged extension in code-server, and uses it through headless Chromium.
// PUZZLESPEC, CODE_SERVER and CHROMIUM name the programs. SCREENSHOTS names a folder for a picture of each step.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, test } from "node:test";
import { chromium } from "playwright-core";

const { PUZZLESPEC, CODE_SERVER, CHROMIUM, SCREENSHOTS } = process.env;
const root = mkdtempSync(join(tmpdir(), "puzzlespec-vscode-"));
const [data, work] = [join(root, "data"), join(root, "work")];
const spec = join(work, "my tray.puzzle");
let server, browser, page;

function useProgram(path) {
  const settings = {
    "puzzlespec.path": path,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "extensions.autoCheckUpdates": false,
    "files.autoSave": "off",
  };
  writeFileSync(join(data, "Machine", "settings.json"), JSON.stringify(settings));
}

async function retype(text) {
  await page.locator(".monaco-editor .view-lines").first().click();
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText(text);
}

const answers = () => page.frameLocator("iframe.webview").frameLocator("#active-frame");

before(async () => {
  for (const folder of [join(data, "Machine"), work]) mkdirSync(folder, { recursive: true });
  writeFileSync(spec, "tile tray {\n    grid 3 x 20\n    pieces pentominos\n    find\n}\n");
  useProgram(join(root, "missing"));
  const options = [
    "--config",
    join(root, "config.yaml"),
    "--user-data-dir",
    data,
    "--extensions-dir",
    join(root, "extensions"),
  ];
  // code-server needs the Node.js that came with it.
  const PATH = dirname(CODE_SERVER) + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, XDG_DATA_HOME: root, EXTENSIONS_GALLERY: "{}" };
  execFileSync(CODE_SERVER, [...options, "--install-extension", "puzzlespec.vsix"], { env });
  const offline = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy"];
  server = spawn(CODE_SERVER, [...options, ...offline, "--auth", "none", "--bind-addr", "127.0.0.1:0"], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let address;
  for await (const line of createInterface(server.stdout)) {
    address = line.match(/listening on (http:\S+)/)?.[1];
    if (address) break;
  }
  server.stdout.resume();
  browser = await chromium.launch({ executablePath: CHROMIUM });
  page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
  page.setDefaultTimeout(90_000);
  await page.goto(`${address}?folder=${encodeURIComponent(work)}`);
  await page.getByRole("treeitem", { name: "my tray.puzzle" }).dblclick();
});

afterEach(async ({ name }) => {
  if (SCREENSHOTS) await page?.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
});

after(async () => {
  await browser?.close();
  if (server?.exitCode === null) {
    process.kill(-server.pid, "SIGKILL");
    await once(server, "exit");
  }
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
});

test("it says how to get a missing command", async () => {
  await page.locator(".notification-toast", { hasText: "pip install" }).waitFor();
});

test("it underlines an error once it has the command", async () => {
  useProgram(PUZZLESPEC);
  await page.locator(".squiggly-error").waitFor();
});

test("a run with errors shows them", async () => {
  await page.getByRole("button", { name: "Run This Spec" }).click();
  await answers().getByText("error[unknown-name]").waitFor();
});

test("it fixes the error", async () => {
  await page.locator(".view-line").getByText("pentominos").click();
  await page.keyboard.press("Control+.");
  await page.locator(".action-widget").getByText("pentominoes").waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".squiggly-error").waitFor({ state: "detached" });
});

test("it saves the spec and shows its picture", async () => {
  await page.keyboard.press("Control+Enter");
  await answers().locator("figure svg").first().waitFor();
  assert.match(readFileSync(spec, "utf8"), /pieces pentominoes\n/);
});

test("a cancelled run shows what it had", async () => {
  await retype("tile { grid 30 x 30; pieces any pentominoes; count }");
  await page.keyboard.press("Control+Enter");
  const cancel = page.getByRole("button", { name: "Cancel" });
  await cancel.waitFor();
  await page.waitForTimeout(1000);
  await cancel.click();
  await answers().getByText("stopped").first().waitFor();
});
