//! Which options are laid or ruled out and why, and unit propagation with two watched literals.

use std::ops::Not;

use super::super::part::Part;
use crate::solve::sorting::sort_by_key;

/// That an option is laid, or that it is not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    pub fn laid(option: u32) -> Self {
        Self(2 * option)
    }

    pub fn option(self) -> u32 {
        self.0 / 2
    }

    fn is_laid(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Antecedent {
    /// It is a decision, or holds from the start.
    None,
    /// This option is laid.
    Rival(u32),
    /// This quota is full.
    Quota(u32),
    /// It is the first literal of this clause, and the others are false.
    Clause(Span),
}

/// Where a clause is among all the literals.
#[derive(Clone, Copy)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

pub(super) struct Assignment {
    /// For each literal.
    values: Vec<Option<bool>>,
    /// For each literal, the clauses that watch it, each with another of its literals.
    watches: Vec<Vec<(Span, Literal)>>,
    /// For each option that is not open.
    levels: Vec<u32>,
    reasons: Vec<Antecedent>,
    /// The true literals, of which so many have been propagated.
    pub trail: Vec<Literal>,
    propagated: usize,
    /// Where each level starts on the trail.
    starts: Vec<usize>,
    /// For each quota, its options, and those that are laid and propagated.
    quotas: Vec<(Vec<u32>, Vec<u32>)>,
    literals: Vec<Literal>,
    /// The clauses that stay, and the learnt ones with their numbers of levels.
    lasting: Vec<Span>,
    learnt: Vec<(Span, u32)>,
    pub steps: usize,
}

impl Assignment {
    pub fn new(part: &Part<'_>) -> Self {
        let (count, mut quotas) = (part.options.len(), vec![(vec![], vec![]); part.quotas.len()]);
        for (option, label) in (0..).zip(&part.labels) {
            label.quota.inspect(|&quota| quotas[quota as usize].0.push(option));
        }
        Self {
            values: vec![None; 2 * count],
            watches: vec![Vec::new(); 2 * count],
            levels: vec![0; count],
            reasons: vec![Antecedent::None; count],
            trail: Vec::new(),
            propagated: 0,
            starts: Vec::new(),
            quotas,
            literals: Vec::new(),
            lasting: Vec::new(),
            learnt: Vec::new(),
            steps: 0,
        }
    }

    /// Adds the clauses for what is owed, unless one plainly cannot be met.
    pub fn start(&mut self, part: &Part<'_>) -> bool {
        let quotas = Vec::from_iter(self.quotas.iter().map(|(options, _)| options.clone()));
        let items = part.items.iter().zip(part.is_required.iter().copied());
        let owed = quotas.iter().zip(&part.quotas).map(|(all, quota)| (&all[..], quota.least > 0));
        for (options, _) in items.chain(owed).filter(|&(_, is_owed)| is_owed) {
            match *options {
                [] => return false,
                [only] if self.is_open(only) => self.set(Literal::laid(only), Antecedent::None),
                [_] => {}
                _ => {
                    _ = self.add_clause(
                        &Vec::from_iter(options.iter().copied().map(Literal::laid)),
                        None,
                    )
                }
            }
        }
        let mut ruled_out = quotas.iter().zip(&part.quotas).filter(|(_, it)| it.most == Some(0));
        ruled_out.all(|(all, _)| self.rule_out(all, u32::MAX, Antecedent::None).is_none())
    }

    pub fn is_open(&self, option: u32) -> bool {
        self.value(Literal::laid(option)).is_none()
    }

    pub fn is_laid(&self, option: u32) -> bool {
        self.value(Literal::laid(option)) == Some(true)
    }

    #[inline]
    fn value(&self, literal: Literal) -> Option<bool> {
        self.values[literal.0 as usize]
    }

    pub fn level(&self) -> u32 {
        self.starts.len() as u32
    }

    #[inline]
    pub fn level_of(&self, option: u32) -> u32 {
        self.levels[option as usize]
    }

    #[inline]
    pub fn reason_of(&self, option: u32) -> Antecedent {
        self.reasons[option as usize]
    }

    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.starts.iter().map(|&start| self.trail[start])
    }

    /// Adds the false literals that a reason rests on.
    #[inline]
    pub fn explain(&self, reason: Antecedent, literals: &mut Vec<Literal>) {
        match reason {
            Antecedent::None => {}
            Antecedent::Rival(option) => literals.push(!Literal::laid(option)),
            Antecedent::Quota(quota) => {
                literals.extend(self.quotas[quota as usize].1.iter().map(|&it| !Literal::laid(it)));
            }
            Antecedent::Clause(span) => literals.extend(&self.clause(span)[1..]),
        }
    }

    fn clause(&self, Span { start, end }: Span) -> &[Literal] {
        &self.literals[start as usize..end as usize]
    }

    pub fn decide(&mut self, option: u32) {
        self.starts.push(self.trail.len());
        self.set(Literal::laid(option), Antecedent::None);
    }

    #[inline]
    pub fn set(&mut self, literal: Literal, reason: Antecedent) {
        (self.values[literal.0 as usize], self.values[(!literal).0 as usize]) =
            (Some(true), Some(false));
        let option = literal.option() as usize;
        (self.levels[option], self.reasons[option]) = (self.level(), reason);
        self.trail.push(literal);
    }

    /// Undoes all that is above a level, and visits those options.
    pub fn backtrack(&mut self, part: &Part<'_>, level: u32, mut visit: impl FnMut(u32)) {
        let Some(&start) = self.starts.get(level as usize) else { return };
        for literal in self.trail.drain(start..).rev() {
            (self.values[literal.0 as usize], self.values[(!literal).0 as usize]) = (None, None);
            let option = literal.option();
            if literal.is_laid()
                && let Some(quota) = part.label(option).quota
            {
                self.quotas[quota as usize].1.pop_if(|last| *last == option);
            }
            visit(option);
        }
        self.starts.truncate(level as usize);
        self.propagated = start;
    }

    /// Watches its first two literals. A clause without a number of levels is never forgotten.
    pub fn add_clause(&mut self, clause: &[Literal], glue: Option<u32>) -> Antecedent {
        let start = self.literals.len() as u32;
        let span = Span { start, end: start + clause.len() as u32 };
        self.literals.extend(clause);
        self.watches[clause[0].0 as usize].push((span, clause[1]));
        self.watches[clause[1].0 as usize].push((span, clause[0]));
        match glue {
            Some(glue) => self.learnt.push((span, glue)),
            None => self.lasting.push(span),
        }
        self.steps += 16 + clause.len();
        Antecedent::Clause(span)
    }

    pub fn learnt_count(&self) -> usize {
        self.learnt.len()
    }

    pub fn bytes(&self) -> usize {
        8 * self.literals.len() + 72 * (self.lasting.len() + self.learnt.len())
    }

    /// Keeps the learnt clauses of fewest levels, and of equals the newest. It is at level 0.
    pub fn forget_half(&mut self) {
        let mut learnt = std::mem::take(&mut self.learnt);
        sort_by_key(&mut learnt, |&(span, glue)| (glue, !span.start));
        learnt.truncate(learnt.len() / 2);
        sort_by_key(&mut learnt, |&(span, _)| span.start);
        let lasting = std::mem::take(&mut self.lasting).into_iter().map(|span| (span, None));
        let literals = std::mem::take(&mut self.literals);
        self.watches.iter_mut().for_each(Vec::clear);
        self.steps += self.watches.len() + 256 * learnt.len();
        for (span, glue) in lasting.chain(learnt.into_iter().map(|(span, glue)| (span, Some(glue))))
        {
            self.add_clause(&literals[span.start as usize..span.end as usize], glue);
        }
    }

    /// Sets all that follows, unless it comes to a conflict, which it then writes.
    pub fn propagate(&mut self, part: &Part<'_>, conflict: &mut Vec<Literal>) -> bool {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            self.steps += 12;
            let option = literal.option();
            if literal.is_laid()
                && let Some((rival, reason)) = self.rule_out_rivals(part, option)
            {
                conflict.push(!Literal::laid(rival));
                self.explain(reason, conflict);
                return false;
            } else if !self.watches[(!literal).0 as usize].is_empty()
                && let Some(span) = self.visit_watches(!literal)
            {
                conflict.extend(self.clause(span));
                return false;
            }
        }
        true
    }

    /// Gives one that is laid already, and why it should not be.
    fn rule_out_rivals(&mut self, part: &Part<'_>, option: u32) -> Option<(u32, Antecedent)> {
        let reason = Antecedent::Rival(option);
        for &item in &part.options[option] {
            if let Some(rival) = self.rule_out(&part.items[item], option, reason) {
                return Some((rival, reason));
            }
        }
        let quota = part.label(option).quota?;
        let (options, laid) = &mut self.quotas[quota as usize];
        laid.push(option);
        if part.quotas[quota as usize].most != Some(laid.len() as u32) {
            return None;
        }
        let reason = if laid.len() == 1 { reason } else { Antecedent::Quota(quota) };
        let (options, mut one_more) = (std::mem::take(options), None);
        self.steps += options.len();
        for &other in &options {
            if self.is_open(other) {
                self.set(!Literal::laid(other), reason);
            } else if self.is_laid(other) && !self.quotas[quota as usize].1.contains(&other) {
                one_more = Some((other, reason));
            }
        }
        self.quotas[quota as usize].0 = options;
        one_more
    }

    /// Rules out all of these options but one, unless another is laid, which it gives.
    #[inline]
    fn rule_out(&mut self, options: &[u32], kept: u32, reason: Antecedent) -> Option<u32> {
        self.steps += 2 * options.len();
        for &option in options {
            match self.value(Literal::laid(option)) {
                None => self.set(!Literal::laid(option), reason),
                Some(true) if option != kept => return Some(option),
                Some(_) => {}
            }
        }
        None
    }

    /// Finds the clauses that watch a false literal another, and gives one that is all false.
    fn visit_watches(&mut self, literal: Literal) -> Option<Span> {
        let (mut watches, mut conflict) =
            (std::mem::take(&mut self.watches[literal.0 as usize]), None);
        self.steps += 4 * watches.len();
        watches.retain_mut(|(span, blocker)| {
            let value = |literal: Literal| self.values[literal.0 as usize];
            if value(*blocker) == Some(true) || conflict.is_some() {
                return true;
            }
            let clause = &mut self.literals[span.start as usize..span.end as usize];
            if clause[0] == literal {
                clause.swap(0, 1);
            }
            *blocker = clause[0];
            if value(clause[0]) == Some(true) {
                return true;
            }
            let other = (2..clause.len()).find(|&place| value(clause[place]) != Some(false));
            self.steps += 16 + other.unwrap_or(clause.len());
            if let Some(other) = other {
                clause.swap(1, other);
                self.watches[clause[1].0 as usize].push((*span, clause[0]));
            } else if value(*blocker).is_none() {
                self.set(*blocker, Antecedent::Clause(*span));
            } else {
                conflict = Some(*span);
            }
            other.is_none()
        });
        self.watches[literal.0 as usize] = watches;
        conflict
    }

    /// With no option open, whether a quota has too few. One of its other options must then be laid.
    pub fn misses_a_quota(&mut self, part: &Part<'_>, conflict: &mut Vec<Literal>) -> bool {
        let mut quotas = self.quotas.iter().zip(&part.quotas);
        let Some(((options, _), _)) = quotas.find(|((_, laid), it)| laid.len() < it.least as usize)
        else {
            return false;
        };
        conflict
            .extend(options.iter().filter(|&&it| !self.is_laid(it)).map(|&it| Literal::laid(it)));
        true
    }
}
