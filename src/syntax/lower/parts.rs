//! Reads the parts of one rule in order, and leaves none unread.

use std::iter::Peekable;

use crate::syntax::grammar::{Pair, Pairs, Rule};

/// The parts of a rule that have not been read yet, in order.
pub(super) struct Parts<'a> {
    pub whole: Pair<'a>,
    pub unread: Peekable<Pairs<'a>>,
}

/// Reads all the parts of a rule.
pub(super) fn read<'a, T>(pair: Pair<'a>, lower: impl FnOnce(&mut Parts<'a>) -> T) -> T {
    let mut parts = Parts { unread: pair.clone().into_inner().peekable(), whole: pair };
    let lowered = lower(&mut parts);
    if parts.unread.peek().is_some() { unknown(&parts.whole) } else { lowered }
}

pub(super) fn unknown(pair: &Pair<'_>) -> ! {
    unreachable!(
        "the grammar takes `{}` as {:?}, and lowering does not",
        pair.as_str(),
        pair.as_rule()
    )
}

impl<'a> Parts<'a> {
    pub fn required(&mut self) -> Pair<'a> {
        self.unread.next().unwrap_or_else(|| unknown(&self.whole))
    }

    pub fn optional(&mut self, rules: &[Rule]) -> Option<Pair<'a>> {
        self.unread.next_if(|next| rules.contains(&next.as_rule()))
    }

    pub fn has(&mut self, rule: Rule) -> bool {
        self.optional(&[rule]).is_some()
    }

    /// Passes over a keyword or a mark that has to come next.
    pub fn skip(&mut self, rule: Rule) -> &mut Self {
        if self.has(rule) { self } else { unknown(&self.whole) }
    }

    /// The remaining parts, without the marks between them.
    pub fn list(&mut self) -> impl Iterator<Item = Pair<'a>> {
        self.unread.by_ref().filter(|pair| !is_list_mark(pair))
    }
}

pub(super) fn is_atom(rule: Rule) -> bool {
    use Rule::{bare_label, name, number, parameter, role, string, symbol, title, word};
    matches!(
        rule,
        parameter
            | string
            | number
            | Rule::fraction
            | name
            | word
            | title
            | role
            | symbol
            | bare_label
    )
}

pub(super) fn is_list_mark(pair: &Pair<'_>) -> bool {
    use Rule::*;
    matches!(pair.as_rule(), comma | times | left | right | open | close | legend_break | end)
}
