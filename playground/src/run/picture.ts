/** The first picture on a page of answers, as an SVG file. */
export function firstPicture(html: string): string | undefined {
  return html.match(/<div class="stage">\s*(<svg.*?<\/svg>)/s)?.[1];
}
