// The visitor's own work. Texts are in local storage, which is written before a keystroke ends.
// Their files and pictures may be large, and are in IndexedDB.

import * as database from "idb-keyval";
import type { Files } from "../engine/types.ts";

const PREFIX = "puzzlespec.draft.";
const PICTURE_PREFIX = "puzzlespec.picture.";

export interface Content {
  name: string;
  text: string;
  files: Files;
}

export interface Stored {
  id: string;
  name: string;
  text: string;
  /** In milliseconds since 1970. */
  saved: number;
}

/** What is in the editor. It is stored when it is first changed, and always as a new entry. */
export class Draft {
  content: Content;
  #stored: Stored | undefined;
  #storedFiles: Files | undefined;
  #storedPicture = "";

  constructor(content: Content) {
    this.content = content;
  }

  static async load(id: string): Promise<Draft | undefined> {
    const stored = read(id);
    if (!stored) return undefined;
    const files = (await database.get<Files>(PREFIX + id)) ?? new Map();
    const draft = new Draft({ name: stored.name, text: stored.text, files });
    draft.#stored = stored;
    draft.#storedFiles = files;
    return draft;
  }

  get id(): string | undefined {
    return this.#stored?.id;
  }

  /**
   * If another tab has changed the entry meanwhile, both versions are kept. A new entry gets a name that
   * no other has, unless the visitor is typing it.
   */
  async save(isRenamed: boolean): Promise<void> {
    const last = this.#stored;
    const isNew = !last || read(last.id)?.saved !== last.saved;
    const id = isNew ? crypto.getRandomValues(new Uint32Array(2)).join("") : last.id;
    if (isNew && !isRenamed) this.content = { ...this.content, name: unusedName(this.content.name) };
    const { name, text, files } = this.content;
    const stored = { id, name, text, saved: Math.max(Date.now(), (last?.saved ?? 0) + 1) };
    localStorage.setItem(PREFIX + id, JSON.stringify(stored));
    this.#stored = stored;
    askToKeepStorage();
    if (isNew ? files.size > 0 : files !== this.#storedFiles) {
      // Undo may bring the stored files back before this is written.
      this.#storedFiles = undefined;
      await database.set(PREFIX + id, files);
    }
    if (files === this.content.files) this.#storedFiles = files;
  }

  /** Keeps a picture with the entry, if there is one. */
  async illustrate(picture: string): Promise<void> {
    if (!this.id || !read(this.id) || this.id + picture === this.#storedPicture) return;
    this.#storedPicture = this.id + picture;
    await database.set(PICTURE_PREFIX + this.id, picture);
  }
}

/** An SVG image. */
export function storedPicture(id: string): Promise<string | undefined> {
  return database.get<string>(PICTURE_PREFIX + id);
}

let hasAsked = false;

/** Without this, a browser may clear the storage of a site that has not been visited for a while. */
function askToKeepStorage(): void {
  if (!hasAsked) void navigator.storage?.persist().catch(console.warn);
  hasAsked = true;
}

function unusedName(name: string): string {
  const taken = new Set(allStored().map((stored) => stored.name));
  let unused = name;
  for (let number = 2; taken.has(unused); number++) unused = `${name || "untitled"} ${number}`;
  return unused;
}

/** The newest first. There are none if the browser allows no storage. */
export function allStored(): Stored[] {
  try {
    const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ids.flatMap((key) => read(key.slice(PREFIX.length)) ?? []).sort((one, other) => other.saved - one.saved);
  } catch {
    return [];
  }
}

export async function removeStored(id: string): Promise<void> {
  localStorage.removeItem(PREFIX + id);
  await database.delMany([PREFIX + id, PICTURE_PREFIX + id]);
}

function read(id: string): Stored | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
  } catch {
    return undefined;
  }
}
