//! The pieces that `for NAME in each SET` runs through.

use std::sync::Arc;

use super::number::mixed_times;
use super::piece_list::ListedPiece;
use super::pieces::{Locals, comma_after_except, entries};
use super::scope::{ITEM_STEPS, Scope};
use super::sweep::Override;
use super::values::{Sets, Value};
use crate::diagnostic::{Code, Finding};
use crate::model::tile::Copies;
use crate::syntax::ast::{Head, Item, Values};
use crate::words::in_quotes;

/// The sets of a puzzle's sweeps, and of the values that replace theirs.
pub(super) fn sets(scope: &mut Scope<'_>, head: &Head, overrides: &[Override]) -> Option<Sets> {
    for sweep in &head.sweeps {
        check_values(scope, &sweep.values)?;
    }
    let lists = head.sweeps.iter().flat_map(|sweep| {
        let other = overrides.iter().rfind(|other| other.name == sweep.name.text);
        sweep.values.iter().chain(other.into_iter().flat_map(|other| &other.values))
    });
    let items =
        lists.filter_map(|values| if let Values::Each(set) = values { Some(set) } else { None });
    let sets = scope.each(items, |scope, item| Some((item.span, pieces(scope, item)?)))?;
    Some(sets.into_iter().collect())
}

/// Refuses the values that have two readings.
fn check_values(scope: &mut Scope<'_>, values: &[Values]) -> Option<()> {
    for (index, value) in values.iter().enumerate() {
        let doubt = match value {
            Values::Size(size) => mixed_times(size, scope.sources),
            Values::Each(set) => {
                let names = values[index + 1..].iter().map_while(|it| match it {
                    Values::One(name) if name.is_bare() => Some(name),
                    _ => None,
                });
                comma_after_except(scope, set, names, &Locals::default(), in_quotes)
            }
            Values::One(_) | Values::Range(..) => None,
        };
        doubt.map_or(Some(()), |doubt| scope.refuse(doubt))?;
    }
    Some(())
}

fn pieces(scope: &mut Scope<'_>, item: &Item) -> Option<Vec<Value>> {
    if scope.sources.slice(item.span).contains('$') {
        return scope.refuse(
            Finding::new(Code::Syntax, "the values of a `for` cannot depend on a parameter")
                .label(item.span, "this has a parameter")
                .help("one `each` can run through several sizes: `for p in each polyominoes 3..5`"),
        );
    }
    let entries = entries(scope, item, &Locals::default())?;
    scope.spend(entries.len() * 4 * ITEM_STEPS, item.span)?;
    if entries.is_empty() {
        return scope.refuse(
            Finding::new(Code::BadNumber, "this set is empty, so the puzzle would never run")
                .label(item.span, "no piece is left")
                .help("take fewer pieces out with `except`"),
        );
    }
    let value = |entry| Value::Piece(Arc::new(ListedPiece { copies: Copies::ONE, ..entry }));
    Some(entries.into_iter().map(value).collect())
}
