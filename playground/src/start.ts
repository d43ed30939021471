// Where to begin: the three kinds, the gallery, and the visitor's own puzzles.

import { type Example, gallery, starters } from "virtual:examples";
import { button, byId, element } from "./dom.ts";
import { askForGrid, startTray } from "./draw/grids.ts";
import mazePicture from "./draw/maze.svg?raw";
import trayPicture from "./draw/tray.svg?raw";
import { type Desk, DRAFT_PREFIX, EXAMPLE_PREFIX } from "./keep/desk.ts";
import { allStored, removeStored, type Stored, storedPicture } from "./keep/drafts.ts";

export function offerStarts(desk: Desk): void {
  const [examples, mine] = [byId<HTMLDialogElement>("gallery-dialog"), byId<HTMLDialogElement>("mine-dialog")];
  const own = (start: () => void, picture: string, title: string, summary: string) => {
    const onclick = () => {
      examples.close();
      start();
    };
    return button(onclick, { className: "card kind" }, thumbnail({ picture }), caption(title, summary));
  };
  const starts = () => [
    own(() => startTray(desk), trayPicture, "My pieces", "Paint a tray and your own pieces."),
    own(askForGrid, mazePicture, "My grid", "Paste a maze, a plan or a net."),
    ...starters.map(kindCard),
  ];
  const showGallery = () => {
    const shelf = (kind: string) => [
      element("h3", {}, kind),
      element("div", { className: "cards" }, ...gallery.filter((example) => example.kind === kind).map(card)),
    ];
    byId("new-kinds").replaceChildren(...starts());
    byId("shelves").replaceChildren(...starters.flatMap(({ kind }) => shelf(kind)));
    examples.showModal();
  };
  byId("new").onclick = showGallery;
  byId("mine").onclick = () => {
    listMine();
    mine.showModal();
  };
  for (const dialog of [examples, mine]) {
    dialog.onclick = ({ target }) => {
      if (target === dialog || (target as Element).closest("a")) dialog.close();
    };
  }

  const last = gallery.at(-1);
  const more = button(showGallery, { className: "card kind" }, ...(last ? [thumbnail(last)] : []));
  more.append(caption("Gallery", `${gallery.length} puzzles to try and change.`));
  byId("welcome-kinds").replaceChildren(...starts(), more);
  byId("welcome").hidden = allStored().length > 0 || location.hash !== "";
  byId("welcome-close").onclick = () => {
    byId("welcome").hidden = true;
  };
}

function card(example: Example): HTMLElement {
  const href = EXAMPLE_PREFIX + example.id;
  return element("a", { className: "card", href }, thumbnail(example), caption(example.title, example.summary));
}

function kindCard(example: Example): HTMLElement {
  const made = card({ ...example, title: example.kind });
  made.classList.add("kind");
  return made;
}

function thumbnail({ picture }: { picture: string }): HTMLElement {
  return element("img", { src: addressOf(picture), alt: "" });
}

function addressOf(picture: string): string {
  return `data:image/svg+xml,${encodeURIComponent(picture)}`;
}

function caption(title: string, summary: string): HTMLElement {
  return element("span", { className: "caption" }, element("strong", {}, title), element("span", {}, summary));
}

function listMine(): void {
  const item = ({ id, name, text, saved }: Stored) => {
    const title = name || "untitled";
    const when = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const remove = async () => {
      if (confirm(`Delete “${title}” for good?`)) await removeStored(id);
      listMine();
    };
    const image = element("img", { alt: "" });
    storedPicture(id).then((picture) => picture && image.setAttribute("src", addressOf(picture)), console.warn);
    const link = element(
      "a",
      { href: DRAFT_PREFIX + id },
      image,
      caption(title, when),
      element("code", {}, text.slice(0, 120)),
    );
    return element("li", {}, link, button(remove, { ariaLabel: `Delete ${title}` }, "Delete"));
  };
  const stored = allStored();
  byId("mine-list").replaceChildren(...stored.map(item));
  byId("mine-empty").hidden = stored.length > 0;
  void navigator.storage?.persisted().then((isKept) => byId("mine-at-risk").toggleAttribute("hidden", isKept));
}
