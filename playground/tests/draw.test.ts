import { expect, test } from "./site.ts";

const board = (...rows: string[]) =>
  `tile {\n    grid {\n${rows.map((row) => `        ${row}\n`).join("")}    }\n    pieces any domino\n    count\n}`;

test("a drag paints the text, the answer follows, and one undo takes it back", async ({ site, page }) => {
  await site.open(board("....", "....", "...."));
  await site.expectAnswers("count: 11");
  await site.cell(1, 1).hover();
  await page.mouse.down();
  await site.cell(1, 4).hover();
  await page.mouse.up();
  await site.expectText(board("####", "....", "...."));
  await site.expectAnswers("count: 5");
  await site.button("Undo").click();
  await site.expectText(board("....", "....", "...."));
  await expect(site.cell(1, 2)).toHaveClass(/role-open/);
});

test("the keyboard alone reaches the drawing, paints and undoes", async ({ site, page }) => {
  await site.open(board("...", "..."));
  await expect(site.cell(1, 1)).toBeVisible();
  for (let presses = 0; (await page.evaluate(() => document.activeElement?.id)) !== "surface"; presses++) {
    expect(presses).toBeLessThan(30);
    await page.keyboard.press("Tab");
  }
  for (const key of ["ArrowRight", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await site.expectText(board("...", ".#."));
  await expect(page.locator("#cursor-words")).toHaveText("Row 2, column 2: wall");
  await page.keyboard.press("ControlOrMeta+z");
  await site.expectText(board("...", "..."));
});

test("a size grows and shrinks as numbers, and the cursor picks the piece", async ({ site, page }) => {
  await site.open("tile {\n    grid 2 x 3\n    piece hook { X. / XX }\n    pieces any hook\n    count\n}");
  await site.button("Add a row at the bottom").click();
  await site.button("Add a column on the right").click();
  await site.button("Remove the top row").click();
  await page.getByText("X. / XX").click();
  await expect(site.button("hook × any")).toHaveAttribute("aria-pressed", "true");
  await site.cell(1, 2).click();
  await site.button("Add a layer").click();
  await site.expectText(
    "tile {\n    grid 2 x 4\n    piece hook { XX / XX / --- / .. / .. }\n    pieces any hook\n    count\n}",
  );
  await site.expectAnswers("count: 1");
});

test("a button stays under the pointer, however often it is pressed", async ({ site, page }) => {
  await site.open("spread {\n    grid 2 x 2\n    source (1, 1)\n    target (2, 2)\n    find path\n}");
  const press = async (name: string, times: number, size: (presses: number) => string) => {
    const box = await site.button(name).boundingBox();
    if (!box) throw new Error(`there is no button ${name}`);
    for (let presses = 1; presses <= times; presses++) {
      await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
      await expect(page.locator("[data-cell]").last()).toHaveAttribute("data-cell", size(presses));
      expect(await site.button(name).boundingBox()).toEqual(box);
    }
  };
  await press("Add a row at the top", 3, (presses) => `${2 + presses},2,1`);
  await press("Add a column on the left", 8, (presses) => `5,${2 + presses},1`);
  await site.expectText("spread {\n    grid 5 x 10\n    source (4, 9)\n    target (5, 10)\n    find path\n}");
  await expect(site.cell(4, 9)).toHaveClass(/role-source/);
  await expect(site.cell(5, 10)).toHaveClass(/role-target/);
  // The target goes with the first of these, and an error appears.
  await press("Remove the bottom row", 3, (presses) => `${5 - presses},10,1`);
  await press("Remove the right column", 2, (presses) => `2,${10 - presses},1`);
  await press("Add a layer", 3, (presses) => `2,8,${1 + presses}`);
  await expect(page.locator("circle.beneath")).toHaveCount(16);
});

test("the calendar is set to another day, and erasing makes no month", async ({ site, page }) => {
  await site.visit("#example=tile/calendar");
  await expect(site.cell(1, 3)).toHaveClass(/role-left-free/);
  await page.getByRole("button", { name: "left free" }).click();
  for (const [row, column] of [
    [1, 3],
    [2, 4],
    [4, 7],
    [3, 6],
  ] as const) {
    const before = await site.cell(row, column).getAttribute("class");
    await site.cell(row, column).click();
    await expect(site.cell(row, column)).not.toHaveAttribute("class", before ?? "");
  }
  await expect.poll(() => site.text()).toContain("leave Oct, 6\n");
  await page.getByRole("button", { name: /^wall/ }).click();
  await site.cell(1, 7).click();
  await expect.poll(() => site.text()).toContain("May Jun .\n");
});

test("a cell that is erased among several pieces joins none", async ({ site, page }) => {
  await site.open("tile { grid 1 x 3; pieces { ABB } }");
  await page.locator("#drawings").getByText("pieces").click();
  await site.button("solid B").click();
  await site.cell(1, 3).click();
  await site.expectText("tile { grid 1 x 3; pieces { AB. } }");
});

test("hexagons and triangles are painted and grown", async ({ site }) => {
  const spec = (lattice: string, ...rows: string[]) =>
    `lattice ${lattice}\nspread {\n    grid {\n${rows.map((row) => `        ${row}\n`).join("")}    }\n}`;
  await site.open(spec("hex", " * .", ". . ."));
  await expect(site.cell(1, 2)).toHaveAttribute("points", /^(\S+ ){5}\S+$/);
  await site.cell(2, 3).click();
  await site.button("Add a row at the bottom").click();
  await site.expectText(spec("hex", " * .", ". # .", " . ."));
  await site.expectAnswers("minimize time: 3");

  await site.open(spec("triangle", "*v^", "v^v"), "triangles");
  await expect(site.cell(1, 1)).toHaveAttribute("points", /^(\S+ ){2}\S+$/);
  await site.button("Add a column on the left").click();
  await site.expectText(spec("triangle", "v*v^", "^v^v"));
  await site.cell(1, 3).click();
  await site.expectText(spec("triangle", "v*#^", "^v^v"));
  await site.expectAnswers("minimize time: 4");
});

test.describe("on a phone in the dark", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

  test("a finger paints, and nothing is wider than the screen", async ({ site, page }) => {
    await site.open(board("...", "..."));
    await page.locator("#tabs").getByText("Draw").tap();
    await site.cell(1, 1).tap();
    await site.cell(2, 1).tap();
    await site.expectAnswers("count: 2");
    for (const body of [page.locator("body"), site.frame.locator("body")]) {
      expect(await body.evaluate((one) => one.ownerDocument.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
      const ink = await body.evaluate((one) => getComputedStyle(one).color.match(/\d+/)?.[0]);
      expect(Number(ink)).toBeGreaterThan(200);
    }
    await page.locator("#tabs").getByText("Text").tap();
    await expect(site.editor).toBeVisible();
    await site.expectText(board("#..", "#.."));
  });
});
