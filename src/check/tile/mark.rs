use crate::check::legend::Roles;
use crate::model::tile::Role;

/// What a symbol of a board stands for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::check) enum Mark {
    Role(Role),
    /// An index into the pieces in play.
    Clue(usize),
}

pub(super) const WALL: Mark = Mark::Role(Role::Wall);

pub(in crate::check) const ROLES: Roles<Mark> = Roles {
    all: &[
        (Mark::Role(Role::Open), "open", &[".", "0"]),
        (WALL, "wall", &["#", "1"]),
        (Mark::Role(Role::Optional), "optional", &["?"]),
    ],
    fallback: None,
    both: |_, _| None,
    absent: WALL,
    present: Mark::Role(Role::Open),
};
