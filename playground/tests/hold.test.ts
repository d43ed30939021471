import { expect, link, test } from "./site.ts";

const STRIP = "tile { grid 2 x 3; pieces any domino; count }";

test("markup from a link is only text, wherever it is shown", async ({ site, page }) => {
  const markup = "</pre></head><b id=leak>bold</b>";
  const label = "<b/id=leak>";
  const text = `// ${markup}\nfold "${markup}" {\n  grid {\n. ${label} . .\nB C D E\n. F . .\n}\n  find opposite of F\n}`;
  await site.visit(link({ name: markup, text, files: [[markup, ""]] }));
  await expect(site.frame.locator("h2")).toContainText(markup);
  await expect(site.frame.locator(".answer")).toContainText(label);
  await expect(page.locator("#surface")).toContainText(label);
  await expect(page.locator("#files")).toContainText(markup);
  await expect(site.frame.locator("#leak")).toHaveCount(0);
  expect(await site.frame.locator("body").evaluate(() => origin)).toBe("null");
  await site.write(`// ${markup}\ntile { grid from "${label}" }`);
  await expect(page.locator("#problems")).toContainText(label);
  await site.button("My puzzles").click();
  await expect(page.locator("#mine-list")).toContainText(markup);
  await expect(page.locator("#leak")).toHaveCount(0);
});

test("a link that is cut short or too large is refused in words", async ({ site }) => {
  await site.visit(link({ name: "a", text: STRIP }).slice(0, -9));
  await expect(site.notice).toContainText("cut short");
  await site.expectAnswers("find: some");
  await site.visit(link({ name: "a", text: " ".repeat(20 << 20) }));
  await expect(site.notice).toContainText("holds too much");
  await site.open(STRIP);
  await expect(site.notice).toBeHidden();
});

test("a query that needs too much memory is stopped at the ceiling", async ({ site }) => {
  await site.open("tile { grid 100 x 100; pieces any squares 1..99; minimize pieces }");
  await site.button("Run").click();
  await expect(site.status).toContainText("A query needed more memory", { timeout: 60_000 });
  await site.expectAnswers(/memory ceiling(;|$)/);
  await site.open("tile { grid 2400 x 2400; pieces any hexominoes; count }", "larger");
  await site.button("Run").click();
  await expect(site.status).toContainText("memory", { timeout: 60_000 });
  await site.write(STRIP);
  await site.expectAnswers("count: 3");
});

test("a download of the solver that fails is named, and tried again", async ({ site, page }) => {
  await page.route("**/*.xz", (route) => route.fulfill({ body: "<p>Sign in to this network" }), { times: 1 });
  await page.route("**/*.xz", (route) => route.abort(), { times: 1 });
  await site.open(STRIP);
  await expect(site.status).toContainText("could not be downloaded");
  await site.expectAnswers("count: 3");
  await expect(site.notice).toBeHidden();
});

test("a worker that dies is restarted with a message, and the text is kept", async ({ site, page }) => {
  await site.open(STRIP);
  await site.expectAnswers("count: 3");
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      JSON.parse = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }
  await site.button("Run").click();
  await expect(site.status).toContainText("The solver was restarted");
  await site.write(STRIP.replace("3", "4"));
  await expect(site.notice).toContainText("The checker was restarted");
  await site.expectText(STRIP.replace("3", "4"));
  await site.write(STRIP.replace("3", "5"));
  await site.expectAnswers("count: 8");
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("it works offline after one visit", async ({ site, page }) => {
    await site.visit();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.closeServer();
    await page.reload();
    await site.write(STRIP);
    await site.expectAnswers("count: 3");
    await site.write("spread { grid 30 x 30; moves knight; choose anywhere; minimize sources within 1 }");
    await site.button("Run").click();
    await expect(page.locator("#progress")).toContainText("at most");
    await site.button("Stop").click();
    await expect(site.status).toContainText("Stopped");
    await site.visit("reference/diagnostics.html");
    await expect(page.locator("#syntax")).toBeVisible();
  });
});
