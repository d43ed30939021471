//! Reads one statement strictly and, if that fails, repairs a copy of it until it reads.
//!
//! A guess at what was meant becomes a fix only if the grammar then accepts the statement. If the
//! guess is certain, the repaired statement goes on to the checker, so one slip hides no other
//! mistake. If not, it is dropped, so a wrong guess causes none.

use super::complaint;
use super::draft::Draft;
use super::grammar::{self, Rule, Stuck};
use super::guess::{Guess, guesses};
use crate::diagnostic::{Finding, Fix};

/// Repairing tries many parses, so only statements of a human size get it.
const LONGEST_MENDED: usize = 2000;
const MOST_MENDS: usize = 40;

/// A draft that the rule accepts, if one can be had, and what was wrong with the first.
pub(super) fn repair(
    mut draft: Draft,
    rule: Rule,
    mut stuck: Stuck,
) -> (Option<Draft>, Vec<Finding>) {
    let plain = complaint::describe(&draft, &stuck);
    let (mut findings, mut is_checked): (Vec<Finding>, _) = (Vec::new(), true);
    for _ in 0..if draft.text.len() <= LONGEST_MENDED { MOST_MENDS } else { 0 } {
        let Some((guess, next, outcome)) = best_guess(&draft, rule, &stuck) else { break };
        let span = draft.span(guess.range.clone());
        is_checked &= guess.is_certain;
        match findings.last_mut() {
            // The same habit twice in a statement is one mistake.
            Some(last) if last.fixes[0].message == guess.fix => {
                let fix = last.fixes.remove(0);
                last.fixes.push(fix.edit(span, guess.text));
            }
            _ => {
                let finding = guess.finding.unwrap_or_else(|| complaint::describe(&draft, &stuck));
                let fix = Fix::new(guess.fix, guess.is_certain).edit(span, guess.text);
                let rival =
                    |&word: &&str| Fix::new(format!("write `{word}`"), false).edit(span, word);
                let finding = finding.help(guess.help).fix(fix);
                findings.push(guess.rivals.iter().map(rival).fold(finding, Finding::fix));
            }
        }
        match outcome {
            None => return (is_checked.then_some(next), findings),
            Some(further) => (draft, stuck) = (next, further),
        }
    }
    (None, vec![plain])
}

/// The first guess that makes the statement read, or else the first that takes it further.
fn best_guess(draft: &Draft, rule: Rule, stuck: &Stuck) -> Option<(Guess, Draft, Option<Stuck>)> {
    let tried = guesses(draft, stuck).into_iter().filter_map(|guess| {
        let next = draft.edited(guess.range.clone(), &guess.text);
        let outcome = grammar::apply(rule, &next.text).err();
        let unread = |draft: &Draft, stuck: &Stuck| draft.text.len() - stuck.offset;
        let is_further = |now: &Stuck| unread(&next, now) < unread(draft, stuck);
        outcome.as_ref().is_none_or(is_further).then_some((guess, next, outcome))
    });
    tried.min_by_key(|(guess, _, outcome)| (!guess.is_certain, outcome.is_some()))
}
