// A puzzle with its files, as one ZIP file.

import { strToU8, unzipSync, zipSync } from "fflate";
import type { Files } from "../engine/types.ts";

/** Each file lies where the text names it, or as near to that as stays within the archive. */
export function pack(name: string, text: string, files: Files): Uint8Array<ArrayBuffer> {
  const entries = new Map<string, Uint8Array>();
  for (const [path, bytes] of [...files].sort(([one], [other]) => (one < other ? -1 : 1))) {
    let place = withinArchive(path);
    while (entries.has(place)) place = `other/${place}`;
    entries.set(place, bytes);
  }
  let main = withinArchive(name.replace(/[/\\]/g, "-"));
  while (entries.has(main)) main = `main ${main}`;
  return zipSync(Object.fromEntries([[main, strToU8(text)], ...entries]));
}

export function withinArchive(path: string): string {
  const parts = path.split(/[/\\]/).filter((part) => !/^(\.{0,2}|\w:)$/.test(part));
  return parts.join("/") || "file";
}

/** The files by their paths, without the hidden ones that a system adds. */
export function unpack(bytes: Uint8Array, mostBytes: number): Files {
  let size = 0;
  const entries = unzipSync(bytes, {
    filter({ name, originalSize }) {
      size += originalSize;
      if (size > mostBytes) throw new Error(`it holds more than ${mostBytes >> 20} MB`);
      return !/\/$|^__MACOSX\/|(^|\/)\.DS_Store$/.test(name);
    },
  });
  return new Map(Object.entries(entries));
}
