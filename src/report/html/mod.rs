//! A sheet as one web page that needs no network.
//!
//! The page holds every drawing as the SVG file has it, and reads well without its scripts. They
//! add the controls. A user's text only ever enters as escaped content, never into a script.

mod index;

use super::contents::{Card, CardItem, Contents, Purpose, SectionLayout};
use super::drawing::block::Block;
use super::drawing::markup::{Escaped, Px};
use super::drawing::{CellSize, Figure};
use super::{fold, spread, tile};

const STYLE: &str = include_str!("page.css");
/// `page.js` starts the players that the others register.
const SCRIPTS: [&str; 6] = [
    include_str!("page.js"),
    include_str!("viewer.js"),
    include_str!("space.js"),
    fold::PLAYER,
    spread::PLAYER,
    tile::PLAYER,
];
const POLICY: &str = "default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub(crate) fn document(sheet: &Contents) -> String {
    let layouts = Vec::from_iter(sheet.layouts());
    let sections = layouts.iter().zip(1..).map(|(one, number)| section(sheet, one, number));
    let warnings = sheet.warnings().map(|text| tagged("p", "warning", &text));
    let (class, head) = match sheet.purpose {
        Purpose::Answers => ("answers", index::of_puzzles(&layouts)),
        Purpose::Questions => ("for-class", String::new()),
        Purpose::Key => ("for-class", tagged("h1", "title", &sheet.title())),
    };
    // Questions have no controls, and their page holds nothing but what it shows.
    let scripts = if sheet.purpose == Purpose::Questions { &[][..] } else { &SCRIPTS };
    format!(
        include_str!("page.html"),
        policy = POLICY,
        title = Escaped(&sheet.title()),
        style = STYLE,
        class = class.to_owned() + if sheet.cell_size.is_some() { " to-scale" } else { "" },
        head = String::from_iter(warnings) + &head,
        sections = String::from_iter(sections),
        script = scripts.join("\n"),
    )
}

fn section(sheet: &Contents, layout: &SectionLayout<'_>, number: usize) -> String {
    let (section, cell_size) = (layout.section, sheet.cell_size);
    let (spec, index) = match sheet.purpose {
        Purpose::Answers => (spec(&section.file, &section.spec), index::of_runs(&layout.cards)),
        Purpose::Questions | Purpose::Key => Default::default(),
    };
    let columns = layout.column_width().map_or_else(String::new, |width| {
        let width = Px(width * cell_size.map_or(1.0, CellSize::zoom));
        format!(" class=\"in-columns\" style=\"--column: {width}px\"")
    });
    format!(
        "<section id=\"puzzle-{number}\"{columns}>\n{}<div class=\"results\">\n{}{index}\
         <div class=\"runs\">\n{}</div>\n{}</div>\n{spec}</section>\n",
        tagged("h2", "title", &section.title),
        tagged("p", "prompt", &layout.prompt),
        String::from_iter(layout.cards.iter().map(|one| card(one, sheet))),
        key(&layout.key, sheet),
    )
}

/// A comment may wrap. The rest of a line may be a row of a grid, and must not.
fn spec(file: &str, lines: &[String]) -> String {
    let line = |line: &String| match line.find("//").map(|start| line.split_at(start)) {
        Some((code, comment)) => {
            format!("{}<span class=\"comment\">{}</span>\n", Escaped(code), Escaped(comment))
        }
        None => format!("{}\n", Escaped(line)),
    };
    let (file, lines) = (tagged("p", "file", file), String::from_iter(lines.iter().map(line)));
    format!("<div class=\"spec\">\n{file}<pre tabindex=\"0\">{lines}</pre>\n</div>\n")
}

fn card(card: &Card<'_>, sheet: &Contents) -> String {
    format!(
        "<div class=\"run\" id=\"run-{}\">\n{}<div class=\"entries\">\n{}</div>\n</div>\n",
        card.number,
        tagged("h3", "title", &card.heading),
        String::from_iter(card.items.iter().map(|one| item(one, &card.heading, sheet))),
    )
}

fn item(item: &CardItem<'_>, heading: &str, sheet: &Contents) -> String {
    let name = [&*item.line, heading].into_iter().find(|name| !name.is_empty()).unwrap_or("grid");
    format!(
        "<div class=\"entry\">\n{}<div class=\"figures\">{}</div>\n{}{}</div>\n",
        tagged("p", if item.is_failed { "answer failed" } else { "answer" }, &item.line),
        String::from_iter(item.figures.iter().map(|one| figure(one, name, sheet))),
        key(&item.key, sheet),
        String::from_iter(item.notes.iter().map(|text| tagged("p", "note", text))),
    )
}

fn figure(figure: &Figure, name: &str, sheet: &Contents) -> String {
    let animation = figure.animation.as_ref().map_or_else(String::new, |animation| {
        format!(
            " data-player=\"{}\" data-motion=\"{}\"",
            animation.player,
            Escaped(&animation.data)
        )
    });
    let (drawing, caption) =
        (figure.drawing.to_svg(name, sheet.cell_size), Escaped(&figure.caption));
    let parts = parts(&figure.drawing, sheet);
    let strip = match String::from_iter(figure.strip.iter().map(|step| step.to_legible_svg(None))) {
        steps if steps.is_empty() => steps,
        steps => format!("<div class=\"strip\">{steps}</div>\n"),
    };
    format!(
        "<figure{animation}>\n<div class=\"stage\">{drawing}</div>\n{parts}<figcaption>{caption}</figcaption>\n{strip}</figure>\n"
    )
}

fn key(entries: &[&Block], sheet: &Contents) -> String {
    let entries = entries.iter().map(|it| it.to_legible_svg(sheet.cell_size) + &parts(it, sheet));
    format!("<div class=\"key\">{}</div>\n", String::from_iter(entries))
}

/// What print has in place of a drawing that is larger than a page.
fn parts(drawing: &Block, sheet: &Contents) -> String {
    let Some(paging) = sheet.paging(drawing) else { return String::new() };
    let parts = paging.parts(drawing).into_iter().map(|part| part.to_legible_svg(sheet.cell_size));
    format!("<div class=\"parts\">{}</div>\n", String::from_iter(parts))
}

/// An element with this text, unless there is none.
fn tagged(tag: &str, class: &str, text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("<{tag} class=\"{class}\">{}</{tag}>\n", Escaped(text)),
    }
}
