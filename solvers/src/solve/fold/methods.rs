//! The methods for fold puzzles.

crate::solve::methods::method_table! {}
