//! A small number in every lane.

use super::fits::GROUP;
use super::lanes::{Lanes, Vector};

/// Numbers below `2^DIGITS`, as one vector for each binary digit. All larger numbers are alike.
#[derive(Clone, Copy)]
pub(super) struct Tally<V, const DIGITS: usize> {
    /// The lowest first. They are all set where the number is large.
    digits: [V; DIGITS],
    is_large: V,
}

impl<V: Vector, const DIGITS: usize> Tally<V, DIGITS> {
    #[inline(always)]
    pub fn large() -> Self {
        Self { digits: [V::splat(!0); DIGITS], is_large: V::splat(!0) }
    }

    /// In each lane, how many of these bits are set. `DIGITS` is at least 2.
    #[inline(always)]
    pub fn count<'a>(groups: impl Iterator<Item = [&'a Lanes; GROUP]>) -> Self {
        let mut tally = Self { digits: [V::splat(0); DIGITS], is_large: V::splat(0) };
        for [a, b, c, d, e, f, g, h] in groups {
            let fours = [tally.add_four([a, b, c, d]), tally.add_four([e, f, g, h])];
            tally.add_fours(fours);
        }
        for digit in &mut tally.digits {
            *digit = *digit | tally.is_large;
        }
        tally
    }

    /// Adds four bits to the two lowest digits, and gives the carry out of them.
    #[inline(always)]
    fn add_four(&mut self, [a, b, c, d]: [&Lanes; 4]) -> V {
        let (ones, two) = self.digits[0].add(V::load(a), V::load(b));
        let (ones, other_two) = ones.add(V::load(c), V::load(d));
        let (twos, four) = self.digits[1].add(two, other_two);
        (self.digits[0], self.digits[1]) = (ones, twos);
        four
    }

    #[inline(always)]
    fn add_fours(&mut self, [first, second]: [V; 2]) {
        let mut carry = first | second;
        if let [_, _, fours, higher @ ..] = &mut self.digits[..] {
            (*fours, carry) = fours.add(first, second);
            for digit in higher {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
        self.is_large = self.is_large | carry;
    }

    #[inline(always)]
    pub fn is_positive(&self) -> V {
        let mut any = V::splat(0);
        for &digit in &self.digits {
            any = any | digit;
        }
        any
    }

    #[inline(always)]
    pub fn is_below(&self, other: &Self) -> V {
        let mut is_below = V::splat(0);
        for digit in 0..DIGITS {
            let (ours, theirs) = (self.digits[digit], other.digits[digit]);
            is_below = select(ours ^ theirs, theirs, is_below);
        }
        select(self.is_large ^ other.is_large, other.is_large, is_below)
    }

    /// Takes the other's number in these lanes.
    #[inline(always)]
    pub fn replace(&mut self, lanes: V, other: &Self) {
        for digit in 0..DIGITS {
            self.digits[digit] = select(lanes, other.digits[digit], self.digits[digit]);
        }
        self.is_large = select(lanes, other.is_large, self.is_large);
    }
}

#[inline(always)]
fn select<V: Vector>(condition: V, then: V, otherwise: V) -> V {
    (condition & then) | otherwise.without(condition)
}
