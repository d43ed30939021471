//! Nets and foldings as text.

mod faces;
mod seams;
#[cfg(test)]
mod tests;

use super::names;
use crate::geometry::{Shape, Side};
use crate::model::Solution;
use crate::model::fold::{Folding, Model, Query, View};
use crate::report::terminal::Paint;
use crate::words::printable;

/// The most cells that the picture of a found net may span.
const LARGEST_DRAWN_NET: usize = 250_000;

/// Lines that show a solution, each with its line end.
pub(crate) fn solution(
    model: &Model,
    query: &Query,
    solution: &Solution,
    paint: Paint,
    columns: usize,
) -> String {
    match solution {
        Solution::Folding(folding) => {
            let text = heading(model, folding) + &faces::describe(model, folding, paint, columns);
            if skips_repeats(query) { text } else { text + &seams::describe(folding) }
        }
        Solution::View(view) => sides(model, view),
        Solution::Net(net) => found_net(net, columns),
        _ => String::new(),
    }
}

/// `find opposite` does not draw the folding that `find` has just drawn, and needs no glue.
pub(crate) fn skips_repeats(query: &Query) -> bool {
    matches!(query, Query::Opposite { .. })
}

fn heading(model: &Model, folding: &Folding) -> String {
    let solid = names::solid(&model.targets()[folding.target], folding.size);
    match folding.printed_side_out {
        true => format!("folds into the {solid}, printed side out\n"),
        false => format!("folds into the {solid}, but only with the printed side in\n"),
    }
}

/// `top a, front c, right d; bottom f, back e, left b`
fn sides(model: &Model, view: &View) -> String {
    let sight = |side: Side| {
        let label = model.net().map(|net| view.label(net, side));
        format!("{side} {}", printable(label.unwrap_or_default()))
    };
    let [near, far] =
        [Side::NEAR, Side::NEAR.map(Side::opposite)].map(|it| it.map(sight).join(", "));
    format!("{near}; {far}\n")
}

fn found_net(net: &Shape, columns: usize) -> String {
    let size = net.size();
    if size.volume() > LARGEST_DRAWN_NET || size.columns > columns {
        return format!(
            "a net of {} squares in a {size} grid; `--format json` gives its rows\n",
            net.area()
        );
    }
    net_rows(net).join("\n") + "\n"
}

/// A net as a spec draws it.
pub(super) fn net_rows(net: &Shape) -> Vec<String> {
    let rows = net.solid().values().chunks(net.size().columns);
    rows.map(|row| row.iter().map(|&is_square| if is_square { '#' } else { '.' }).collect())
        .collect()
}
