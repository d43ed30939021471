// Text enters the page only as text nodes, never as markup.

type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function svgElement(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function button(onclick: (event: Event) => void, properties: Partial<HTMLButtonElement>, ...children: Child[]) {
  return element("button", { type: "button", onclick, ...properties }, ...children);
}

/** An element of `index.html`. */
export function byId<Type extends Element = HTMLElement>(id: string): Type {
  const found = document.querySelector<Type>(`#${id}`);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** The library's wording, with what stands in backticks set as code. */
export function prose(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));
}

/** Replaces a row of buttons. The old ones take on the new, so that the focus and a click under way stay. */
export function replaceButtons(parent: HTMLElement, buttons: HTMLElement[]): void {
  const old = [...parent.children] as HTMLElement[];
  for (const extra of old.slice(buttons.length)) extra.remove();
  for (const [index, { onclick, ariaPressed, childNodes }] of buttons.slice(0, old.length).entries()) {
    Object.assign(old[index] as HTMLElement, { onclick, ariaPressed }).replaceChildren(...childNodes);
  }
  parent.append(...buttons.slice(old.length));
}

/** The library's words with a capital and a full stop. */
export function sentence(words: string): string {
  return words && `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}
