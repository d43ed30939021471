/// Why a fold puzzle has no solution.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reason {}
