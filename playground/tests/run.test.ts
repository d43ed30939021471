import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { command, expect, misfits, test } from "./site.ts";

const LONG = `tile first { grid 2 x 3; pieces any domino; count }
spread knights { grid 30 x 30; moves knight; choose anywhere; minimize sources within 1 }`;

test("a long run shows its bounds while typing goes on, and Stop keeps them", async ({ site, page }) => {
  await site.open(LONG);
  await expect(site.status).toContainText("Press Run");
  await site.editor.press("ControlOrMeta+Enter");
  await expect(page.locator("#progress")).toHaveText(/^knights: minimize sources.* at least \d+ and at most \d+$/);
  await site.expectAnswers("count: 3");
  await site.button("Stop").click();
  await expect(site.status).toContainText("Stopped");
  await site.expectAnswers("count: 3", /stopped.*\d+.*\d+/);
  await expect(site.frame.locator("section").last().locator("figure")).toHaveCount(1);

  await site.button("Run").click();
  await expect(page.locator("#progress")).toContainText("knights");
  await site.write("tile { grid 2 x 5; pieces any domino; count }");
  await site.expectAnswers("count: 8");
});

test("reasons and players are shown, and the saved files are the command's", async ({ site }, info) => {
  const text = "fold { grid { .A.. / BCDE / .F.. } }\ntile { grid 3 x 3; pieces any domino }\n";
  await site.open(text, "two");
  await expect(site.frame.locator(".note").first()).toContainText("9");
  await site.frame.getByRole("button", { name: "Play" }).click();
  await expect(site.frame.getByRole("button", { name: "Pause" })).toBeVisible();
  writeFileSync(info.outputPath("playground.puzzle"), text);
  command(["run", "playground.puzzle", "--threads", "1", "--html", "a.html", "--svg", "a.svg"], info.outputDir);
  expect(await site.save("spec")).toEqual({ name: "two.puzzle", text });
  for (const format of ["svg", "html"] as const) {
    const written = readFileSync(info.outputPath(`a.${format}`), "utf8");
    expect(await site.save(format)).toEqual({ name: `two.${format}`, text: written });
  }
});

test("what is chosen at random is what the command chooses", async ({ site }, info) => {
  const text = `tile { grid 5 x 6; pieces 0..1 pentominoes; list challenges 4 with 3 givens }
fold { into box 2 x 2 x 3; list nets 5 }`;
  await site.open(text);
  await site.button("Run").click();
  writeFileSync(info.outputPath("playground.puzzle"), text);
  command(["run", "playground.puzzle", "--svg", "a.svg"], info.outputDir);
  expect((await site.save("svg")).text).toBe(readFileSync(info.outputPath("a.svg"), "utf8"));
});

test("Run never stops a run, however often it is clicked", async ({ site, page }) => {
  await site.open("tile { grid 2 x 3; pieces any domino; count }");
  await site.write(LONG);
  await expect(site.button("Stop")).toBeEnabled();
  const place = await site.button("Run").boundingBox();
  await site.button("Run").dblclick();
  await page.waitForTimeout(2500);
  await expect(site.status).toHaveText("Solving…");
  expect(await site.button("Run").boundingBox()).toEqual(place);
});

test("Shift+Alt+F formats on a Mac, where it would type a letter", async ({ site, page, context }) => {
  await site.open("fold {count nets}");
  await site.editor.focus();
  const key = { key: "Ï", text: "Ï", code: "KeyF", windowsVirtualKeyCode: 70, modifiers: 1 | 8 };
  await (await context.newCDPSession(page)).send("Input.dispatchKeyEvent", { type: "keyDown", ...key });
  await site.expectText("fold {\n    count nets\n}\n");
});

test("every gallery spec gives the command's values, in pictures that fit", async ({ site, page }, info) => {
  const files = readdirSync("../specs", { recursive: true, encoding: "utf8" }).filter((one) => one.endsWith(".puzzle"));
  test.setTimeout(files.length * 60_000);
  await site.visit();
  await site.button("New").click();
  await expect(page.locator("#shelves a")).toHaveCount(files.length);
  for (const summary of await page.locator("#shelves .caption span").allTextContents()) {
    expect(summary).toMatch(/^(\S+ ){2,}\S+[.?]$/);
  }
  await page.keyboard.press("Escape");
  const answersIn = (html: string) => [...html.matchAll(/class="answer">(.*?)<\/p>/g)].map(([, answer]) => answer);
  for (const file of files) {
    await test.step(file, async () => {
      await site.visit(`#example=${file.replace(".puzzle", "")}`);
      await expect(page.locator("#name")).toHaveValue(file.replace(/.*\/|\.puzzle/g, "").replaceAll("-", " "));
      await expect(site.status).toHaveText(/answered in [\d.]+ m?s$/i, { timeout: 60_000 });
      command(["run", `../specs/${file}`, "--threads", "1", "--html", info.outputPath("page.html")]);
      const expected = answersIn(readFileSync(info.outputPath("page.html"), "utf8"));
      expect(expected).not.toEqual([]);
      expect(answersIn((await page.locator("#pages iframe").last().getAttribute("srcdoc")) ?? "")).toEqual(expected);
      expect(readFileSync(`../specs/${file}`, "utf8"), "an option of the command").not.toMatch(/--[a-z]/);
      for (const width of [1280, 360]) {
        await page.setViewportSize({ width, height: 720 });
        const height = width > 360 ? await page.locator("#pages").evaluate((pane) => pane.clientHeight) : 720;
        await expect.poll(() => site.frame.locator("body").evaluate(`(${misfits})(${height})`)).toEqual([]);
      }
    });
  }
});
