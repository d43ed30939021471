// The starters and the gallery, each with a picture of its first answer.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Plugin } from "vite";
import type { Pages, Report } from "../src/engine/types.ts";
import { firstPicture } from "../src/run/picture.ts";
import { binding } from "./library.ts";

const GALLERY = "../specs";
const KINDS = ["fold", "tile", "spread"];
const MODULE = "virtual:examples";

export interface Example {
  id: string;
  kind: string;
  title: string;
  summary: string;
  text: string;
  files: [path: string, bytes: number[]][];
  /** An SVG image. */
  picture: string;
}

export function examples(): Plugin {
  return {
    name: "examples",
    resolveId: (id) => (id === MODULE ? `\0${id}` : undefined),
    load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      const starters = KINDS.map((kind) => example(`starters/${kind}.puzzle`, kind, kind, `my ${kind} puzzle`));
      const gallery = KINDS.flatMap((kind) => {
        const names = readdirSync(`${GALLERY}/${kind}`).flatMap((file) => file.match(/^(.*)\.puzzle$/)?.[1] ?? []);
        return names
          .sort()
          .map((name) =>
            example(`${GALLERY}/${kind}/${name}.puzzle`, `${kind}/${name}`, kind, name.replaceAll("-", " ")),
          );
      });
      return `export const starters = ${JSON.stringify(starters)}, gallery = ${JSON.stringify(gallery)};`;
    },
  };
}

function example(file: string, id: string, kind: string, title: string): Example {
  const text = readFileSync(file, "utf8");
  const comment = text.match(/^(\/\/.*\r?\n)*/)?.[0].replace(/^\/\/ ?/gm, "") ?? "";
  // Up to the first stop after two words, since one before that ends a title or an abbreviation.
  const summary =
    comment
      .replace(/\s+/g, " ")
      .replaceAll("`", "")
      .match(/^(\S+ ){2}.*?(?<!\.)[.?](?= )/)?.[0] ?? "";
  const files = namedFiles(path.dirname(file), text);
  return { id, kind, title, summary, text, files, picture: pictureOf(text, files) };
}

function namedFiles(folder: string, text: string, known: Example["files"] = []): Example["files"] {
  const { paths }: Report = JSON.parse(new binding.Editor("example.puzzle", text, loader(known)).report());
  if (paths.length === known.length) return known;
  return namedFiles(
    folder,
    text,
    paths.map((name) => [name, [...readFileSync(path.join(folder, name))]]),
  );
}

function loader(files: Example["files"]): binding.Files {
  const made = new binding.Files();
  for (const [name, bytes] of files) made.add(name, new Uint8Array(bytes));
  return made;
}

function pictureOf(text: string, files: Example["files"]): string {
  let picture: string | undefined;
  const host: binding.Host = {
    secondsLeft: () => 2,
    shouldStop: () => picture !== undefined,
    started() {},
    progressed() {},
    answered() {},
    wantsPage: () => true,
    page(html) {
      picture ??= firstPicture(html);
    },
  };
  const pages: Pages = JSON.parse(binding.solve("example.puzzle", text, loader(files), "null", host));
  picture ??= firstPicture(pages.html);
  if (!picture) throw new Error(`this example draws nothing:\n${text}`);
  return picture;
}
