import { expect, test } from "./site.ts";

test("highlights, and fixes a mistake with one click, also after wide characters", async ({ site, page }) => {
  await site.open("// 🧩 é\ntile { grid 2 x 3; pieces any domino; count }");
  await expect(page.locator(".token-keyword").first()).toHaveText("tile");
  await expect(page.locator(".token-name")).toHaveText("domino");
  await site.write("// 🧩 é\ntile { gird 2 x 4; pieces any domino; count }");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("gird");
  await expect(site.status).toContainText("Fix the errors");
  await page.locator("#problems .fix").click();
  await site.expectText("// 🧩 é\ntile { grid 2 x 4; pieces any domino; count }");
  await site.expectAnswers("count: 5");
  await expect(page.locator("#problems li")).toHaveCount(0);
});

test("completes, explains and formats", async ({ site, page }) => {
  await site.open("tile {grid 3x20\npieces");
  await site.editor.press("ControlOrMeta+End");
  await page.keyboard.type(" pentom");
  await page
    .locator("#editor")
    .getByRole("option", { name: /^pentominoes/ })
    .click();
  await page.keyboard.insertText("\n}");
  await site.button("Format").click();
  await site.expectText("tile {\n    grid 3 x 20\n    pieces pentominoes\n}\n");
  await page.locator(".token-name").hover();
  await expect(page.locator(".hover")).toContainText("12 different pieces");
});

test("Enter ends a line as it was typed, and Tab completes", async ({ site, page }) => {
  await site.open("spread {\nlegend {\n");
  await site.editor.press("ControlOrMeta+End");
  await page.keyboard.type("candidate: o");
  await page.waitForTimeout(500);
  await page.keyboard.press("Enter");
  await site.expectText("spread {\nlegend {\ncandidate: o\n");

  await site.open("tile {\npieces ", "pieces");
  await site.editor.press("ControlOrMeta+End");
  for (const key of ["Enter", "Tab"]) {
    await page.keyboard.type(key === "Enter" ? "d" : "pieces dom");
    await expect(page.locator("#editor").getByRole("option", { name: /^domino/ })).toBeVisible();
    // The editor ignores keys for a moment after its list opens.
    await page.waitForTimeout(200);
    await page.keyboard.press(key);
  }
  await site.expectText("tile {\npieces d\npieces domino");
});
