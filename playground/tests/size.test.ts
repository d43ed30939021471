import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { siteBytes } from "./size.js";

test("the whole site is under 2 MB with gzip", () => {
  expect(siteBytes(gzipSync)).toBeLessThan(2_000_000);
});
