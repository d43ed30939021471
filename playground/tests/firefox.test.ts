// What browsers are likeliest to differ in: workers, Stop, storage, links and frames. Playwright cannot
// drive a plain Firefox, so these go through WebDriver.

import { expect, test } from "@playwright/test";
import { Builder, By, Key, until, type WebDriver } from "selenium-webdriver";
import { Options, ServiceBuilder } from "selenium-webdriver/firefox.js";
import * as older from "./release-0.2.ts";
import { serve } from "./server.js";
import { link, misfits } from "./site.ts";

const PATIENCE_MS = 15_000;
let browser: WebDriver;
let server: Awaited<ReturnType<typeof serve>>;

test.beforeAll(async () => {
  const options = new Options().addArguments("-headless").windowSize({ width: 1280, height: 800 });
  if (process.env.FIREFOX) options.setBinary(process.env.FIREFOX);
  const driver = new ServiceBuilder(process.env.GECKODRIVER ?? "geckodriver");
  browser = await new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(driver).build();
});
test.afterAll(() => browser?.quit());

// Another port is another site, with an empty storage.
test.beforeEach(async () => {
  await browser.switchTo().defaultContent();
  server = await serve();
});
test.afterEach(() => server.close());

const find = (selector: string) => browser.wait(until.elementLocated(By.css(selector)), PATIENCE_MS);
const words = (selector: string) => expect.poll(() => find(selector).getText());
const open = (text: string) => browser.get(server.address + link({ name: "test", text }));

async function inFrame<T>(act: () => Promise<T>): Promise<T> {
  await browser.switchTo().frame(await find("#pages iframe:last-child:not(.loading)"));
  return act().finally(() => browser.switchTo().defaultContent());
}

/** A frame may be replaced while it is being read. */
const answer = () => expect.poll(() => inFrame(() => find(".answer").getText()).catch(String));

test("in Firefox, a link from release 0.2 is solved, edited and kept with its file", async () => {
  await browser.get(server.address + older.LINK);
  await answer().toBe("count: 11");
  await find(".cm-line:last-child").click();
  await browser.actions().sendKeys("// mine").perform();
  await words(".cm-content").toContain("// mine");
  await browser.navigate().refresh();
  await words(".cm-content").toContain("// mine");
  await answer().toBe("count: 11");
});

test("in Firefox, Stop keeps the bounds", async () => {
  await open("spread { grid 30 x 30; moves knight; choose anywhere; minimize sources within 1 }");
  await find("#run").click();
  await words("#progress").toContain("at most");
  await find("#stop").click();
  await words("#status").toContain("Stopped");
  await answer().toMatch(/interrupt.*at most \d+/);
});

test("in Firefox, pictures fit and are enlarged, and an index leads to its run", async () => {
  await open("spread { grid 12 x 40; source (1, 1) }\nspread for side in 2..40 { grid $side x 3; source (1, 1) }");
  await words("#status").toContain("40 questions answered");
  await expect.poll(() => inFrame(() => browser.findElements(By.css(".index a"))).catch(() => [])).toHaveLength(39);
  const height = await browser.executeScript<number>("return document.querySelector('#pages').clientHeight");
  expect(await inFrame(() => browser.executeScript(misfits, height))).toEqual([]);
  await inFrame(() => find(".enlarge").click());
  await find("#pages .enlarged");
  await expect.poll(() => inFrame(async () => (await find(".viewer svg").getRect()).width)).toBeGreaterThan(1000);
  await inFrame(() => find(".viewer .controls > :last-child").click());
  await find("#pages iframe:not(.enlarged)");
  await inFrame(() => find(".index a:last-child").sendKeys(Key.ENTER));
  await expect
    .poll(() => browser.executeScript("return document.querySelector('#pages').scrollTop"))
    .toBeGreaterThan(1500);
  await answer().toBe("minimize time: 50");
});
