//! The sizes at which the solvers change their ways. Tests pass small ones, so that small puzzles
//! take the paths of large ones. No answer depends on them.

use super::{spread, tile};

/// Makes `Thresholds` of the rows, each a meaning, a name and the product's value.
macro_rules! threshold_table {
    ($($(#[$meaning:meta])+ $name:ident: $type:ty = $value:expr;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Thresholds {
            $($(#[$meaning])+ pub $name: $type,)*
        }

        impl Default for Thresholds {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }
    };
}
pub(super) use threshold_table;

threshold_table! {
    /// Fewer steps than this for each thread are not worth starting them for.
    worth_a_thread: u64 = 1 << 17;
    /// The fewest steps that a decomposition may take before it gives way to another.
    least_allowance: u64 = 1 << 24;
    /// Those of tile puzzles.
    tile: tile::thresholds::Thresholds = Default::default();
    /// Those of spread puzzles.
    spread: spread::thresholds::Thresholds = Default::default();
}
