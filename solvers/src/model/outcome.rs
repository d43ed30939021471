use num_bigint::BigUint;

use super::{Decimal, fold, spread, tile};

/// How a query ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// A proven value, with at least one solution behind it.
    Solved(Value),
    /// There is no solution. The value is `none`, or 0 where solutions were counted or listed.
    Impossible(Value, Reason),
    /// The search did not finish, and the value lies within these bounds.
    Stopped { cause: Stop, at_least: Option<Decimal>, at_most: Option<Decimal> },
}

impl Outcome {
    /// The outcome of a finished search that counted or listed this many solutions.
    pub fn counted(count: impl Into<BigUint>) -> Self {
        match count.into() {
            count if count == BigUint::ZERO => {
                Self::Impossible(Value::Number(count.into()), Reason::Exhausted)
            }
            count => Self::Solved(Value::Number(count.into())),
        }
    }

    /// The same, where its numbers were counted in units of a decimal place.
    pub fn shifted(self, places: u32) -> Self {
        let shift = |number: Decimal| number.shifted(places);
        match self {
            Self::Solved(Value::Number(number)) => Self::Solved(Value::Number(shift(number))),
            Self::Stopped { cause, at_least, at_most } => {
                Self::Stopped { cause, at_least: at_least.map(shift), at_most: at_most.map(shift) }
            }
            other => other,
        }
    }
}

/// A stop before anything was known.
impl From<Stop> for Outcome {
    fn from(cause: Stop) -> Self {
        Self::Stopped { cause, at_least: None, at_most: None }
    }
}

/// The value of a query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A count or an optimum.
    Number(Decimal),
    /// The label of a square, or several sorted and joined by ` or `.
    Label(String),
    /// There is a solution.
    Some,
    /// There is no solution.
    None,
}

/// Why a search ended before it had the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The timeout passed.
    #[error("the time ran out")]
    Timeout,
    /// The caller cancelled it, or its sink wanted no more.
    #[error("it was interrupted")]
    Cancelled,
    /// Its tables would pass the memory ceiling.
    #[error("its tables would pass the memory ceiling")]
    Memory,
    /// The verifier rejected what the solver found, which was therefore not shown.
    #[error("a result failed verification, which is a bug in puzzlespec")]
    Unverified,
}

impl Stop {
    /// What a record calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Timeout => "timeout",
            Self::Cancelled => "interrupt",
            Self::Memory => "memory",
            Self::Unverified => "bug",
        }
    }
}

/// Why there is no solution.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The search tried everything.
    Exhausted,
    Fold(fold::Reason),
    Tile(tile::Reason),
    Spread(spread::Reason, Option<spread::Remedy>),
}

/// One verified solution.
#[derive(Clone, Debug, PartialEq)]
pub enum Solution {
    Folding(fold::Folding),
    /// A net that a net query found.
    Net(crate::geometry::Shape),
    View(fold::View),
    Tiling(tile::Tiling),
    Optimum(tile::Optimum),
    Challenge(tile::Challenge),
    Disassembly(tile::Disassembly),
    /// No solution: the pieces that a stopped `find` had laid at its best.
    Partial(tile::Tiling),
    Spread(spread::Solution),
}
