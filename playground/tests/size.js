// As a program, prints as JSON how many bytes the whole built site is, in the two compressions that hosts use.

import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";

/** @param {(bytes: Buffer) => Buffer} compress */
export function siteBytes(compress) {
  const site = path.join(import.meta.dirname, "../dist");
  const paths = readdirSync(site, { recursive: true, encoding: "utf8" }).map((name) => path.join(site, name));
  const files = paths.filter((file) => statSync(file).isFile());
  return files.reduce((sum, file) => sum + compress(readFileSync(file)).length, 0);
}

if (process.argv[1] === import.meta.filename) {
  console.log(JSON.stringify({ gzip: siteBytes(gzipSync), Brotli: siteBytes(brotliCompressSync) }));
}
