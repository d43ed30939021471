import { expect, test } from "./site.ts";

test("a first visit shows a solved puzzle, the three kinds and the gallery", async ({ site, page }) => {
  await site.visit();
  await site.expectAnswers("find: some");
  await expect(site.frame.locator("figure svg").first()).toBeVisible();
  const welcome = page.getByRole("region", { name: "Start a puzzle" });
  await expect(welcome.locator("strong")).toHaveText(["My pieces", "My grid", "fold", "tile", "spread", "Gallery"]);
  await welcome.getByRole("link", { name: /^spread/i }).click();
  await site.expectAnswers(/^minimize time: \d+$/);
  await welcome.getByRole("button", { name: /^Gallery/ }).click();
  const die = page.locator('a[href="#example=fold/die"]');
  await expect(die.locator("img")).not.toHaveJSProperty("naturalWidth", 0);
  await die.click();
  await expect(site.frame.locator(".answer").first()).toHaveText("find opposite of 1: 6 ✓");
});

test("the reference is a click away, and its examples open in the playground", async ({ site, page, context }) => {
  await site.visit();
  const [reference] = await Promise.all([context.waitForEvent("page"), page.getByText("Reference").click()]);
  await reference.locator("nav").getByText("Grids").click();
  const example = reference.locator(".example").first();
  const firstLine = (await example.locator("code").innerText()).split("\n")[0] ?? "";
  const [tried] = await Promise.all([context.waitForEvent("page"), example.getByText("Try it").click()]);
  await expect(tried.locator(".cm-line").first()).toHaveText(firstLine);
  await expect(tried.locator("#status")).toContainText(" in ");
});
