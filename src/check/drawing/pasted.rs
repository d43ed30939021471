//! Two things that people paste as a grid, each of which would give many errors.

use crate::check::legend::Legend;
use crate::check::role::Role;
use crate::diagnostic::{Code, Finding, Fix};
use crate::picture::{Origin, Symbols};
use crate::source::{Sources, lines};

/// The first line of a contest's input, which gives the size of the rows after it.
pub(super) fn size_line(sources: &Sources, origin: Origin) -> Option<Finding> {
    let is_drawn = !origin.dialect.is_file && !origin.dialect.is_inline;
    let body = Some(sources.slice(origin.text)).filter(|_| is_drawn)?;
    let mut rows = lines(body).filter(|line| !body[line.clone()].trim().is_empty());
    let (first, second) = (rows.next()?, rows.next()?);
    let numbers = body[first.clone()].split_whitespace().map(|word| word.parse().ok());
    let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
    let (line, label) = (origin.text.part(first.start..second.start), origin.text.part(first));
    (numbers.len() <= 3 && numbers.contains(&(rows.count() + 1))).then(|| {
        Finding::new(Code::RaggedRow, "this line looks like the size of the grid, and not a row")
            .label(label, "unlike the other rows")
            .help("remove it, as a picture shows its own size")
            .fix(Fix::new("remove the line", false).edit(line, ""))
    })
}

/// A maze whose walls are lines. It is no table, since a table's rules have no gaps.
pub(super) fn line_maze(sources: &Sources, origin: Origin, legend: &Legend) -> Option<Finding> {
    let is_map = legend.roles.has(Role::Target);
    let is_settled = origin.dialect.has_dash_cells || origin.dialect.has_other_walls;
    let body = Some(sources.slice(origin.text))
        .filter(|body| is_map && !is_settled && body.trim_start().starts_with('+'))?;
    let has_gap = |row: &str| row.starts_with('+') && row.contains("+ ") && row.contains(" +");
    let gap = lines(body).find(|line| has_gap(body[line.clone()].trim()))?;
    let (wall, open) = (Role::Wall, Role::Open);
    let mut roles = vec![("+", wall), ("-", wall), ("|", wall), (" ", open), (".", open)];
    roles.retain(|(symbol, _)| body.contains(symbol) && legend.listed(symbol).is_none());

    body.contains("+-").then(|| {
        Finding::new(Code::AmbiguousPicture, "this looks like a maze whose walls are lines")
            .label(origin.text.part(gap), "a wall with a gap")
            .help("a wall takes up a cell, so each character is one, and a move goes one character far: from room to room takes several")
            .reading("that will do", legend.adding(&roles, &Symbols::default(), sources))
    })
}
