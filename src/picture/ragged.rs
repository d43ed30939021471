//! Rows and layers of the wrong length.

use rustc_hash::FxHashMap;

use super::origin::Origin;
use super::rows::Rows;
use super::split::Split;
use super::table::is_bar;
use crate::diagnostic::{Code, Finding, Fix};
use crate::source::lines;
use crate::words::{counted, word_ranges};

const MOST_BLAMED: usize = 50;

/// The value that most have; among equally common ones, the first.
fn commonest(values: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut seen: FxHashMap<usize, (usize, usize)> = FxHashMap::default();
    for (index, value) in values.enumerate() {
        seen.entry(value).or_insert((0, index)).0 += 1;
    }
    let best =
        seen.into_iter().max_by_key(|&(_, (count, first))| (count, std::cmp::Reverse(first)));
    best.map_or((0, 0), |(value, (_, first))| (value, first))
}

/// Blames each row whose length differs from that of most.
pub(super) fn rows(
    text: &str,
    origin: &Origin,
    rows: &Rows,
    lengths: &[u32],
    split: Split,
) -> Vec<Finding> {
    if lengths.iter().all(|&length| length == lengths[0]) {
        return Vec::new();
    }
    let has_bars = split == Split::Words
        && !origin.dialect.has_bar_cells
        && !origin.dialect.has_other_walls
        && rows.texts(text).any(|row| row.contains(is_bar));
    if split == Split::Words
        && !has_bars
        && let Some(finding) = stray_blank(text, rows, lengths)
    {
        return vec![finding];
    }
    let (usual, example) = commonest(lengths.iter().map(|&length| length as usize));
    let odd: Vec<usize> = (0..lengths.len())
        .filter(|&row| lengths[row] as usize != usual)
        .take(MOST_BLAMED)
        .collect();
    let blame = |&row: &usize| {
        let length = lengths[row] as usize;
        let others = match (odd.len(), lengths.len()) {
            (_, 2) => "the other has",
            (1, _) => "the others have",
            _ => "most have",
        };
        let change = if length < usual { "add" } else { "remove" };
        let reading = match split {
            _ if has_bars => {
                "; in a table, each row starts and ends with a bar, and has one between any two cells"
            }
            Split::Words | Split::QuotedWords => {
                "; the cells of this picture are separated by spaces"
            }
            Split::Fields { separator: ',', .. } => {
                "; the cells of this picture are separated by commas"
            }
            _ => "",
        };
        Finding::new(
            Code::RaggedRow,
            format!("this row has {}, {others} {usual}", counted(length, "cell")),
        )
        .label(rows.trimmed(text, row), counted(length, "cell"))
        .label(rows.trimmed(text, example), counted(usual, "cell"))
        .help(format!(
            "all rows have the same length, so {change} {}{reading}{}",
            counted(length.abs_diff(usual), "cell"),
            footer(text, origin, rows, row).unwrap_or_default()
        ))
    };
    odd.iter().map(blame).collect()
}

/// What to add to the help for a file's last row, which may be a total or a remark.
fn footer(text: &str, origin: &Origin, rows: &Rows, row: usize) -> Option<String> {
    let is_plain_file = origin.dialect.is_file && origin.last_line.is_none() && row > 1;
    let line_of = |offset: usize| lines(&text[..offset]).count();
    let is_remark = |row: usize| text[rows.span(row).range()].contains(char::is_alphabetic);
    (is_plain_file && row + 1 == rows.len() && is_remark(row) && !is_remark(row - 1)).then(|| {
        let (first, last) = (line_of(rows.span(0).start()), line_of(rows.span(row - 1).end()));
        format!(". If this line is no row, read only `lines {first}..{last}` of the file")
    })
}

/// One space among rows that are drawn without any turns all their words into cells.
fn stray_blank(text: &str, rows: &Rows, lengths: &[u32]) -> Option<Finding> {
    let is_unspaced = |row: &usize| {
        lengths[*row] == 1 && Split::Characters.count(&text[rows.span(*row).range()]) > 1
    };
    let unspaced = (0..lengths.len()).find(is_unspaced)?;
    let spaced = (0..lengths.len()).find(|&row| lengths[row] > 1)?;
    let row = rows.span(spaced);
    let mut words = word_ranges(&text[row.range()]);
    let blank = row.part(words.next()?.end..words.next()?.start);
    let help = match &text[blank.end()..row.end()] {
        rest if rest.starts_with("# ") && rest.contains(char::is_alphabetic) => {
            "a comment starts with `//`; `#` is the wall symbol"
        }
        _ => {
            "put spaces between all the cells or none; if the spaces are cells, list `\" \"` in the legend"
        }
    };
    let message = format!(
        "a space splits this row into {}, while another has 1",
        counted(lengths[spaced], "cell")
    );
    let finding = Finding::new(Code::RaggedRow, message)
        .label(blank, "this makes each word of the picture one cell")
        .label(rows.trimmed(text, unspaced), "so this is 1 cell");
    Some(finding.help(help))
}

/// Blames each layer whose number of rows differs from that of most.
pub(super) fn layers(text: &str, rows: &Rows) -> Vec<Finding> {
    let (usual, _) = commonest(rows.layers.iter().map(|layer| layer.rows).filter(|&rows| rows > 0));
    let odd = rows.layers.iter().enumerate().filter(|(_, layer)| layer.rows != usual);
    let blame = |(index, layer): (usize, &super::rows::Layer)| {
        let message = format!(
            "layer {} has {}, the others have {usual}",
            index + 1,
            counted(layer.rows, "row")
        );
        let (span, side) =
            if index == 0 { (rows.layers[1].start, "before") } else { (layer.start, "after") };
        Finding::new(Code::RaggedRow, message)
            .label(span, format!("{} {side} this", counted(layer.rows, "row")))
            .help(match text[span.range()].starts_with('-') {
                true => "a line of dashes starts the next layer; for dashes that are cells, list `-` in the legend",
                false => "each list of lists is a layer, and all layers have the same number of rows",
            })
    };
    odd.take(MOST_BLAMED).map(blame).collect()
}

/// Empty lines that separate blocks of equal height may have been meant as layers.
pub(super) fn looks_layered(text: &str, origin: &Origin, rows: &Rows) -> Option<Finding> {
    let height = *rows.after_gaps.first()?;
    let is_even = rows
        .after_gaps
        .iter()
        .chain([&rows.len()])
        .zip(1..)
        .all(|(&row, block)| row == block * height);
    if height == 1 || !is_even || rows.layers.len() > 1 {
        return None;
    }
    let marks = rows.after_gaps.iter().map(|&row| {
        let start = rows.trimmed(text, row).start();
        (origin.span(start..start), format!("---{}", origin.row_break(text, start)))
    });
    let inside = rows.span(0).end()..rows.span(rows.len() - 1).start();
    let is_empty =
        |line: &str| line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let gaps = origin.lines(text).zip(origin.lines(text).skip(1)).filter_map(
        |((line, is_comment), (next, _))| {
            let is_gap =
                inside.contains(&line.start) && !is_comment && is_empty(&text[line.clone()]);
            is_gap.then(|| (origin.span(line.start..next.start), ""))
        },
    );
    let message =
        format!("empty lines split this picture into {} blocks", rows.after_gaps.len() + 1);
    Some(
        Finding::new(Code::LooksLayered, message)
            .label(
                rows.trimmed(text, height),
                format!("row {}, or the first of layer 2?", height + 1),
            )
            .reading("the blocks are layers", Fix::choice("write `---` between them").edits(marks))
            .reading("they are one layer", Fix::choice("remove the empty lines").edits(gaps)),
    )
}
