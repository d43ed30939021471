//! From the name of a piece or a set to its pieces, for any kind of puzzle and for the editor.

mod built_in;
mod defined;
mod items;
mod unknown;

pub(super) use defined::{define, resolve_definitions, warn_if_disconnected};
pub(super) use items::{
    Local, Locals, Usage, add_entries, add_items, comma_after_except, entries, outside_puzzle,
};
