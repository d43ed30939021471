//! Looks for a change of the rules that would give an impossible query a value.

use crate::model::Stop;
use crate::model::spread::{Choice, Model, NEVER, Query, Reason, Remedy};
use crate::solve::Context;
use crate::solve::pace::Pace;

/// The reason stands without a remedy, so a stop only leaves that out.
pub(super) fn find(
    model: &Model,
    query: Query,
    reason: &Reason,
    context: &Context,
) -> Option<Remedy> {
    let is_cut_off = matches!(reason, Reason::Unreachable(_) | Reason::TooFewSources(_));
    let is_worth_a_try = context.seeks_remedies && is_cut_off && query != Query::FindPath;
    (is_worth_a_try && largest_region_would_do(model, query, context) == Ok(true))
        .then_some(Remedy::ReachLargestRegion)
}

/// Whether the query would have a value, and something to reach, under `reach largest region`.
fn largest_region_would_do(model: &Model, query: Query, context: &Context) -> Result<bool, Stop> {
    context.check()?;
    let (rules, pace) = (model.rules(), Pace::new(context));
    let model = model.clone().with_largest_region();
    model.find_region(&mut |cells| pace.spend(cells))?;
    let (limit, may_choose) = match query {
        Query::MinimizeSources { within } => (within.min(NEVER - 1), true),
        _ => (NEVER - 1, rules.choose > 0),
    };
    let sites = model.map().iter().filter(|&(_, role)| may_choose && rules.may_choose(role));
    let choice = Choice { chosen: sites.map(|(cell, _)| cell).collect(), ..Choice::default() };
    let ticks = model.try_ticks(&choice, &mut |cells| pace.spend(cells))?;
    Ok(model.needed(&ticks).map(|(_, tick)| tick).max().is_some_and(|time| time <= limit))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Cell, Grid, Size};
    use crate::model::spread::{Role, Rules, Witnesses};

    #[test]
    fn a_remedy_is_sought_only_while_there_is_time() {
        let mut map = Grid::filled(Size::new(1, 200_000, 1), Role::Open);
        (map[Cell::new(0, 1, 0)], map[Cell::new(0, 2, 0)]) = (Role::Wall, Role::Source);
        let model = Model::new(map, Rules::default());
        let reason = Reason::Unreachable(Witnesses { first: vec![Cell::ORIGIN], count: 1 });
        let remedy = |context| find(&model, Query::MinimizeTime, &reason, &context);
        assert_eq!(remedy(Context::default()), Some(Remedy::ReachLargestRegion));
        assert_eq!(remedy(Context { step_limit: Some(1000), ..Context::default() }), None);
        assert_eq!(remedy(Context { seeks_remedies: false, ..Context::default() }), None);
    }
}
