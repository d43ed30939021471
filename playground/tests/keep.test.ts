import { readFileSync, writeFileSync } from "node:fs";
import { command, expect, Site, test } from "./site.ts";

const strip = (length: number) => `tile { grid 2 x ${length}; pieces any domino; count }`;
const fromFile = (path: string) => `tile { grid from "${path}"; pieces any domino; count }`;

test("work survives a reload, and neither a link nor another tab overwrites it", async ({ site, page, context }) => {
  await site.visit();
  await site.write(strip(3));
  await page.reload();
  await site.expectText(strip(3));
  const own = page.url();

  await site.open(strip(4), "from a friend");
  await site.write(strip(5));
  const other = new Site(await context.newPage(), site.address, site.closeServer);
  await other.visit();
  await other.expectText(strip(5));
  await other.write(strip(6));
  await other.expectAnswers("count: 13");
  await site.write(strip(7));

  await site.button("My puzzles").click();
  await expect(page.locator("#mine-list code")).toHaveText([strip(7), strip(6), strip(3)]);
  await page.locator("#mine-list a").last().click();
  await site.expectText(strip(3));
  expect(page.url()).toBe(own);
});

test("a file for `from` is dropped, kept and shared", async ({ site, page, browser }) => {
  await site.open(fromFile("boards/tray.csv"));
  await expect(page.locator("#problems")).toContainText("drop it on this page");
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["0,0,0,0\r\n0,0,0,0\r\n"], "tray.csv"));
    return data;
  });
  await site.editor.dispatchEvent("dragover", { dataTransfer });
  await site.editor.dispatchEvent("drop", { dataTransfer });
  await site.expectAnswers("count: 5");
  await expect(page.locator("#drop")).toBeHidden();
  await page.reload();
  await site.expectAnswers("count: 5");

  await site.button("Share").click();
  await expect(page.locator("#link")).toHaveValue(/#spec=/);
  const friend = new Site(await browser.newPage(), site.address, site.closeServer);
  await friend.page.goto(await page.locator("#link").inputValue());
  await friend.expectAnswers("count: 5");
  await friend.page.close();
});

test("specs in UTF-16, documents and specs with their files are opened", async ({ site }, info) => {
  await site.visit();
  await site.give({ "wide.puzzle": Buffer.from(`\ufeff${strip(3)}\r\n`, "utf16le") });
  await site.expectAnswers("count: 3");
  writeFileSync(info.outputPath("a.puzzle"), strip(4));
  await site.give({ "stored.json": command(["convert", info.outputPath("a.puzzle"), "--to", "json"]) });
  await site.expectAnswers("count: 5");
  expect(await site.text()).toContain("grid 2 x 4");
  await site.give({
    "main.puzzle": `use "bar.puzzle"\ntile { grid 3 x 6; pieces any bar; count }`,
    "bar.puzzle": "piece bar 1 x 3",
  });
  await site.expectAnswers("count: 6");
  await site.give({ "broken.json": "{ nonsense" });
  await expect(site.notice).toContainText("broken.json cannot be opened");
  await site.expectAnswers("count: 6");
  await site.write(strip(3));
  await expect(site.notice).toBeHidden();
});

test("a BurrTools file, a map and an image are opened", async ({ site, page }) => {
  await site.visit();
  await site.give({ "bars.xmpuzzle": readFileSync("tests/bars.xmpuzzle") });
  await site.expectAnswers("find: some", "count distinct: 1");
  await site.give({ "hall.map": "type octile\nheight 2\nwidth 5\nmap\n.....\n@@@@@\n" });
  await site.button("a plan to place sensors on").click();
  await site.expectAnswers("minimize sources within 2: 1");
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 3, height: 2 });
    canvas.getContext("2d")?.fillRect(0, 0, 1, 2);
    return canvas.toDataURL().split(",")[1] ?? "";
  });
  await site.write(fromFile("tray.png"));
  await site.give({ "tray.png": Buffer.from(png, "base64") });
  await site.expectAnswers("count: 2");
});

test("the questions are printed without their answers, and the key with them", async ({ site, page }) => {
  await site.open(strip(10));
  const paper = page.frameLocator("#paper").locator("body");
  await site.button("Print").click();
  await site.button("The questions").click();
  await expect(paper).toContainText(/how many/i);
  await expect(paper).not.toContainText("89");
  await site.button("Print").click();
  await site.button("The answer key").click();
  await expect(paper).toContainText("89");
  await site.expectAnswers("count: 89");
  expect((await site.save("html")).text).toContain('<body class="answers">');
});
