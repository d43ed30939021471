//! Lists the edges to glue, with the seams that run together as one line.

use rustc_hash::FxHashSet;

use crate::geometry::{Cell, Direction};
use crate::model::fold::{Edge, Folding};
use crate::solve::sorting::sort;
use crate::words::counted;

const MOST_LINES: usize = 60;

/// Neighbouring seams along two straight stretches of the outline.
struct SeamRun {
    first: [Edge; 2],
    last: [Edge; 2],
}

pub(super) fn describe(folding: &Folding) -> String {
    let runs = runs(&folding.seams);
    let shown = &runs[..runs.len().min(MOST_LINES)];
    let stretches = |run: &SeamRun| [0, 1].map(|half| stretch(run.first[half], run.last[half]));
    let width = shown.iter().map(|run| stretches(run)[0].len()).max().unwrap_or(0);
    let mut text = format!("glue {} of edges:\n", counted(runs.len(), "pair"));
    for run in shown {
        let [one, other] = stretches(run);
        text += &format!("  {one:width$}  to  {other}\n");
    }
    if runs.len() > shown.len() {
        text += &format!("  and {} more, which `--format json` lists\n", runs.len() - shown.len());
    }
    cuts(folding) + &text
}

/// The neighbours that have to be cut apart first.
fn cuts(folding: &Folding) -> String {
    let is_square =
        |cell: Cell| folding.faces.binary_search_by_key(&cell, |face| face.cell).is_ok();
    let edges = folding.seams.iter().flatten().chain(&folding.rim);
    let neighbours = edges.map(|edge| (edge.cell, edge.cell + edge.side.step()));
    let mut cuts: Vec<_> =
        neighbours.filter(|&(cell, next)| cell < next && is_square(next)).collect();
    sort(&mut cuts);
    let line = |(cell, next): &(Cell, Cell)| format!("cut {cell} from {next}\n");
    let mut text: String = cuts.iter().take(MOST_LINES).map(line).collect();
    if cuts.len() > MOST_LINES {
        text += &format!(
            "and make {} more, which `--format json` lists as seams\n",
            cuts.len() - MOST_LINES
        );
    }
    text
}

/// The first stretch of each run reads south or east, and the second in the order that meets it.
fn runs(seams: &[[Edge; 2]]) -> Vec<SeamRun> {
    let mut unlisted: FxHashSet<[Edge; 2]> = seams.iter().copied().collect();
    let mut runs = Vec::new();
    for &first in seams {
        if !unlisted.remove(&first) {
            continue;
        }
        // Both sides of a seam are printed alike, so one runs clockwise and the other against it.
        let steps = first.map(|edge| Direction::FLAT[(edge.side as usize + 1) % 4].step());
        let steps =
            if steps[0] > Cell::ORIGIN { [steps[0], -steps[1]] } else { [-steps[0], steps[1]] };
        let next = |seam: [Edge; 2]| {
            [0, 1].map(|half| Edge { cell: seam[half].cell + steps[half], ..seam[half] })
        };
        let mut last = first;
        while unlisted.remove(&next(last)) || unlisted.remove(&[next(last)[1], next(last)[0]]) {
            last = next(last);
        }
        runs.push(SeamRun { first, last });
    }
    runs
}

fn stretch(first: Edge, last: Edge) -> String {
    match first == last {
        true => format!("{:5} of {}", first.side, first.cell),
        false => format!("{:5} of {}..{}", first.side, first.cell, last.cell),
    }
}
