//! The lines that end a long sweep in text: one for each query.

use super::{Answer, Number, Run, Value};
use crate::words::{counted, shortened};

/// A sweep of no more runs than this can be taken in at a glance.
const FEW_RUNS: usize = 5;
const MOST_DIGITS: usize = 40;

/// What the runs of one sweep have given so far.
pub(super) struct Summary {
    queries: Vec<QuerySummary>,
    runs_left: usize,
    /// The parameters of the run in hand.
    run: String,
}

#[derive(Default)]
struct QuerySummary {
    query: String,
    least: Option<Extreme>,
    greatest: Option<Extreme>,
    some: usize,
    none: usize,
    /// The runs that gave no value of the whole query.
    unanswered: usize,
    is_sharded: bool,
}

struct Extreme {
    value: Number,
    /// The first run that has it, and how many others do.
    run: String,
    others: usize,
}

impl Summary {
    /// One for the sweep that starts with this run, if it is long enough.
    pub fn new(run: &Run<'_>) -> Option<Self> {
        let tally = |query| QuerySummary { query, ..QuerySummary::default() };
        let queries = run.query_headings().into_iter().map(tally);
        let runs_left = run.template().runs();
        (runs_left > FEW_RUNS).then(|| Self {
            queries: queries.collect(),
            runs_left,
            run: String::new(),
        })
    }

    pub fn begin_run(&mut self, run: &Run<'_>) {
        self.run = run.settings().join(", ");
    }

    pub fn add(&mut self, answer: &Answer) {
        let Some(tally) = self.queries.get_mut(answer.origin.index) else { return };
        tally.is_sharded |= answer.record().shard.is_some();
        match answer.value() {
            Ok(Value::Number(number)) => {
                Extreme::update(&mut tally.least, number, &self.run, |new, old| new < old);
                Extreme::update(&mut tally.greatest, number, &self.run, |new, old| new > old);
            }
            Ok(Value::Some | Value::Label(_)) => tally.some += 1,
            Ok(Value::None) => tally.none += 1,
            Err(_) => tally.unanswered += 1,
        }
    }

    pub fn end_run(&mut self) {
        self.runs_left = self.runs_left.saturating_sub(1);
    }

    pub fn is_complete(&self) -> bool {
        self.runs_left == 0
    }

    /// Nothing for a shard, whose values are only its share.
    pub fn lines(&self) -> String {
        let lines = self.queries.iter().filter(|tally| !tally.is_sharded).map(QuerySummary::line);
        lines.collect()
    }
}

impl QuerySummary {
    fn line(&self) -> String {
        let mut clauses = match (&self.least, &self.greatest) {
            (Some(least), Some(greatest)) if least.value == greatest.value => {
                vec![format!("{} in {}", least.digits(), counted(least.others + 1, "run"))]
            }
            (Some(least), Some(greatest)) => {
                vec![least.clause("least"), greatest.clause("greatest")]
            }
            _ => Vec::new(),
        };
        for (what, runs) in [("some", self.some), ("none", self.none), ("stopped", self.unanswered)]
        {
            clauses.extend((runs > 0).then(|| format!("{what} in {}", counted(runs, "run"))));
        }
        if clauses.is_empty() {
            String::new()
        } else {
            format!("{}: {}\n", self.query, clauses.join("; "))
        }
    }
}

impl Extreme {
    fn update(
        extreme: &mut Option<Self>,
        value: &Number,
        run: &str,
        beats: fn(&Number, &Number) -> bool,
    ) {
        match extreme {
            Some(old) if old.value == *value => old.others += 1,
            Some(old) if !beats(value, &old.value) => {}
            _ => *extreme = Some(Self { value: value.clone(), run: run.into(), others: 0 }),
        }
    }

    fn digits(&self) -> String {
        match self.value.to_string() {
            digits if digits.len() <= MOST_DIGITS => digits,
            digits => format!("{} ({} digits)", shortened(&digits, MOST_DIGITS / 2), digits.len()),
        }
    }

    fn clause(&self, what: &str) -> String {
        let others = match self.others {
            0 => String::new(),
            others => format!(" and in {}", counted(others, "more run")),
        };
        format!("{what} {} at {}{others}", self.digits(), self.run)
    }
}
