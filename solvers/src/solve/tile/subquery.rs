//! Lets another tile solver ask for tilings, within a budget of steps.
//!
//! The strategies are those of `find` and `list`, so the problem must be true to its model, whose
//! symmetries they use. Nothing is verified, shown or reported as progress.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::collector::{Collector, Halt};
use super::exact_cover::ExactCover;
use super::strategy;
use crate::model::Stop;
use crate::model::tile::{Distinct, Query};
use crate::solve::locked;
use crate::solve::pace::Pace;

/// Up to `most` tilings, which is at least 1, each as its placements. Fewer mean that there are no
/// more. There is no answer if the pace is spent first.
pub(super) fn tilings(
    problem: &ExactCover<'_>,
    most: u64,
    pace: &mut Pace<'_>,
) -> Result<Option<Vec<Vec<u32>>>, Stop> {
    let mut found = Vec::new();
    let mut keep = |tiling: &[u32]| {
        found.push(tiling.to_vec());
        ControlFlow::Continue(())
    };
    let query = Query::List { distinct: Distinct::No, limit: Some(most) };
    Ok(visit_tilings(problem, query, pace, &mut keep)?.then_some(found))
}

/// Shows `visit` the tilings of a `find` or a `list`, one at a time, until it breaks off. Says
/// whether it came to that, or to the query's end, before the pace was spent.
pub(super) fn visit_tilings(
    problem: &ExactCover<'_>,
    query: Query,
    pace: &mut Pace<'_>,
    visit: &mut (dyn FnMut(&[u32]) -> ControlFlow<()> + Send),
) -> Result<bool, Stop> {
    let visit = Mutex::new(visit);
    let receive = |tiling: &[u32]| match locked(&visit)(tiling) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(Halt::Enough),
    };
    let ending = pace.within(|context| {
        let collector = Collector::for_receiver(problem, query, context, &receive);
        let ending = strategy::run(problem, query, context, &collector);
        Halt::or_enough(collector.halted().and(ending), ())
    })?;
    Ok(ending.is_some())
}

#[cfg(test)]
mod tests {
    use super::super::testing::{all_tilings, piece, random_models, rectangle};
    use super::*;
    use crate::geometry::Size;
    use crate::model::tile::{Copies, Motion};
    use crate::solve::Context;

    #[test]
    fn it_counts_up_to_two_as_brute_force_does() {
        let context = Context::default();
        for model in random_models(21, 60) {
            let problem = ExactCover::new(&model, &context).unwrap();
            let found = tilings(&problem, 2, &mut Pace::new(&context)).unwrap().unwrap();
            assert_eq!(found.len(), all_tilings(&model).len().min(2), "{model:?}");
        }
    }

    #[test]
    fn a_spent_budget_is_neither_an_answer_nor_a_stop() {
        let context = Context::default();
        let model = rectangle(Size::new(12, 12, 1), vec![piece("##", Motion::Free, Copies::ANY)]);
        let problem = ExactCover::new(&model, &context).unwrap();
        let mut pace = Pace::with_budget(&context, 50_000);
        assert_eq!(tilings(&problem, 1 << 40, &mut pace), Ok(None));
        assert!(pace.is_spent() && context.check().is_ok());
    }
}
