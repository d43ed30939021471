//! One part of `--shard I/N`: what it solves, and what it tells `merge`.

use std::time::Duration;

use sha2::{Digest, Sha256};

use super::arguments;
use super::run::selected;
use crate::api::{Answer, Query, Spec};
use crate::model::{Outcome, Task, Value, fold, tile};
use crate::record;
use crate::solve::Shard;
use crate::source::lines;
use crate::syntax::ast::Ask;
use crate::words::quoted;

pub(super) struct Part {
    shard: Shard,
    /// What goes with the next answer.
    record: record::Shard,
}

impl Part {
    /// The part of all that a command runs, unless some of that cannot be sharded.
    pub fn new(shard: Shard, specs: &[Spec], arguments: &arguments::Run) -> Result<Self, String> {
        let is_limited = |ask: &Ask| ask.is_list() && ask.argument().is_some();
        let mut answers = 0;
        for spec in specs {
            for template in selected(spec, arguments.puzzle.as_deref()) {
                let asks = || template.asks(&spec.program.files);
                if asks().any(is_limited) {
                    return Err(format!(
                        "`list N` in {} cannot be sharded, since no part knows what the others print; use `list` alone",
                        quoted(&template.name)
                    ));
                }
                answers += template.runs() * asks().count().max(1);
            }
        }
        let record = record::Shard {
            part: shard.index + 1,
            parts: shard.count,
            version: env!("CARGO_PKG_VERSION").into(),
            spec: digest(specs, arguments),
            answer: 0,
            answers,
            adds_up: false,
            reason: None,
        };
        Ok(Self { shard, record })
    }

    /// Has `solve` do this part's share of a query, which is all or nothing if it does not split.
    pub fn answer(&mut self, query: &Query<'_>, solve: impl FnOnce(Shard) -> Answer) -> Answer {
        self.record.answer += 1;
        self.record.adds_up = matches!(
            query.task(),
            Task::Tile(_, tile::Query::Count { .. } | tile::Query::List { .. })
                | Task::Fold(_, fold::Query::CountNets | fold::Query::ListNets { .. })
        );
        let answer = match self.record.adds_up {
            true => solve(self.shard),
            false if self.shard.index == 0 => solve(Shard::WHOLE),
            false if matches!(query.task(), Task::Fold(_, fold::Query::Count)) => {
                Answer::new(query, Outcome::Solved(Value::Number(0u8.into())), Duration::ZERO)
            }
            false => Answer::new(query, Outcome::Solved(Value::None), Duration::ZERO),
        };
        answer.into_part(self.record.clone())
    }
}

/// The same on every machine, whatever its paths and line ends.
fn digest(specs: &[Spec], arguments: &arguments::Run) -> String {
    let mut hasher = Sha256::new();
    let choices = arguments.settings.iter().chain(&arguments.puzzle).map(String::as_str);
    for text in specs.iter().flat_map(|spec| spec.program.sources.texts()).chain(choices) {
        for line in lines(text) {
            hasher.update(&text[line]);
            hasher.update("\n");
        }
        hasher.update([0xff]);
    }
    hasher.finalize().iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}
