// The list of questions and rules to pick from, and the line that says which the puzzle has.

import { byId, element, prose, sentence } from "../dom.ts";
import type { Action, Offer } from "./types.ts";

const isNumber = (value: string) => /^[\d.]+$/.test(value);

export class Questions {
  readonly #dialog = byId<HTMLDialogElement>("ask-dialog");
  readonly #act: (...action: Action) => Promise<string | undefined>;
  readonly #obstacles: () => Promise<(string | null)[]>;
  #offers: Offer[] = [];
  /** The numbers that each question last had, by its words, for when it is chosen again. */
  readonly #numbers = new Map<string, string>();

  /** `act` gives the refusal, if there is one. */
  constructor(act: (...action: Action) => Promise<string | undefined>, obstacles: () => Promise<(string | null)[]>) {
    this.#act = act;
    this.#obstacles = obstacles;
    byId("ask").onclick = async () => {
      byId("ask-refusal").replaceChildren();
      await this.#list();
      this.#dialog.showModal();
    };
    this.#dialog.onclick = ({ target }) => void (target === this.#dialog && this.#dialog.close());
  }

  show(offers: Offer[]): void {
    const inWords = ({ words, values }: Offer) => words.map((part, at) => part + (values[at] ?? "")).join("");
    const chosen = (isQuestion: boolean) => offers.filter((it) => it.isChosen && it.isQuestion === isQuestion);
    const rules = chosen(false).map((rule) => sentence(inWords(rule)));
    this.#offers = offers;
    byId("ask").hidden = offers.length === 0;
    byId("ask-words").replaceChildren(
      element("strong", {}, ...prose(chosen(true).map(inWords).join(" "))),
      element("span", {}, rules.join(" ")),
    );
    if (this.#dialog.open) void this.#list();
  }

  async #list(): Promise<void> {
    const offers = this.#offers;
    const obstacles = await this.#obstacles().catch(() => []);
    if (offers !== this.#offers) return;
    const focused = this.#dialog.contains(document.activeElement) && document.activeElement?.id;
    const rows = (test: (offer: Offer, obstacle: string | null | undefined) => boolean) =>
      offers.flatMap((offer, index) =>
        test(offer, obstacles[index]) ? [this.#row(offer, index, obstacles[index])] : [],
      );
    byId("ask-questions").replaceChildren(...rows((offer, obstacle) => offer.isQuestion && !obstacle));
    byId("ask-rules").replaceChildren(...rows((offer, obstacle) => !offer.isQuestion && !obstacle));
    byId("ask-others").replaceChildren(...rows((_, obstacle) => Boolean(obstacle)));
    if (focused) document.getElementById(focused)?.focus();
  }

  #row(
    { words, values, isQuestion, isChosen }: Offer,
    index: number,
    obstacle: string | null | undefined,
  ): HTMLElement {
    const send = async (...action: Action) => {
      const refusal = await this.#act(...action);
      byId("ask-refusal").replaceChildren(...prose(sentence(refusal ?? "")));
    };
    const choose = () => send("choose", index, ...inputs.map((input) => input.value));
    const inputs = values.map((offered, at) => {
      const key = [at, ...words].join();
      const value = (!isChosen && this.#numbers.get(key)) || offered;
      if (isChosen && isNumber(value)) this.#numbers.set(key, value);
      const inputMode = isNumber(value) ? "decimal" : "text";
      const ariaLabel = `${words[at]}…`.trim();
      const size = Math.max(2, value.length);
      return element("input", { id: `offer-${index}-${at}`, value, size, inputMode, ariaLabel, onchange: choose });
    });
    const mark = element("input", {
      id: `offer-${index}`,
      type: isQuestion ? "radio" : "checkbox",
      checked: isChosen,
      disabled: Boolean(obstacle),
      // A click on a question that is one of several makes it the only one.
      onclick: () => (isChosen && !isQuestion ? send("lift", index) : choose()),
    });
    const parts = words.flatMap((part, at) => [...prose(part), ...inputs.slice(at, at + 1)]);
    const why = obstacle ? [element("small", {}, ...prose(sentence(obstacle)))] : [];
    return element("label", { htmlFor: mark.id }, mark, element("span", {}, ...parts, ...why));
  }
}
