//! Links to the puzzles of a page and to the runs of a sweep, where a glance does not take them in.

use crate::report::contents::{Card, SectionLayout};
use crate::report::drawing::markup::Escaped;

const FEWEST_PUZZLES: usize = 3;
const FEWEST_RUNS: usize = 13;

pub(super) fn of_puzzles(layouts: &[SectionLayout<'_>]) -> String {
    if layouts.len() < FEWEST_PUZZLES {
        return String::new();
    }
    let links = layouts.iter().zip(1..).map(|(layout, number)| {
        link(&format!("puzzle-{number}"), &layout.section.title, &layout.cards)
    });
    format!("<nav aria-label=\"Puzzles\">\n{}</nav>\n", String::from_iter(links))
}

/// A line for each set of runs that differ only in their last parameter.
pub(super) fn of_runs(cards: &[Card<'_>]) -> String {
    if cards.len() < FEWEST_RUNS {
        return String::new();
    }
    let line = |cards: &[Card<'_>]| {
        let ((name, _), earlier) = cards[0].parameters.split_last()?;
        let comma = if earlier.is_empty() { "" } else { ", " };
        let lead = format!("{}{comma}{name} =", Card::values(earlier));
        let links = cards.iter().filter_map(|card| {
            let (_, value) = card.parameters.last()?;
            Some(link(&format!("run-{}", card.number), value, std::slice::from_ref(card)))
        });
        Some(format!("<p><span>{}</span>\n{}</p>\n", Escaped(&lead), String::from_iter(links)))
    };
    let lines = cards.chunk_by(|one, next| earlier(one) == earlier(next)).filter_map(line);
    format!("<nav class=\"index\" aria-label=\"Runs\">\n{}</nav>\n", String::from_iter(lines))
}

fn earlier<'a>(card: &Card<'a>) -> &'a [(String, String)] {
    card.parameters.split_last().map_or(&[], |(_, earlier)| earlier)
}

fn link(target: &str, text: &str, cards: &[Card<'_>]) -> String {
    let is_failed = cards.iter().flat_map(|card| &card.items).any(|item| item.is_failed);
    let (class, mark) = if is_failed { (" class=\"failed\"", " ✗") } else { ("", "") };
    format!("<a href=\"#{target}\"{class}>{}{mark}</a>\n", Escaped(text))
}
