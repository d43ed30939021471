//! An algorithm portfolio: the methods that suit a query take turns until one of them settles it.
//!
//! Turns are budgets of counted steps, dealt out by weighted fair queueing: the next goes to the
//! method that, after it, will have had the fewest steps for its weight. So a method that needs
//! `n` steps by itself needs a fixed multiple of `n` in any company. With one thread, the order of
//! the turns is the same on every run. With more, the methods run side by side, unless they
//! [share their tables](Method::sharing).

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::jobs::on_threads;
use super::pace::Pace;
use super::{Context, MethodInfo, locked};
use crate::model::Stop;

/// The weight of a method that does not ask for another.
const USUAL_WEIGHT: u64 = 4;

/// Runs the methods until one settles the query, and says whether one did before all had retired.
///
/// A method of the usual weight starts with `first_budget` steps. Among equals the earlier method
/// goes first. One that runs out of memory retires, unless it is [`needed`](Method::needed); any
/// other stop ends them all. Those that are switched off are left out, and the others logged.
pub(super) fn take_turns(
    methods: Vec<Method<'_>>,
    first_budget: u64,
    context: &Context,
) -> Result<bool, Stop> {
    let side_by_side = if methods.iter().any(|it| it.shares_tables) { 1 } else { context.threads };
    let scheduler = Scheduler::new(methods, Some(first_budget), context);
    scheduler.run_until(context.thresholds.worth_a_thread);
    let threads =
        if scheduler.is_over.load(Relaxed) { 1 } else { locked(&scheduler.state).waiting.len() };
    on_threads(threads.min(side_by_side), |_| scheduler.run_until(u64::MAX));
    let State { winner, ending, .. } = *locked(&scheduler.state);
    // Only now, since a method on another thread may have settled a query of its own meanwhile.
    if winner.is_some() {
        context.credit(winner);
    }
    ending.unwrap_or(Ok(false))
}

/// Runs a search that cannot pause, with other methods beside it. The search gives them their turns
/// from within, on its own thread, by saying how many steps they may have had so far.
pub(super) fn take_turns_within<T>(
    info: &'static MethodInfo,
    others: Vec<Method<'_>>,
    context: &Context,
    search: impl FnOnce(&GiveTurns<'_>) -> T,
) -> T {
    let scheduler = Scheduler::new(others, None, context);
    // The search counts as active, so that the last of the others can retire for lack of memory.
    locked(&scheduler.state).active_weight += 1;
    let give_turns = |steps: u64| {
        scheduler.run_until(steps);
        locked(&scheduler.state).ending.unwrap_or(Ok(false))
    };
    let result = context.logged(info, || search(&give_turns));
    context.credit(locked(&scheduler.state).winner.or(Some(info)));
    result
}

/// Gives turns until they add up to so many steps, and says whether one has settled the query.
pub(super) type GiveTurns<'a> = dyn Fn(u64) -> Result<bool, Stop> + Sync + 'a;

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    /// The budget is spent, and the method wants another turn.
    Paused,
    /// The query has its answer, so every method ends.
    Settled,
    /// This method can do no more. It is dropped, with its tables.
    Retired,
}

type Run<'a> = Box<dyn FnMut(&mut Pace<'_>) -> Result<Turn, Stop> + Send + 'a>;

/// One way to answer a query. It should build its tables in its first turn, which may never come.
pub(super) struct Method<'a> {
    info: &'static MethodInfo,
    run: Run<'a>,
    /// By how many eighths each of its budgets passes the last.
    growth: u64,
    weight: u64,
    shares_tables: bool,
    is_needed: bool,
    /// The steps that it has been charged with.
    steps: u64,
}

impl<'a> Method<'a> {
    /// A method that goes on where it paused. `run` counts its steps on the pace, and returns soon
    /// after that [is spent](Pace::is_spent). What it overspends delays its next turn.
    pub fn resuming(
        info: &'static MethodInfo,
        run: impl FnMut(&mut Pace<'_>) -> Result<Turn, Stop> + Send + 'a,
    ) -> Self {
        Self {
            info,
            run: Box::new(run),
            growth: 1,
            weight: USUAL_WEIGHT,
            shares_tables: false,
            is_needed: false,
            steps: 0,
        }
    }

    /// A method that goes on where it paused, on the same tables as the others. No other runs
    /// beside it, so it has all the threads, and is logged with whatever the query does meanwhile.
    /// If a method that it calls on settles the query, that one has the credit.
    pub fn sharing<T: Send>(
        info: &'static MethodInfo,
        tables: &'a Mutex<T>,
        mut run: impl FnMut(&mut T, &mut Pace<'_>) -> Result<Turn, Stop> + Send + 'a,
    ) -> Self {
        let method = Self::resuming(info, move |pace| run(&mut locked(tables), pace));
        Self { shares_tables: true, ..method }
    }

    /// A method that starts afresh in each turn, whose budgets therefore grow faster. See
    /// [`Pace::within`] for a search that knows nothing of turns.
    pub fn restarting(
        info: &'static MethodInfo,
        run: impl FnMut(&mut Pace<'_>) -> Result<Turn, Stop> + Send + 'a,
    ) -> Self {
        Self::resuming(info, run).growing(16)
    }

    /// Makes each of its budgets so many eighths more than the last, and not one eighth.
    pub fn growing(self, eighths: u64) -> Self {
        Self { growth: eighths, ..self }
    }

    /// Gives it steps in proportion to this weight, which is at least 1, and usually 4.
    pub fn weighted(self, weight: u64) -> Self {
        Self { weight: weight.max(1), ..self }
    }

    /// Holds it back as if it had already taken so many steps, such as those of a costly start.
    pub fn delayed(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Without it the others might never end, so its lack of memory stops the query.
    pub fn needed(self) -> Self {
        Self { is_needed: true, ..self }
    }

    fn budget(&self, first_budget: u64) -> u64 {
        let growth = self.steps.saturating_mul(self.growth) / 8;
        (first_budget.saturating_mul(self.weight) / USUAL_WEIGHT).saturating_add(growth)
    }
}

struct Scheduler<'a, 'm> {
    state: Mutex<State<'m>>,
    /// Without it, a turn has all the steps that are left to give.
    first_budget: Option<u64>,
    is_over: Arc<AtomicBool>,
    context: &'a Context,
}

struct State<'m> {
    /// The methods that no thread is running, each with its place in the caller's list.
    waiting: Vec<(usize, Method<'m>)>,
    /// Of those that have not retired.
    active_weight: u64,
    /// Of all the turns so far.
    steps: u64,
    ending: Option<Result<bool, Stop>>,
    /// The first method to settle the query.
    winner: Option<&'static MethodInfo>,
}

impl<'a, 'm> Scheduler<'a, 'm> {
    fn new(mut methods: Vec<Method<'m>>, first_budget: Option<u64>, context: &'a Context) -> Self {
        methods.retain(|method| context.is_on(method.info));
        Self {
            state: Mutex::new(State {
                active_weight: methods.iter().map(|method| method.weight).sum(),
                waiting: methods.into_iter().enumerate().collect(),
                steps: 0,
                ending: None,
                winner: None,
            }),
            first_budget,
            is_over: Arc::default(),
            context,
        }
    }

    /// Gives turns until they add up to so many steps, or no method waits for one.
    fn run_until(&self, steps: u64) {
        while let Some((place, mut method, mut pace)) = self.next_turn(steps) {
            let (context, budget) = (self.context, pace.left());
            if method.shares_tables {
                context.credit(None);
            }
            let start = context.mark();
            let turn = context.check().and_then(|()| (method.run)(&mut pace));
            let taken = pace.steps();
            drop(pace);
            context.record(method.info, start, (!method.shares_tables).then_some(taken));
            method.steps = method.steps.saturating_add(taken.max(budget));
            let mut state = locked(&self.state);
            state.steps += taken;
            match turn {
                Ok(Turn::Paused) => state.waiting.push((place, method)),
                Ok(Turn::Retired) => state.active_weight -= method.weight,
                Err(Stop::Memory) if !method.is_needed && state.active_weight > method.weight => {
                    state.active_weight -= method.weight;
                }
                Ok(Turn::Settled) => {
                    let called_on = context.settler().filter(|_| method.shares_tables);
                    state.winner.get_or_insert(called_on.unwrap_or(method.info));
                    self.end(&mut state, Ok(true));
                }
                Err(stop) => self.end(&mut state, Err(stop)),
            }
        }
    }

    /// The method that is due, with its place, and a pace with its budget and its threads.
    fn next_turn(&self, most_steps: u64) -> Option<(usize, Method<'m>, Pace<'a>)> {
        let mut state = locked(&self.state);
        if state.steps >= most_steps || self.is_over.load(Relaxed) {
            return None;
        }
        let first_budget = self.first_budget.unwrap_or(0).max(USUAL_WEIGHT);
        let due = |(place, method): &(usize, Method<'_>)| {
            let steps = method.steps.saturating_add(method.budget(first_budget));
            (steps.div_ceil(method.weight), *place)
        };
        let next = (0..state.waiting.len()).min_by_key(|&index| due(&state.waiting[index]))?;
        let (place, method) = state.waiting.swap_remove(next);
        let budget = match self.first_budget {
            Some(_) => method.budget(first_budget),
            None => most_steps - state.steps,
        };
        let rivals = if method.shares_tables { method.weight } else { state.active_weight };
        let threads = (self.context.threads as u64 * method.weight + rivals / 4) / rivals;
        let is_over = Arc::clone(&self.is_over);
        Some((
            place,
            method,
            Pace::for_turn(self.context, budget, threads.max(1) as usize, is_over),
        ))
    }

    /// An answer outranks a stop on another thread, and a failed verification outranks both.
    fn end(&self, state: &mut State<'_>, ending: Result<bool, Stop>) {
        let rank = |ending| (ending == Err(Stop::Unverified), ending == Ok(true));
        if state.ending.is_none_or(|earlier| rank(earlier) < rank(ending)) {
            state.ending = Some(ending);
        }
        self.is_over.store(true, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;

    const ONE: &MethodInfo = &MethodInfo { name: "one", meaning: "", is_required: false };
    const OTHER: &MethodInfo = &MethodInfo { name: "other", ..*ONE };

    /// Takes steps until `taken` has come to `needed`.
    fn walk(needed: u64, taken: &AtomicU64, pace: &mut Pace<'_>) -> Result<Turn, Stop> {
        while !pace.is_spent() {
            pace.step(1)?;
            if taken.fetch_add(1, Relaxed) + 1 == needed {
                return Ok(Turn::Settled);
            }
        }
        Ok(Turn::Paused)
    }

    #[test]
    fn steps_are_shared_by_weight() {
        let [heavy, light] = [0, 0].map(AtomicU64::new);
        let methods = vec![
            Method::resuming(ONE, |pace| walk(u64::MAX, &heavy, pace)).weighted(12),
            Method::resuming(ONE, |pace| walk(100_000, &light, pace)),
        ];
        assert_eq!(take_turns(methods, 100, &Context::default()), Ok(true));
        assert!((250_000..350_000).contains(&heavy.into_inner()));
    }

    #[test]
    fn the_log_has_the_steps_of_each_method_that_is_on_and_which_one_settled() {
        let log = |switched_off| {
            let [one, other] = [0, 0].map(AtomicU64::new);
            let methods = vec![
                Method::resuming(ONE, |pace| walk(1000, &one, pace)),
                Method::resuming(OTHER, |pace| walk(30, &other, pace)),
            ];
            let context = Context { switched_off, ..Context::default() };
            assert_eq!(take_turns(methods, 100, &context), Ok(true));
            Vec::from_iter(context.log().iter().map(|it| (it.method, it.steps, it.has_settled)))
        };
        assert_eq!(log(vec![]), [(ONE, 100, false), (OTHER, 30, true)]);
        assert_eq!(log(vec![OTHER]), [(ONE, 1000, true)]);
    }

    #[test]
    fn a_search_that_knows_nothing_of_turns_gets_its_steps_at_last() {
        let search = |context: &Context| (0..50).try_for_each(|_| Pace::new(context).spend(1000));
        for threads in [1, 2] {
            let taken = AtomicU64::new(0);
            let methods = vec![
                Method::resuming(ONE, |pace| walk(u64::MAX, &taken, pace)),
                Method::restarting(OTHER, |pace| {
                    Ok(pace.within(search)?.map_or(Turn::Paused, |()| Turn::Settled))
                }),
            ];
            let context = Context { threads, ..Context::default() };
            assert_eq!(take_turns(methods, 100, &context), Ok(true));
            assert!(threads > 1 || taken.into_inner() < 5 * 50_000);
        }
    }

    #[test]
    fn a_search_that_cannot_pause_gives_others_the_steps_that_it_says() {
        for (needed, winner) in [(250, OTHER), (u64::MAX, ONE)] {
            let (context, taken) = (Context::default(), AtomicU64::new(0));
            let others = vec![
                Method::resuming(OTHER, |_| Err(Stop::Memory)),
                Method::resuming(OTHER, |pace| walk(needed, &taken, pace)),
            ];
            let endings =
                take_turns_within(ONE, others, &context, |turns| [200, 100, 300].map(turns));
            assert_eq!(endings, [Ok(false), Ok(false), Ok(winner == OTHER)]);
            assert_eq!(taken.into_inner(), needed.min(300));
            assert!(context.log().iter().all(|it| it.has_settled == (it.method == winner)));
        }
    }

    #[test]
    fn methods_that_share_tables_have_all_the_threads_and_the_steps_of_those_they_call_on() {
        const INNER: &MethodInfo = &MethodInfo { name: "inner", ..*ONE };
        let mut context = Context { threads: 3, ..Context::default() };
        context.thresholds.worth_a_thread = 1;
        let (context, turns) = (&context, Mutex::new(String::new()));
        let method = |info, letter| {
            Method::sharing(info, &turns, move |turns, pace| {
                assert_eq!(pace.share(drop).len(), 3);
                turns.push(letter);
                let inner =
                    || Pace::new(context).step(7).map(|()| (turns.len() == 6).then_some(()));
                Ok(context.attempt(INNER, inner)?.map_or(Turn::Paused, |()| Turn::Settled))
            })
        };
        assert_eq!(take_turns(vec![method(ONE, 'a'), method(OTHER, 'b')], 100, context), Ok(true));
        assert_eq!(*locked(&turns), "ababab");
        let log = context.log().into_iter().map(|it| (it.method, it.steps, it.has_settled));
        assert_eq!(Vec::from_iter(log), [(INNER, 42, true), (ONE, 21, false), (OTHER, 21, false)]);
    }

    #[test]
    fn a_lack_of_memory_ends_only_what_cannot_go_on_without_the_method() {
        let (context, taken) = (Context::default(), AtomicU64::new(0));
        let greedy = || Method::resuming(ONE, |_| Err(Stop::Memory));
        let walker = || Method::resuming(ONE, |pace| walk(1000, &taken, pace));
        assert_eq!(take_turns(vec![greedy().needed(), walker()], 10, &context), Err(Stop::Memory));
        assert_eq!(take_turns(vec![greedy(), walker()], 10, &context), Ok(true));
        assert_eq!(take_turns(vec![greedy(), greedy()], 10, &context), Err(Stop::Memory));
        let idle = Method::resuming(ONE, |_| Ok(Turn::Retired));
        assert_eq!(take_turns(vec![idle], 10, &context), Ok(false));
    }

    #[test]
    fn a_timeout_is_not_taken_for_the_end_of_a_turn() {
        let context = Context { step_limit: Some(20_000), ..Context::default() };
        let endless = |context: &Context| (0..).try_for_each(|_: u64| Pace::new(context).spend(10));
        let method = Method::restarting(OTHER, |pace| pace.within(endless).map(|_| Turn::Paused));
        assert_eq!(take_turns(vec![method], 100, &context), Err(Stop::Timeout));
    }
}
