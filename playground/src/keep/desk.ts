// Which draft is in the editor. The address names it, so that Reload and Back do as they should.

import { gallery, starters } from "virtual:examples";
import { EditorState, type Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { button, byId, element } from "../dom.ts";
import { files, setFiles } from "../editor/state.ts";
import { causeOf, inform, warn } from "../notice.ts";
import { allStored, type Content, Draft } from "./drafts.ts";
import { fromFragment, LINK_PREFIX } from "./link.ts";

export const EXAMPLE_PREFIX = "#example=";
export const DRAFT_PREFIX = "#mine=";
const FIRST_EXAMPLE = `${EXAMPLE_PREFIX}tile`;

export class Desk {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  readonly #onOpen: (isExample: boolean) => void;
  readonly #name = byId<HTMLInputElement>("name");
  #draft = new Draft({ name: "", text: "", files: new Map() });
  #picture: string | undefined;

  constructor(view: EditorView, extensions: Extension, onOpen: (isExample: boolean) => void) {
    this.#view = view;
    this.#extensions = extensions;
    this.#onOpen = onOpen;
    this.#name.oninput = () => this.save(true);
    addEventListener("hashchange", () => this.followAddress());
  }

  get content(): Content {
    return this.#draft.content;
  }

  /** Opens what the address names, or else the latest work, or else an example. */
  async followAddress(): Promise<void> {
    const latest = allStored()[0];
    const fallback = latest ? DRAFT_PREFIX + latest.id : FIRST_EXAMPLE;
    const { hash } = location;
    let fault = "";
    const draft = await draftAt(hash || fallback).catch((error) => {
      fault = causeOf(error);
      return draftAt(fallback).catch(() => draftAt(FIRST_EXAMPLE));
    });
    if (hash !== location.hash) return;
    this.#show(draft, hash.startsWith(EXAMPLE_PREFIX));
    if (fault) warn(`This link cannot be opened: ${fault}.`);
    if (draft.id) history.replaceState(null, "", DRAFT_PREFIX + draft.id);
  }

  /** Opens and stores a new draft. */
  create(content: Content): void {
    history.pushState(null, "", "#");
    this.#show(new Draft(content), false);
    this.save();
  }

  /** Stores the editor's text and files. */
  save(isRenamed = false): void {
    const { state } = this.#view;
    this.#draft.content = { name: this.#name.value, text: state.doc.toString(), files: state.field(files) };
    this.#draft.save(isRenamed).catch(() => warn("This browser cannot keep your work. Use Save to keep it as a file."));
    if (!isRenamed) this.#name.value = this.content.name;
    this.illustrate(this.#picture);
    const address = this.#draft.id ? DRAFT_PREFIX + this.#draft.id : location.hash;
    if (address !== location.hash) history.replaceState(null, "", address);
    this.#showNames();
  }

  /** Gives the open puzzle the picture of its answer, for the list of the visitor's own. */
  illustrate(picture: string | undefined): void {
    this.#picture = picture;
    if (picture) this.#draft.illustrate(picture).catch(console.warn);
  }

  #show(draft: Draft, isExample: boolean): void {
    const { name, text, files: attached } = draft.content;
    this.#draft = draft;
    this.#picture = undefined;
    this.#name.value = name;
    this.#view.setState(EditorState.create({ doc: text, extensions: [files.init(() => attached), this.#extensions] }));
    this.#showNames();
    this.#onOpen(isExample);
  }

  #showNames(): void {
    const { name, files: attached } = this.content;
    const chip = (path: string) => {
      const remove = () => {
        this.#view.dispatch({ effects: setFiles.of(new Map([...attached].filter(([other]) => other !== path))) });
        inform(`\`${path}\` was taken out of this puzzle. Undo puts it back.`);
      };
      return element("li", {}, path, button(remove, { ariaLabel: `Remove ${path}` }, "×"));
    };
    document.title = `${name || "untitled"} · puzzlespec`;
    byId("save-spec").textContent = attached.size > 0 ? "The text and its files (.zip)" : "The text (.puzzle)";
    byId("files").replaceChildren(...[...attached.keys()].map(chip));
  }
}

async function draftAt(fragment: string): Promise<Draft> {
  if (fragment.startsWith(LINK_PREFIX)) return new Draft(await fromFragment(fragment));
  if (fragment.startsWith(DRAFT_PREFIX)) {
    const draft = await Draft.load(fragment.slice(DRAFT_PREFIX.length));
    if (draft) return draft;
    throw new Error("it names a puzzle that this browser does not have. Share makes a link that works anywhere");
  }
  const example = [...starters, ...gallery].find(({ id }) => EXAMPLE_PREFIX + id === fragment);
  if (!example) throw new Error("it names no puzzle");
  const attached = example.files.map(([path, bytes]) => [path, new Uint8Array(bytes)] as const);
  return new Draft({ name: example.title, text: example.text, files: new Map(attached) });
}
