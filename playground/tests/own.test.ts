// From what a visitor has to its answer, without a word of the language.

import { readFileSync } from "node:fs";
import type { Locator } from "@playwright/test";
import { expect, type Site, test } from "./site.ts";

const MAZE = "#######\nS..#..#\n##.#.##\n#.....E\n#######";

async function paste(site: Site, target: Locator, text: string): Promise<void> {
  await site.page.context().grantPermissions(["clipboard-write"]);
  await site.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await target.press("ControlOrMeta+v");
}

/** Adds a piece, and taps its cells. */
async function addPiece(site: Site, name: string, ...cells: [row: number, column: number][]): Promise<void> {
  await site.button("+ Piece").tap();
  await expect(site.page.locator("#piece-name")).toHaveValue(name);
  for (const [row, column] of cells) {
    await site.cell(row, column).tap();
    await expect(site.cell(row, column)).toHaveClass(/role-solid/);
  }
}

async function pick(site: Site, ...choices: RegExp[]): Promise<void> {
  await site.page.locator("#ask").tap();
  for (const name of choices)
    await site.page.locator("#ask-dialog label").filter({ hasText: name }).locator("[type]").tap();
  await site.button("Done").tap();
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
  test.afterEach(async ({ page }) => {
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });

  test("pieces are painted, copied, renamed and removed in an empty tray", async ({ site, page }) => {
    await site.visit();
    await page.getByRole("button", { name: /^My pieces/ }).tap();
    await expect(page.locator("#drawings button")).toHaveText(["grid"]);
    await expect(page.locator("#first-piece")).toBeVisible();
    await expect(page.locator("#problems")).toBeHidden();
    for (const side of ["top row", "top row", "left column"]) await site.button(`Remove the ${side}`).tap();
    await addPiece(site, "A", [1, 1], [2, 1], [2, 2]);
    await site.button("One copy more").tap();
    await addPiece(site, "B", [1, 1]);
    await addPiece(site, "C", [3, 2], [3, 3]);
    await page.locator("#piece-name").fill("short bar");
    await page.locator("#drawings").getByText("B", { exact: true }).tap();
    await expect(page.locator("#piece-name")).toHaveValue("B");
    await site.button("Remove").tap();
    await expect(page.locator("#drawings button")).toHaveText(["grid", "A × 2", "short_bar"]);
    await site.expectAnswers("find: some");
    await expect(site.status).toContainText("Yes, it can be done.");
    await pick(site, /^How many solutions are there\?/);
    await site.button("Answer ↓").tap();
    await site.expectAnswers("count: 6");
    await expect(site.frame.locator(".answer")).toBeInViewport();
  });

  test("a stroke waits for the new piece's drawing, and a net that does not fold gets a no", async ({ site, page }) => {
    await site.open("tile { grid 2 x 3; piece A { XX }; pieces A; find }");
    await page.locator("#tabs").getByText("Draw").tap();
    await expect(site.cell(1, 1)).toBeVisible();
    const pointerEventsAfterPress = (button: HTMLElement) => {
      button.click();
      return getComputedStyle(document.querySelector("#surface") ?? button).pointerEvents;
    };
    expect(await site.button("+ Piece").evaluate(pointerEventsAfterPress)).toBe("none");
    await expect(page.locator("#blank-piece")).toBeVisible();
    await site.cell(1, 1).tap();
    await expect(site.cell(1, 1)).toHaveClass(/role-solid/);
    await site.open("fold { grid { XXX / XXX }; find }", "block");
    await expect(site.status).toContainText("No, it cannot be done.");
  });

  test("a question that is chosen again has the number that it had", async ({ site, page }) => {
    await site.open("spread { grid 1 x 21; choose anywhere; minimize sources within 3 }");
    await pick(site, /How soon/);
    await site.expectAnswers("minimize time: 10");
    await pick(site, /How few sensors/);
    await expect(page.locator("#ask")).toContainText("within 3 steps");
  });

  test("a lattice and ready-made pieces are chosen", async ({ site, page }) => {
    await site.open("tile {\n    grid 4 x 7\n    count distinct\n}");
    await page.locator("#tabs").getByText("Draw").tap();
    await page.locator("#lattice").selectOption("hexagons");
    await page.locator("#built-ins").selectOption("tetrahexes");
    await site.expectAnswers("count distinct: 9");
    await expect(page.locator("#no-canvas")).toContainText("7 different pieces");
    await site.button("grid").tap();
    await page.locator("#lattice").selectOption("squares");
    await expect(site.notice).toContainText("hexagons");
    await expect(page.locator("#lattice")).toHaveValue("hexagons");
  });

  test("a pasted maze gets its route, and then another question", async ({ site, page }) => {
    await site.visit();
    await page.getByRole("button", { name: /^My grid/ }).tap();
    await page.getByLabel("The grid", { exact: true }).fill(MAZE);
    await site.button("Solve it").tap();
    await site.expectAnswers("find path: 8");
    await pick(site, /How few new walls/);
    await site.expectAnswers("minimize walls: 1");
  });

  test("a plan gets its sensors, and what is sealed off can be left out", async ({ site, page }) => {
    await site.visit();
    await site.give({ "clinic.png": readFileSync("../specs/spread/clinic.png") });
    await expect(page.locator("#ask")).toContainText("How few sensors");
    await pick(site, /How soon/, /sealed off/);
    await page.locator("#ask").tap();
    await page.locator("#ask-rules label", { hasText: "sources anywhere" }).getByRole("textbox").fill("3");
    await site.button("Done").tap();
    await expect(page.locator("#ask")).toContainText("Choose 3 sources anywhere");
    await site.button("Run").tap();
    await site.expectAnswers("minimize time: 22");
    await page.locator("#tabs").getByText("Draw").tap();
    await site.button("Zoom").tap();
    expect((await site.cell(20, 45).boundingBox())?.width).toBeGreaterThan(24);
    await site.cell(20, 45).tap();
    await expect(site.cell(20, 45)).toHaveClass(/role-wall/);
  });

  test("a target is painted on a map that has no symbol for one", async ({ site, page }) => {
    await site.open("spread { grid { *.. / ##. } }");
    await page.locator("#tabs").getByText("Draw").tap();
    await page.locator("#ask").tap();
    await expect(page.locator("#ask-questions")).not.toContainText("route");
    await site.button("Done").tap();
    await page.getByRole("button", { name: /^target/ }).tap();
    await site.cell(2, 3).tap();
    await pick(site, /shortest route/);
    await site.expectAnswers("find path: 3");
  });
});

test("a maze that is pasted on the page, or into a starter, becomes a whole spec", async ({ site, page }) => {
  await site.visit("#example=spread");
  await page.getByText(".##.#.###.").click();
  await paste(site, site.editor, MAZE);
  await site.expectAnswers("find path: 8");
  await paste(site, site.button("Format"), "S.#\n..E");
  await site.expectAnswers("find path: 3");
});

test("an ESRI raster is opened as a grid", async ({ site }) => {
  await site.visit();
  await site.give({ "hill.asc": "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 5 2\n3 4 6\n" });
  await site.expectAnswers(/^find path: /);
});

test("a grid that is pasted into the visitor's own text only gets an offer", async ({ site }) => {
  await site.open("// mine\n");
  await site.editor.press("ControlOrMeta+End");
  await paste(site, site.editor, MAZE);
  await expect(site.button("a maze to find the route through")).toBeVisible();
  await site.expectText(`// mine\n${MAZE}`);
  await site.button("a maze to find the route through").click();
  await site.expectAnswers("find path: 8");
});
