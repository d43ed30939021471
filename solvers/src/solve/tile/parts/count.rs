//! Counts tilings as the product of the counts of the independent parts, and their orbits by
//! Burnside's lemma.

use num_bigint::BigUint;

use super::super::exact_cover::ExactCover;
use super::super::methods::{DECOMPOSITION, PRESOLVE};
use super::super::symmetry::Group;
use super::part::Part;
use super::presolve::{Keep, Presolve};
use super::tables::Tabulation;
use crate::model::Stop;
use crate::model::tile::Query;
use crate::solve::Context;
use crate::solve::dynamic::Dynamic;
use crate::solve::pace::Pace;
use crate::solve::turns::Turn;

/// A count that can pause.
pub(in super::super) struct PartsCount<'a> {
    problem: &'a ExactCover<'a>,
    query: Query,
    /// It gives up on a part whose boundaries would have more items.
    widest: usize,
    group: Option<Group<'a>>,
    /// The symmetries whose tilings are in the sum. The identity comes first.
    done: usize,
    sum: BigUint,
    product: Option<Product<'a>>,
    has_retired: bool,
    pub count: Option<BigUint>,
    context: &'a Context,
}

/// The count for one symmetry.
struct Product<'a> {
    so_far: BigUint,
    /// The parts that are left, the smallest last, and the tables of that one.
    parts: Vec<Part<'a>>,
    dynamic: Option<Dynamic<Tabulation<'a, BigUint>>>,
}

impl<'a> PartsCount<'a> {
    pub fn new(
        problem: &'a ExactCover<'a>,
        query: Query,
        widest: usize,
        context: &'a Context,
    ) -> Self {
        let (group, done, sum, product, has_retired, count) = Default::default();
        Self { problem, query, widest, group, done, sum, product, has_retired, count, context }
    }

    /// Once it has settled the query, it has the count.
    pub fn advance(&mut self, pace: &mut Pace<'_>) -> Result<Turn, Stop> {
        let turn = if self.has_retired { Ok(Turn::Retired) } else { self.resume(pace) };
        if turn != Ok(Turn::Paused) {
            (self.product, self.group, self.has_retired) = (None, None, true);
        }
        turn
    }

    fn resume(&mut self, pace: &mut Pace<'_>) -> Result<Turn, Stop> {
        let context = self.context;
        if self.query.is_distinct() && self.group.is_none() {
            self.group = Some(Group::of(self.problem, context)?);
        }
        let order = self.group.as_ref().map_or(1, Group::order);
        while self.done < order {
            if pace.is_spent() {
                return Ok(Turn::Paused);
            }
            let Some(product) = &mut self.product else {
                self.product = Some(self.next_product(pace)?);
                continue;
            };
            let Some(part) = product.parts.last().filter(|_| product.so_far != BigUint::ZERO)
            else {
                self.sum += &product.so_far;
                (self.done, self.product) = (self.done + 1, None);
                continue;
            };
            let dynamic =
                product.dynamic.get_or_insert_with(|| Dynamic::new(part).within(self.widest));
            let before = dynamic.steps();
            let count =
                context.assist(DECOMPOSITION, || dynamic.advance(part, pace.left(), context));
            pace.charge(dynamic.steps() - before);
            match count? {
                Some(Some(count)) => {
                    (product.so_far, product.dynamic) = (count * &product.so_far, None)
                }
                Some(None) if !dynamic.is_retired() => return Ok(Turn::Paused),
                _ => return Ok(Turn::Retired),
            }
            product.parts.pop();
        }
        if &self.sum % order != BigUint::ZERO {
            return Err(Stop::Unverified);
        }
        self.count = Some(&self.sum / order);
        Ok(Turn::Settled)
    }

    fn next_product(&self, pace: &mut Pace<'_>) -> Result<Product<'a>, Stop> {
        let others = self.group.as_ref().map_or(&[][..], |group| &group.others);
        let symmetry = self.done.checked_sub(1).map(|place| &others[place]);
        let whole = Part::whole(self.problem, None, symmetry, self.context, pace)?;
        let mut presolve = Presolve::new(&whole);
        self.context.assist(PRESOLVE, || presolve.reduce(Keep::AllSolutions, pace))?;
        let components = presolve.split(self.context, pace)?;
        let so_far = u8::from(components.is_some()).into();
        let parts = components.into_iter().flatten().rev().map(|it| it.part).collect();
        Ok(Product { so_far, parts, dynamic: None })
    }
}
