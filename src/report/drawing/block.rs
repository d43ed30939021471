//! Rectangles of drawing or text, and the ways to put them together.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::cell_size::{CellSize, PIXELS_PER_MM};
use super::color::{Color, INK, WHITE};
use super::markup::{Escaped, Point, Px, point};
use crate::words::printable;

/// An image's address is `xlink:href`, which programs older than SVG 2 read too.
const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
const FONTS: &str = "Helvetica, Arial, sans-serif";
const PAGE_MARGIN: f64 = 20.0;
const SMALLEST_LEGIBLE: f64 = 7.0;
/// A paragraph that would take more lines is cut short.
const MOST_LINES: usize = 40;

/// SVG elements that lie between the origin and `(width, height)`.
#[derive(Clone, Default)]
pub(crate) struct Block {
    pub width: f64,
    pub height: f64,
    pub body: String,
}

impl Block {
    /// A whole SVG file, on white and with a margin.
    pub fn to_file(&self, title: &str, cell_size: Option<CellSize>) -> String {
        let [width, height] =
            [self.width, self.height].map(|side| (side + 2.0 * PAGE_MARGIN).ceil());
        let body = format!("<rect width=\"{width}\" height=\"{height}\" fill=\"{WHITE}\"/>\n");
        let mut page = Self { width, height, body };
        page.place(self, point(PAGE_MARGIN, PAGE_MARGIN));
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", page.to_svg(title, cell_size))
    }

    /// An `svg` element with a name for those who cannot see it.
    pub fn to_svg(&self, name: &str, cell_size: Option<CellSize>) -> String {
        self.element(&format!(r#" role="img" aria-label="{}""#, Escaped(name)), cell_size)
    }

    /// An `svg` element whose own text says what it is.
    pub fn to_legible_svg(&self, cell_size: Option<CellSize>) -> String {
        self.element("", cell_size)
    }

    fn element(&self, more: &str, cell_size: Option<CellSize>) -> String {
        let (width, height) = (self.width.ceil(), self.height.ceil());
        let [outer_width, outer_height] = [width, height].map(|length| match cell_size {
            Some(size) => format!("{}mm", Px(length * size.zoom() / PIXELS_PER_MM)),
            None => length.to_string(),
        });
        format!(
            "<svg {NAMESPACES} width=\"{outer_width}\" height=\"{outer_height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\"{more}>\n{}</svg>\n",
            self.body
        )
    }

    /// Draws another block at a place, and grows to hold it.
    pub fn place(&mut self, other: &Self, corner: Point) {
        self.body += &match corner == Point::default() {
            true => other.body.clone(),
            false => format!("<g transform=\"translate({corner})\">\n{}</g>\n", other.body),
        };
        self.width = self.width.max(corner.x + other.width);
        self.height = self.height.max(corner.y + other.height);
    }

    /// With another block under it. An empty block takes no gap.
    pub fn above(mut self, gap: f64, other: &Self) -> Self {
        if !other.body.is_empty() {
            let top = if self.body.is_empty() { 0.0 } else { (self.height + gap).ceil() };
            self.place(other, point(0.0, top));
        }
        self
    }

    /// With another block to its right, level with its middle.
    pub fn beside(mut self, gap: f64, other: &Self) -> Self {
        let top = ((self.height - other.height) / 2.0).max(0.0).round();
        self.place(other, point((self.width + gap).ceil(), top));
        self
    }

    /// Blocks from left to right, in as many rows as it takes to stay within a width.
    pub fn flow<'a>(blocks: impl IntoIterator<Item = &'a Self>, gap: Point, width: f64) -> Self {
        let (mut all, mut corner) = (Self::default(), Point::default());
        for block in blocks {
            if corner.x > 0.0 && corner.x + block.width > width {
                corner = point(0.0, (all.height + gap.y).ceil());
            }
            all.place(block, corner);
            corner.x = (corner.x + block.width + gap.x).ceil();
        }
        all
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub size: f64,
    pub color: Color,
    pub is_bold: bool,
    pub is_underlined: bool,
}

impl Font {
    pub const fn new(size: f64, color: Color) -> Self {
        Self { size, color, is_bold: false, is_underlined: false }
    }

    pub const fn bold(size: f64) -> Self {
        Self { is_bold: true, ..Self::new(size, INK) }
    }

    /// Text in lines of at most this width.
    pub fn paragraph(self, text: &str, width: f64) -> Block {
        let (mut block, leading) = (Block::default(), (self.size * 1.35).round());
        for line in self.wrap(&printable(text), width) {
            block.body += &self.element(&line, point(0.0, block.height + self.size), "");
            block.width = block.width.max(self.width_of(&line));
            block.height += leading;
        }
        block
    }

    /// One line with its middle at a place.
    pub fn centred(self, text: &str, middle: Point) -> String {
        self.element(text, middle + point(0.0, self.size * 0.35), r#" text-anchor="middle""#)
    }

    /// The same within a width: smaller if need be, as long as it is legible, and then cut short.
    pub fn fitted(self, text: &str, middle: Point, width: f64) -> String {
        let (text, least) = (printable(text), (SMALLEST_LEGIBLE / self.size).min(1.0));
        let font =
            Self { size: self.size * (width / self.width_of(&text)).clamp(least, 1.0), ..self };
        if font.width_of(&text) <= width * 1.01 {
            return font.centred(&text, middle);
        }
        // What tells names apart is often a number at their end.
        let stem = text.trim_end_matches(|last: char| last.is_ascii_digit());
        let ending = &text[stem.trim_end_matches('·').len()..];
        let ending = if font.width_of(ending) + 1.6 * font.size <= width { ending } else { "" };
        let start = &text[..font.fit(&text, width - font.size - font.width_of(ending))];
        font.centred(&format!("{start}…{ending}"), middle)
    }

    /// The same within a rectangle, on several lines where one would not be legible.
    pub fn boxed(self, text: &str, middle: Point, room: Point) -> String {
        let (text, least) =
            (printable(text), Self { size: SMALLEST_LEGIBLE.min(self.size), ..self });
        let (lines, leading) = (least.wrap(&text, room.x), least.size * 1.15);
        if lines.len() == 1 || lines.len() as f64 * leading > room.y {
            return self.fitted(&text, middle, room.x);
        }
        let place = |line: usize| {
            middle + point(0.0, (line as f64 - (lines.len() - 1) as f64 / 2.0) * leading)
        };
        lines.iter().enumerate().map(|(line, words)| least.centred(words, place(line))).collect()
    }

    fn element(self, text: &str, start: Point, more: &str) -> String {
        let weight = if self.is_bold { r#" font-weight="bold""# } else { "" };
        let line = if self.is_underlined { r#" text-decoration="underline""# } else { "" };
        format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{}\"{weight}{line}{more}>{}</text>\n",
            Px(start.x),
            Px(start.y),
            Px(self.size),
            self.color,
            Escaped(text)
        )
    }

    fn wrap(self, mut text: &str, width: f64) -> Vec<String> {
        let mut lines = Vec::new();
        while !text.is_empty() {
            if lines.len() == MOST_LINES {
                lines.push("…".into());
                break;
            }
            let fit = self.fit(text, width);
            let is_whole_words = fit == text.len() || text[fit..].starts_with(' ');
            let space = text[..fit].rfind(' ').filter(|&space| space > 0 && !is_whole_words);
            let (line, rest) = text.split_at(space.unwrap_or(fit));
            lines.push(line.into());
            text = rest.trim_start_matches(' ');
        }
        lines
    }

    /// How many bytes of a text fit in a width. The first character always does.
    fn fit(self, text: &str, mut room: f64) -> usize {
        let overflows = |&(start, character): &(usize, &str)| {
            room -= self.width_of(character);
            start > 0 && room < 0.0
        };
        text.grapheme_indices(true).find(overflows).map_or(text.len(), |(start, _)| start)
    }

    /// An estimate that errs on the wide side, since the reader's machine picks the font.
    pub fn width_of(self, text: &str) -> f64 {
        let ems = |character: &str| match character.as_bytes() {
            [byte] if b" .,:;!|'`()[]fijlrt".contains(byte) => 0.34,
            [b'm' | b'w' | b'M' | b'W' | b'@' | b'%'] => 0.95,
            [b'A'..=b'Z' | b'&'] => 0.74,
            [_] => 0.58,
            _ if character.width() > 1 => 1.25,
            _ => 0.76,
        };
        let widening = if self.is_bold { 1.07 } else { 1.0 };
        text.graphemes(true).map(ems).sum::<f64>() * self.size * widening
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_else_anywhere() {
        let font = Font::new(10.0, INK);
        assert_eq!(font.wrap("one once 12345678901", 50.0), ["one once", "12345678", "901"]);
        assert_eq!(font.wrap("日本", 1.0), ["日", "本"]);
        assert_eq!(font.wrap(&"9".repeat(10_000), 50.0).len(), MOST_LINES + 1);
    }

    #[test]
    fn a_long_label_shrinks_and_is_then_cut_short() {
        let label = |text| Font::new(10.0, INK).fitted(text, Point::default(), 40.6);
        assert!(label("1234567890").contains(r#"font-size="7" "#));
        assert!(label("1234567890").contains(">1234567890<"));
        assert!(label("12345678901").contains(">12345678…<"));
        assert!(label("Rectangular·12").contains(">Recta…·12<"));
    }
}
