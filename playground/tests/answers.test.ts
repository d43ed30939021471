// The pane of answers, and the frame in it.

import { writeFileSync } from "node:fs";
import { expect, type Site, test } from "./site.ts";

async function solveSweep(site: Site): Promise<void> {
  await site.open("spread for side in 2..20 for copy in 1..4 { grid $side x 3; source (1, 1) }");
  await site.button("Run").click();
  await expect(site.status).toContainText("76 questions answered");
  await expect(site.frame.locator(".index a")).toHaveCount(76);
}

for (const width of [1280, 360]) {
  test.describe(`at ${width} px`, () => {
    test.use({ viewport: { width, height: 720 } });

    test("a picture is enlarged over the whole window, with its player", async ({ site, page }) => {
      await site.open("spread { grid 12 x 40; source (1, 1) }");
      const small = await site.frame.locator(".stage > svg").first().boundingBox();
      await site.frame.locator(".stage > svg").first().click();
      const [viewer, frame] = [site.frame.getByRole("dialog"), page.locator("#pages iframe")];
      await expect.poll(() => frame.boundingBox()).toEqual({ x: 0, y: 0, width, height: 720 });
      const size = async () => (await viewer.locator(".stage > svg").first().boundingBox())?.width ?? 0;
      await expect.poll(size).toBeGreaterThan(1.45 * (small?.width ?? Infinity));
      const first = await size();
      await viewer.getByRole("button", { name: "Larger" }).click();
      expect(await size()).toBeCloseTo(1.5 * first, 0);
      await viewer.getByRole("slider").fill("3");
      await page.keyboard.press("Escape");
      await expect(viewer).toHaveCount(0);
      await expect(site.frame.locator("output")).toHaveText("tick 3 of 50");
      await expect(frame).not.toHaveClass("enlarged");
      await expect(site.frame.getByRole("button", { name: "Enlarge" })).toBeFocused();
    });

    test("a link in a sweep's index leads to its run", async ({ site }) => {
      await solveSweep(site);
      for (const side of [12, 20]) {
        await site.frame
          .locator(".index p", { hasText: `side = ${side},` })
          .getByText("3", { exact: true })
          .click();
        await expect(site.frame.getByRole("heading", { name: `side = ${side}, copy = 3` })).toBeInViewport();
      }
    });

    test("long comments wrap beside a long row", async ({ site, page }) => {
      const words = "and so on, ".repeat(30);
      await site.open(`// ${words}\nspread { // ${words}\n  grid { *${".".repeat(150)} }\n}`);
      if (width < 760) await page.locator("#tabs").getByText("Text").click();
      await expect(page.locator(".token-comment")).toHaveCount(2);
      const right = async (selector: string) =>
        Math.max(
          ...(await page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right))),
        );
      expect(await right(".token-comment")).toBeLessThanOrEqual(await right("#editor"));
      expect((await page.locator(".cm-line").nth(2).boundingBox())?.height).toBeLessThan(30);
    });
  });
}

test("the keyboard scrolls the answers, and its shortcuts work there", async ({ site, page }) => {
  await solveSweep(site);
  const scrolled = () => page.locator("#pages").evaluate((pane) => pane.scrollTop);
  await site.button("Run").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("PageDown");
  await expect.poll(scrolled).toBeGreaterThan(300);
  await site.frame.getByRole("button", { name: "Show all" }).focus();
  await page.keyboard.press("End");
  await expect.poll(scrolled).toBeGreaterThan(1000);
  await page.keyboard.press("Shift+Alt+F");
  await expect(page.locator(".cm-line")).toHaveCount(5);
});

test("a file may be dropped on the answers", async ({ site, page, context }, info) => {
  await site.open("tile { grid 2 x 3; pieces any domino; count }");
  const file = info.outputPath("longer.puzzle");
  writeFileSync(file, "tile { grid 2 x 4; pieces any domino; count }");
  const { x = 0, y = 0 } = (await site.frame.locator(".answer").boundingBox()) ?? {};
  const [browser, data] = [await context.newCDPSession(page), { items: [], files: [file], dragOperationsMask: 1 }];
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: x + 5, y: y + 5, data });
  }
  await site.expectAnswers("count: 5");
});
