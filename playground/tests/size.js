// Prints as JSON how many bytes the whole built site is, in the two compressions that hosts use.

import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";

const site = path.join(import.meta.dirname, "../dist");
const paths = readdirSync(site, { recursive: true, encoding: "utf8" }).map((name) => path.join(site, name));
const files = paths.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file));
const total = (/** @type {(bytes: Buffer) => Buffer} */ compress) =>
  files.reduce((sum, bytes) => sum + compress(bytes).length, 0);
console.log(JSON.stringify({ gzip: total(gzipSync), Brotli: total(brotliCompressSync) }));
