//! Prints a BurrTools file as a spec: its pieces first, and then a tile puzzle for each problem.

use std::collections::{BTreeMap, BTreeSet};

use super::colors::Symbols;
use super::file::{BurrProblem, File, Part};
use super::voxels::{Voxel, Voxels};
use crate::geometry::Size;
use crate::solve::sorting::inserted;
use crate::syntax::keyword::{self, KEPT_FOR_LATER};
use crate::syntax::{Keyword, normalized};
use crate::words::{in_quotes, is_control};

const LONGEST_NAME: usize = 40;

pub(super) fn print(file: &File) -> String {
    let (symbols, names) = (Symbols::new(file), piece_names(file));
    let mut text = String::from("// From BurrTools.\n");
    let colors = spaced(symbols.of_pieces.values().chain(symbols.of_results.values()));
    if !colors.is_empty() {
        text += &format!("\ncolors {colors}\n");
    }
    for (shape, name) in &names {
        let picture = picture(&file.shapes[shape], "", |voxel| symbols.in_piece(voxel));
        text += &format!("\npiece {name} {picture}\n");
    }
    let mut titles = BTreeSet::new();
    for (problem, position) in file.problems.iter().zip(1..) {
        let mut title = problem.name.replace(is_control, " ");
        while !titles.insert(title.clone()) {
            title += &format!(" ({position})");
        }
        let statements = statements(problem, &file.shapes[&problem.result], &symbols, &names);
        text +=
            &format!("\ntile {} {{\n    {}\n}}\n", in_quotes(&title), statements.join("\n    "));
    }
    text
}

fn statements(
    problem: &BurrProblem,
    result: &Voxels,
    symbols: &Symbols,
    names: &BTreeMap<usize, String>,
) -> Vec<String> {
    let drawn: BTreeSet<Voxel> = inserted(result.all());
    let colored = || symbols.of_results.iter().filter(|(voxel, _)| drawn.contains(voxel));
    let mut statements = Vec::new();
    let optional =
        spaced(colored().filter(|(voxel, _)| voxel.is_variable).map(|(_, symbol)| symbol));
    if !optional.is_empty() {
        statements.push(format!("legend {{ optional: ? {optional} }}"));
    }
    statements.push(format!("grid {}", picture(result, "    ", |voxel| symbols.in_result(voxel))));
    let item = |&Part { shape, least, most }: &Part| match (least, most) {
        (1, 1) => names[&shape].clone(),
        _ if least == most => format!("{most} {}", names[&shape]),
        _ => format!("{least}..{most} {}", names[&shape]),
    };
    statements
        .push(format!("pieces {}", problem.parts.iter().map(item).collect::<Vec<_>>().join(", ")));
    let mut pairs = Vec::new();
    for (&color, piece) in &symbols.of_pieces {
        let matches = |voxel: &Voxel| problem.pairs.contains(&(color.into(), voxel.color.into()));
        pairs.extend(
            colored()
                .filter(|(voxel, _)| matches(voxel))
                .map(|(_, board)| format!("{piece} on {board}")),
        );
    }
    statements.extend((!pairs.is_empty()).then(|| format!("allow {}", pairs.join(", "))));
    for group in &problem.groups {
        let members = Vec::from_iter(group.iter().map(|shape| names[shape].as_str()));
        statements.push(format!("group {}", members.join(", ")));
    }
    let queries = match result.grid.size().layers {
        1 => &["find", "count distinct"][..],
        _ => &["find separable", "count distinct", "count separable distinct"],
    };
    statements.extend(queries.iter().map(|&query| query.into()));
    statements
}

fn spaced<'a>(symbols: impl Iterator<Item = &'a char>) -> String {
    symbols.map(char::to_string).collect::<Vec<_>>().join(" ")
}

fn picture(shape: &Voxels, margin: &str, symbol: impl Fn(Option<Voxel>) -> char) -> String {
    let Size { rows, columns, .. } = shape.grid.size();
    let row = |row: &[Option<Voxel>]| {
        format!("{margin}    {}\n", row.iter().map(|&voxel| symbol(voxel)).collect::<String>())
    };
    let layer = |layer: &[Option<Voxel>]| layer.chunks(columns).map(row).collect::<String>();
    let layers: Vec<String> = shape.grid.values().chunks(rows * columns).map(layer).collect();
    format!("{{\n{}{margin}}}", layers.join(&format!("{margin}    ---\n")))
}

/// A name for each piece: its own where a spec can hold that, else with BurrTools' `S1`, `S2`, ...
fn piece_names(file: &File) -> BTreeMap<usize, String> {
    let pieces: BTreeSet<usize> =
        inserted(file.problems.iter().flat_map(|problem| &problem.parts).map(|part| part.shape));
    let words: BTreeMap<usize, String> =
        inserted(pieces.iter().map(|&shape| (shape, word(&file.shapes[&shape].name))));
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    words.values().for_each(|word| *uses.entry(word).or_default() += 1);
    let is_label =
        |word: &str| word.strip_prefix('S').is_some_and(|rest| rest.starts_with(char::is_numeric));
    let name = |(&shape, word): (&usize, &String)| {
        let label = format!("S{}", shape + 1);
        let is_kept = Keyword::of(word).is_some() || keyword::among(KEPT_FOR_LATER, word).is_some();
        let is_free = uses[&**word] == 1
            && word.starts_with(char::is_alphabetic)
            && !is_kept
            && !is_label(word);
        let name = match word.is_empty() || *word == label {
            true => label,
            false if is_free => word.clone(),
            false => format!("{label}_{word}"),
        };
        (shape, name)
    };
    words.iter().map(name).collect()
}

/// A name's letters and digits, with `_` for whatever stands between them.
fn word(name: &str) -> String {
    let name: String = normalized(name).chars().take(LONGEST_NAME).collect();
    let is_kept = |character: char| {
        character.is_alphanumeric() && keyword::is_word_character(character) || character == '-'
    };
    name.split(|character| !is_kept(character))
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}
