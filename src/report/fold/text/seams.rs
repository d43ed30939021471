//! Lists the edges to glue, with the seams that run together as one line.

use crate::geometry::Cell;
use crate::model::fold::{Edge, Folding};
use crate::report::fold::seam_runs::{SeamRun, runs};
use crate::solve::sorting::sort;
use crate::words::counted;

const MOST_LINES: usize = 60;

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

fn stretch(first: Edge, last: Edge) -> String {
    match first == last {
        true => format!("{:5} of {}", first.side, first.cell),
        false => format!("{:5} of {}..{}", first.side, first.cell, last.cell),
    }
}
