// The controls of one piece: its name, its copies and how it may turn.

import { byId } from "../dom.ts";
import type { Action, Piece } from "./types.ts";

export class PieceControls {
  readonly #name = byId<HTMLInputElement>("piece-name");
  readonly #bound = byId<HTMLSelectElement>("piece-bound");
  readonly #count = byId<HTMLInputElement>("piece-count");
  readonly #motion = byId<HTMLSelectElement>("piece-motion");
  #index = 0;
  #copies = "1";

  constructor(act: (...action: Action) => void) {
    const use = () => act("setUsage", this.#index, this.#copies, this.#motion.value);
    const recount = (step: number) => {
      if (this.#bound.value === "as written" || (step && this.#bound.value === "any")) this.#bound.value = "N";
      this.#count.value = String(Math.max(0, Math.round(Number(this.#count.value) + step) || 0));
      this.#copies = this.#bound.value.replace("N", this.#count.value);
      use();
    };
    this.#name.onchange = () => act("renamePiece", this.#index, this.#name.value);
    this.#bound.onchange = this.#count.onchange = () => recount(0);
    this.#motion.onchange = use;
    byId("piece-more").onclick = () => recount(1);
    byId("piece-fewer").onclick = () => recount(-1);
    byId("piece-remove").onclick = () => act("removePiece", this.#index);
  }

  show(piece: Piece | undefined, index: number): void {
    byId("piece").hidden = !piece;
    if (!piece) return;
    const { name, isOwn, copies, motion } = piece;
    const count = copies.match(/^(?:0\.\.)?(\d+)(?:\.\.)?$/)?.[1];
    // A name that is being typed stays, unless it has been sent.
    if (this.#name !== document.activeElement || index !== this.#index || this.#name.defaultValue !== name) {
      this.#name.value = this.#name.defaultValue = name;
    }
    this.#index = index;
    this.#copies = copies;
    this.#name.disabled = !isOwn;
    this.#count.value = count ?? "";
    this.#bound.value = count ? copies.replace(/\d+(?=(\.\.)?$)/, "N") : copies;
    if (!this.#bound.value) this.#bound.value = "as written";
    this.#motion.value = motion;
  }
}
