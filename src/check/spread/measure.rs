//! Costs and weights: what their statements share, and the number that a symbol stands for.

use crate::model::spread::{MAX_COST, MAX_WEIGHT};
use crate::syntax::Keyword;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    Cost,
    Weight,
}

/// What a symbol says of its cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Says {
    Nothing,
    Number(f64),
    /// It looks like a number, or like the lack of one, but is none within the range.
    BadNumber,
}

/// What programs write where they have no number, beside the `nan` and `inf` that a float reads.
const NO_DATA: [&str; 7] = ["na", "n/a", "#n/a", "<na>", "null", "none", "nodata"];

impl Measure {
    pub fn keyword(self) -> Keyword {
        match self {
            Self::Cost => Keyword::Cost,
            Self::Weight => Keyword::Weight,
        }
    }

    pub fn greatest(self) -> f64 {
        match self {
            Self::Cost => MAX_COST.into(),
            Self::Weight => MAX_WEIGHT.into(),
        }
    }

    /// `a move takes from 0 to 1000000 ticks`
    pub fn range_in_words(self) -> String {
        match self {
            Self::Cost => format!("a move takes from 0 to {MAX_COST} ticks"),
            Self::Weight => format!("a cell weighs from 0 to {MAX_WEIGHT}"),
        }
    }

    pub fn read(self, symbol: &str) -> Says {
        match symbol.parse() {
            Ok(number) if (0.0..=self.greatest()).contains(&number) => Says::Number(number),
            _ if looks_like_number(symbol) => Says::BadNumber,
            _ => Says::Nothing,
        }
    }
}

/// Also `1,000`, `50%`, `2.5km`, `NA` and `#DIV/0!`, but no label such as `2A` or `B7`.
pub(super) fn looks_like_number(symbol: &str) -> bool {
    let has_point = |three: &[u8]| matches!(three, [b'0'..=b'9', b'.', b'0'..=b'9']);
    symbol.parse::<f64>().is_ok()
        || symbol.contains(char::is_numeric) && !symbol.contains(char::is_alphabetic)
        || symbol.as_bytes().windows(3).any(has_point)
        || symbol.len() > 2 && symbol.starts_with('#') && symbol.ends_with(['!', '?'])
        || NO_DATA.iter().any(|word| word.eq_ignore_ascii_case(symbol))
}
