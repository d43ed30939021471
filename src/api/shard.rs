//! One part of a sharded command: what it solves, and what it tells the merge.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::{Answer, Options, Puzzle, Query, Refusal, Spec};
use crate::check::Expected;
use crate::model::{Outcome, Task, Value, fold, tile};
use crate::source::lines;
use crate::syntax::ast::Ask;
use crate::words::quoted;
use crate::{record, solve};

/// One of several parts of the work in some specs, for [`Options::shard`](super::Options::shard).
///
/// Each part answers every query, in any order, and a [`Merge`](super::Merge) adds them up. A part
/// judges no `expect` and gives no reason. Counts and lists of tilings and nets are split. For the
/// other queries, the runs of a sweep are dealt out in turn, from part 1.
#[derive(Clone, Debug)]
pub struct Shard(Arc<Division>);

#[derive(Debug)]
struct Division {
    /// What goes with every answer.
    record: record::Shard,
    /// How many answers come before each puzzle's, by the address of its template.
    answers_before: FxHashMap<usize, usize>,
    /// Keeps those addresses from being used again.
    _specs: Vec<Spec>,
}

impl Shard {
    /// Part `part`, from 1, of `parts`. This fails if a query cannot be sharded.
    pub fn new(part: usize, parts: usize, specs: &[Spec]) -> Result<Self, Refusal> {
        if !(1..=parts).contains(&part) {
            return Err(Refusal(format!("there is no part {part} of {parts}")));
        }
        let is_limited = |ask: &Ask| ask.limit().is_some();
        let (mut answers, mut answers_before) = (0, FxHashMap::default());
        for puzzle in specs.iter().flat_map(Spec::puzzles) {
            let asks = || puzzle.template.asks(&puzzle.spec.program.files);
            if asks().any(is_limited) {
                return Err(Refusal(format!(
                    "`list N` in {} cannot be sharded, since no part knows what the others print; use `list` alone",
                    quoted(puzzle.name())
                )));
            }
            answers_before.insert(address(&puzzle), answers);
            answers += puzzle.template.runs() * asks().count().max(1);
        }
        let record = record::Shard {
            part,
            parts,
            version: env!("CARGO_PKG_VERSION").into(),
            spec: digest(specs),
            answer: 0,
            answers,
            adds_up: false,
            answered_by: None,
            reason: None,
            expects_label: false,
            without: Vec::new(),
        };
        Ok(Self(Arc::new(Division { record, answers_before, _specs: specs.into() })))
    }

    /// Has `solve` do this part's share of a query, which is all or nothing if it does not split.
    pub(super) fn answer(
        &self,
        query: &Query<'_>,
        options: &Options,
        solve: impl FnOnce(solve::Shard) -> Answer,
    ) -> Answer {
        let mut record = self.0.record.clone();
        record.without = options.switched_off.iter().map(|&name| name.into()).collect();
        // A query of some other spec keeps the number 0, which no merge takes.
        if let Some(before) = self.0.answers_before.get(&address(&query.run.puzzle)) {
            record.answer =
                before + query.run.index * query.run.bound.questions.len() + query.index + 1;
        }
        record.adds_up = match query.task() {
            Task::Tile(_, query) => {
                matches!(query.plain(), tile::Query::Count { .. } | tile::Query::List { .. })
            }
            task => {
                matches!(task, Task::Fold(_, fold::Query::CountNets | fold::Query::ListNets { .. }))
            }
        };
        let owner = query.run.index % record.parts + 1;
        record.answered_by = (!record.adds_up && owner > 1).then_some(owner);
        record.expects_label = query.question().expectation.as_ref().is_some_and(|expectation| {
            matches!(&expectation.value, Expected::Exactly(label) if label == "some" || label == "none")
        });
        let answer = match record.adds_up {
            true => solve(solve::Shard { index: record.part - 1, count: record.parts }),
            false if record.part == owner => solve(solve::Shard::WHOLE),
            false if matches!(query.task(), Task::Fold(_, fold::Query::Count)) => {
                Answer::new(query, Outcome::Solved(Value::Number(0u8.into())), Duration::ZERO)
            }
            false => Answer::new(query, Outcome::Solved(Value::None), Duration::ZERO),
        };
        answer.into_part(record)
    }
}

fn address(puzzle: &Puzzle<'_>) -> usize {
    std::ptr::from_ref(puzzle.template).addr()
}

/// The same on every machine, whatever its paths and line ends.
fn digest(specs: &[Spec]) -> String {
    let mut hasher = Sha256::new();
    let mut add = |text: &str| {
        for line in lines(text) {
            hasher.update(&text[line]);
            hasher.update("\n");
        }
        hasher.update([0xff]);
    };
    specs.iter().flat_map(|spec| spec.program.sources.texts()).for_each(&mut add);
    for alike in specs.chunk_by(|one, other| one.selection == other.selection) {
        let selection = &alike[0].selection;
        selection.settings.iter().for_each(|(name, values)| add(&format!("{name}={values}")));
        selection.puzzle.iter().for_each(|name| add(name));
    }
    for sources in specs.iter().map(|spec| &spec.program.sources) {
        let arrays = sources.files().filter_map(|file| sources.array(file));
        arrays.for_each(|array| array.digest(|bytes| hasher.update(bytes)));
    }
    hasher.finalize().iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}
