// Files that are opened or dropped: specs, and the files that specs name.

import type { EditorView } from "@codemirror/view";
import { byId } from "../dom.ts";
import { openGrid } from "../draw/grids.ts";
import { checker, setFiles, specOf } from "../editor/state.ts";
import type { Files, Spec } from "../engine/types.ts";
import { causeOf, endNotice, inform, warn } from "../notice.ts";
import { unpack, withinArchive } from "./archive.ts";
import type { Desk } from "./desk.ts";

const MOST_MEGABYTES = 64;
const PICTURE_FILE = /\.(csv|tsv|txt|map|asc|png)$/i;

type Given = Map<string, Uint8Array<ArrayBuffer>>;

export function acceptFiles(view: EditorView, desk: Desk): void {
  const picker = byId<HTMLInputElement>("picker");
  const take = (list: FileList) => open([...list], view, desk).catch((error) => warn(`${causeOf(error)}.`));
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files) void take(picker.files);
    picker.value = "";
  };
  const onFiles = (act: (files: FileList) => void) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Neither the browser nor the editor is to open them.
    event.preventDefault();
    event.stopPropagation();
    act(event.dataTransfer.files);
  };
  const veil = byId("drop");
  const setVeil = (isShown: boolean) => {
    veil.hidden = !isShown;
  };
  addEventListener(
    "dragover",
    onFiles(() => setVeil(true)),
    true,
  );
  addEventListener(
    "drop",
    onFiles((files) => void take(files)),
    true,
  );
  addEventListener("drop", () => setVeil(false), true);
  veil.ondragleave = () => setVeil(false);
}

/** A file that the open spec names joins it. Any other becomes a draft of its own. */
async function open(list: File[], view: EditorView, desk: Desk): Promise<void> {
  if (list.length === 0) return;
  endNotice();
  const given: Given = new Map();
  for (const file of list) {
    try {
      if (file.size > MOST_MEGABYTES << 20) throw new Error(`it is larger than ${MOST_MEGABYTES} MB`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      const held: Files = /\.zip$/i.test(file.name)
        ? unpack(bytes, MOST_MEGABYTES << 20)
        : new Map([[file.name, bytes]]);
      if (held.size === 0) throw new Error("it is empty");
      for (const [path, content] of held) given.set(path, content);
    } catch (error) {
      throw new Error(`\`${file.name}\` cannot be opened: ${causeOf(error)}`);
    }
  }
  const current = specOf(view.state);
  const wanted = await withNamedFiles(current, given);
  if (wanted.used.size === given.size) {
    view.dispatch({ effects: setFiles.of(wanted.files) });
    const names = [...given.keys()].map((name) => `\`${name}\``).join(", ");
    const hasReplaced = [...current.files].some(([path, bytes]) => wanted.files.get(path) !== bytes);
    return inform(`This puzzle now has ${names}.${hasReplaced ? " Undo brings back what it had." : ""}`);
  }
  const drafts = [];
  const faults = new Map<string, string>();
  for (const [name, bytes] of given) {
    if (PICTURE_FILE.test(name)) continue;
    try {
      const text = await checker.call("open", name, bytes);
      drafts.push({ name, text, ...(await withNamedFiles({ ...current, text, files: new Map() }, given)) });
    } catch (error) {
      faults.set(name, causeOf(error));
    }
  }
  const used = new Set(drafts.flatMap((draft) => [...draft.used].filter((name) => name !== draft.name)));
  for (const { name, text, files } of drafts) {
    if (!used.has(name) || used.size === given.size) desk.create({ name: stem(name), text, files });
  }
  for (const [name, bytes] of given) {
    if (PICTURE_FILE.test(name) && !used.has(name)) await openGrid(name, bytes, view, desk);
  }
  for (const [name, fault] of faults) {
    if (!used.has(name)) throw new Error(`\`${name}\` cannot be opened: ${fault}`);
  }
}

/** Gives each path that a spec names the file that matches it best. Paths that have no file yet come first. */
async function withNamedFiles(spec: Spec, given: Given): Promise<{ files: Files; used: Set<string> }> {
  const [files, used, served] = [new Map(spec.files), new Set<string>(), new Set<string>()];
  // Outside an archive a browser tells no folders, so at last the name alone will do.
  const matches = [
    (name: string, place: string) => name === place,
    (name: string, place: string) => name.endsWith(`/${place}`),
    (name: string, place: string) => lastPart(name) === lastPart(place),
  ];
  for (let before = -1; before < used.size; ) {
    before = used.size;
    const { paths } = await checker.call("report", { ...spec, files });
    for (const group of [false, true].map((has) => paths.filter((path) => files.has(path) === has).sort())) {
      for (const isMatch of matches) {
        for (const path of group.filter((one) => !served.has(one))) {
          const match = [...given].find(([name]) => !used.has(name) && isMatch(name, withinArchive(path)));
          if (!match) continue;
          files.set(path, match[1]);
          used.add(match[0]);
          served.add(path);
        }
      }
    }
  }
  return { files, used };
}

function lastPart(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function stem(name: string): string {
  return lastPart(name).replace(/\.[^.]*$/, "");
}
