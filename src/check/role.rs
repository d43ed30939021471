//! What the symbols of a grid stand for.

use crate::model::spread;

/// Each kind of puzzle has some of these, under names of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A plain cell, such as those of a size. In a net, a face.
    Open,
    /// A cell that is not there. In a net, the outside.
    Wall,
    Optional,
    Target,
    Source,
    Candidate,
    SourceTarget,
    CandidateTarget,
    /// An open cell for the piece in play that has this index.
    Clue(u32),
}

impl Role {
    /// The role of a symbol that is listed under two, if they go together.
    pub fn with(self, other: Self) -> Option<Self> {
        let both = self.in_spread().with(other.in_spread())?;
        let roles = [self, Self::SourceTarget, Self::CandidateTarget];
        roles.into_iter().find(|role| role.in_spread() == both)
    }

    pub fn in_spread(self) -> spread::Role {
        match self {
            Self::Open | Self::Clue(_) => spread::Role::Open,
            Self::Wall => spread::Role::Wall,
            Self::Optional => spread::Role::Optional,
            Self::Target => spread::Role::Target,
            Self::Source => spread::Role::Source,
            Self::Candidate => spread::Role::Candidate,
            Self::SourceTarget => spread::Role::SourceTarget,
            Self::CandidateTarget => spread::Role::CandidateTarget,
        }
    }
}

/// The roles that a legend can list in one kind of puzzle.
pub(super) struct Roles {
    /// Each role with its name and its default symbols.
    pub all: &'static [(Role, &'static str, &'static [&'static str])],
    /// Whether every other symbol is a face, unless the legend lists the faces.
    pub is_net: bool,
}

impl Roles {
    pub fn has(&self, role: Role) -> bool {
        self.all.iter().any(|known| known.0 == role)
    }

    pub fn name_of(&self, role: Role) -> &'static str {
        self.all.iter().find(|known| known.0 == role).map_or("", |known| known.1)
    }

    /// The role that a symbol has where there is no legend.
    pub fn usual(&self, symbol: &str) -> Option<Role> {
        self.all.iter().find(|role| role.2.contains(&symbol)).map(|role| role.0)
    }
}
