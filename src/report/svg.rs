//! A sheet as one SVG file.

use super::contents::{Card, CardItem, Contents, Purpose, SectionLayout};
use super::drawing::block::{Block, Font};
use super::drawing::color::{ALARM, FAINT_INK, INK};
use super::drawing::markup::point;
use super::drawing::{Figure, PRINTED_WIDTH};

const SCREEN_WIDTH: f64 = 1000.0;
const COLUMN_GAP: f64 = 14.0;
/// Words wrap at the width of their pictures, but at no less than this.
const NARROWEST_TEXT: f64 = 380.0;
const NOTE: Font = Font::new(12.0, FAINT_INK);
const WORDS: Font = Font::new(14.0, INK);
const FAILURE: Font = Font { color: ALARM, ..Font::bold(14.0) };

pub(crate) fn document(sheet: &Contents) -> String {
    let is_for_class = sheet.purpose != Purpose::Answers;
    let width = if is_for_class { PRINTED_WIDTH } else { SCREEN_WIDTH };
    let layouts = Vec::from_iter(sheet.layouts());
    let names_files = !is_for_class
        && layouts.iter().any(|layout| layout.section.file != layouts[0].section.file);
    let sections = Vec::from_iter(layouts.iter().map(|one| section(one, names_files, width)));
    let title = if sheet.purpose == Purpose::Key { sheet.title() } else { String::new() };
    let title = Font::bold(20.0).paragraph(&title, width);
    let warnings = sheet.warnings().map(|warning| FAILURE.paragraph(&warning, width));
    let head = warnings.fold(title, |above, warning| above.above(4.0, &warning));
    let content = head.above(14.0, &Block::flow(&sections, point(56.0, 40.0), width));
    content.to_file(&sheet.title(), sheet.cell_size)
}

fn section(layout: &SectionLayout<'_>, names_file: bool, width: f64) -> Block {
    let mut title = Font::bold(17.0).paragraph(&layout.section.title, width);
    if names_file {
        title = title.above(0.0, &NOTE.paragraph(&layout.section.file, width));
    }
    let cards = match layout.column_width() {
        Some(least) => {
            let columns = ((width + COLUMN_GAP) / (least + COLUMN_GAP)).floor().max(1.0);
            let column = ((width + COLUMN_GAP) / columns - COLUMN_GAP).floor();
            let cards = layout
                .cards
                .iter()
                .map(|one| Block { width: column.max(least), ..card(one, column) });
            Block::flow(&Vec::from_iter(cards), point(COLUMN_GAP, 16.0), width)
        }
        None => {
            let cards = Vec::from_iter(layout.cards.iter().map(|one| card(one, width)));
            Block::flow(&cards, point(36.0, 28.0), width)
        }
    };
    let key = Block::flow(layout.key.iter().copied(), point(14.0, 6.0), width);
    title.above(4.0, &WORDS.paragraph(&layout.prompt, width)).above(8.0, &cards).above(14.0, &key)
}

/// Answers with pictures stand side by side. One without shares its neighbours' column.
fn card(card: &Card<'_>, width: f64) -> Block {
    let columns =
        card.items.chunk_by(|one, next| one.figures.is_empty() || next.figures.is_empty());
    let columns: Vec<Block> = columns.map(|items| column(items, width)).collect();
    let heading = Font::bold(14.0).paragraph(&card.heading, width);
    heading.above(2.0, &Block::flow(&columns, point(36.0, 20.0), width))
}

fn column(items: &[CardItem<'_>], width: f64) -> Block {
    let (mut column, mut gap) = (Block::default(), 0.0);
    for next in items {
        column = column.above(gap, &item(next, width));
        gap = if next.figures.is_empty() { 2.0 } else { 12.0 };
    }
    column
}

fn item(item: &CardItem<'_>, room: f64) -> Block {
    let figures: Vec<Block> = item.figures.iter().map(|one| figure(one, room)).collect();
    let figures = Block::flow(&figures, point(28.0, 20.0), room);
    let width = figures.width.max(NARROWEST_TEXT).min(room);
    let font = if item.is_failed { FAILURE } else { WORDS };
    let line = font.paragraph(&item.line, width.max(SCREEN_WIDTH / 2.0).min(room));
    let key = |width| Block::flow(item.key.iter().copied(), point(14.0, 6.0), width);
    // A key may stick out a little, rather than leave an entry alone on a second line.
    let key = Some(key(room)).filter(|key| key.width < width * 1.35).unwrap_or_else(|| key(width));
    let notes = item.notes.iter().map(|note| Font::new(12.0, INK).paragraph(note, width));
    let notes = notes.fold(Block::default(), |above, note| above.above(3.0, &note));
    line.above(6.0, &figures).above(8.0, &key).above(6.0, &notes)
}

fn figure(figure: &Figure, room: f64) -> Block {
    let width = figure.drawing.width.max((NARROWEST_TEXT / 2.0).min(room));
    let strip = Block::flow(&figure.strip, point(14.0, 10.0), room);
    figure.drawing.clone().above(6.0, &NOTE.paragraph(&figure.caption, width)).above(10.0, &strip)
}
