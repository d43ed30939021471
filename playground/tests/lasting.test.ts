// No step loses a text, a file or the result of a long run.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import * as older from "./release-0.2.ts";
import { command, expect, link, test } from "./site.ts";

const fromFile = (path: string) => `tile { grid from "${path}"; pieces any domino; count }`;
const strip = (length: number) => `${"0,".repeat(length - 1)}0\n`.repeat(2);
const attached = (files: Record<string, string>) =>
  Object.entries(files).map(([path, text]) => [path, Buffer.from(text).toString("base64url")]);

test("a link and a kept puzzle from release 0.2 open with their files", async ({ site, page }) => {
  await site.visit(older.LINK);
  await site.expectAnswers("count: 11");
  await site.expectText(older.TEXT);
  await page.evaluate(older.keep, older.TEXT);
  await page.goto("about:blank");
  await site.visit();
  await expect(page).toHaveURL(/#mine=/);
  await expect(page.locator("#name")).toHaveValue("Küche");
  await site.expectText(older.TEXT);
  await site.expectAnswers("count: 11");
});

test("a text is saved with its files, and opens again here and with the command", async ({ site, page }, info) => {
  const text = `// Two of one name.\n${fromFile("a/tray.csv")}\n${fromFile("b/tray.csv")}`;
  await site.visit(link({ name: "trays", text, files: attached({ "a/tray.csv": strip(3), "b/tray.csv": strip(4) }) }));
  await site.expectAnswers("count: 3", "count: 5");
  const saved = await site.download("spec");
  expect(saved.name).toBe("trays.zip");
  for (const [path, bytes] of Object.entries(unzipSync(saved.bytes))) {
    mkdirSync(dirname(info.outputPath(path)), { recursive: true });
    writeFileSync(info.outputPath(path), bytes);
  }
  expect(command(["run", info.outputPath("trays.puzzle")])).toMatch(/count: 3.*count: 5/s);
  await site.open("fold { count nets }");
  await site.give({ [saved.name]: saved.bytes });
  await site.expectText(text);
  await site.expectAnswers("count: 3", "count: 5");

  await site.visit(link({ name: "up", text: fromFile("../tray.csv"), files: attached({ "../tray.csv": strip(5) }) }));
  await site.expectAnswers("count: 8");
  const above = await site.download("spec");
  expect(Object.keys(unzipSync(above.bytes))).toEqual(["up.puzzle", "tray.csv"]);
  await site.give({ [above.name]: above.bytes });
  await expect(page).toHaveURL(/#mine=/);
  await site.expectAnswers("count: 8");

  const folder = {
    "all/b/tray.csv": strToU8(strip(2)),
    "all/a/tray.csv": strToU8(strip(6)),
    "all/a.puzzle": strToU8(text),
  };
  await site.give({ "folder.zip": Buffer.from(zipSync(folder)) });
  await site.expectAnswers("count: 13", "count: 2");
  await site.give({ "cut.zip": Buffer.from(zipSync({ "a.puzzle": strToU8(text) }).slice(0, 40)) });
  await expect(site.notice).toContainText("cut.zip cannot be opened");
});

test("Undo brings back a file that was removed or replaced", async ({ site, page }) => {
  await site.visit(link({ name: "a", text: fromFile("tray.csv"), files: attached({ "tray.csv": strip(3) }) }));
  await site.give({ "tray.csv": strip(4) });
  await site.expectAnswers("count: 5");
  await site.button("Remove tray.csv").click();
  await expect(site.status).toContainText("Fix the errors");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(site.status).toContainText("Answered in");
  await site.button("Undo").click();
  await site.expectAnswers("count: 3");
  await page.reload();
  await site.expectAnswers("count: 3");
});

test("a long run outlasts layout, comments, slips and printing, and returns with its text", async ({ site, page }) => {
  await site.open("spread {grid 30x30; moves knight; choose anywhere; minimize sources within 1}");
  await site.button("Run").click();
  await expect(page.locator("#progress")).toContainText("at most");
  await site.button("Format").click();
  await expect(site.editor).toContainText("30 x 30");
  await site.editor.press("ControlOrMeta+End");
  await page.keyboard.type(" /");
  await expect(site.status).toContainText("Fix the errors");
  await page.keyboard.type("/ knights");
  await page.waitForTimeout(2100);
  await expect(page.locator("#progress")).toContainText("at most");
  await site.button("Stop").click();
  await expect(site.status).toContainText("Stopped");
  const answer = await site.frame.locator(".answer").innerText();
  const isAsItWas = async () => {
    await expect(site.status).toContainText("Stopped");
    await site.expectAnswers(answer);
  };
  await site.editor.press("Enter");
  await isAsItWas();
  await site.button("Print").click();
  await site.button("The answer key").click();
  await site.button("Print what is ready").click();
  await expect(page.locator("#paper")).toBeAttached();
  await isAsItWas();
  await site.write("tile { grid 2 x 3; pieces any domino; count }");
  await site.expectAnswers("count: 3");
  await site.button("Undo").click();
  await isAsItWas();
});

test("kept puzzles differ in name and picture, and the browser is asked to keep them", async ({ site, page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Boolean(performance.mark("persist"));
  });
  const asked = () => page.evaluate(() => performance.getEntriesByName("persist").length);
  for (const length of [3, 4]) {
    await site.visit("#example=tile");
    await site.expectAnswers("find: some");
    expect(await asked()).toBe(length - 3);
    await site.write(`tile { grid 2 x ${length}; pieces any domino; count }`);
    await site.expectAnswers(/^count/);
  }
  await site.button("My puzzles").click();
  await expect(page.locator("#mine-list strong")).toHaveText(["my tile puzzle 2", "my tile puzzle"]);
  const widths = () =>
    page.locator("#mine-list img").evaluateAll((all: HTMLImageElement[]) => all.map((one) => one.naturalWidth));
  await expect.poll(async () => new Set((await widths()).filter(Boolean)).size).toBe(2);
});
