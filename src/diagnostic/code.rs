use super::record::Severity;

/// What kind of thing a diagnostic is about. `docs/diagnostics.md` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Code {
    Syntax,
    UnclosedBrace,
    UnclosedString,
    UnknownKind,
    UnknownStatement,
    Unsupported,
    WrongKind,
    WrongLattice,
    MissingStatement,
    DuplicateStatement,
    DuplicateName,
    UnknownName,
    RaggedRow,
    BlankInPicture,
    AmbiguousPicture,
    EmptyPicture,
    UnknownSymbol,
    BadNumber,
    BadPlacement,
    BadSolid,
    BadExpect,
    UnreadableFile,
    Cycle,
    LimitExceeded,
    UnusedDefinition,
    DisconnectedPiece,
    SameShape,
    LooksLayered,
    LooksStaggered,
    LooksLikeSheet,
    StraySymbol,
    FilledBackground,
    AmbiguousSymbol,
    AmbiguousStatement,
    DrawnNotPlaced,
    NoGaps,
    NothingToCover,
    NothingToReach,
    TargetsNotCounted,
    WeightNotCounted,

    /// An answer that differs from its `expect`.
    ExpectFailed,
    /// The reason for "no solution" with this code.
    Reason(&'static str),
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::UnclosedBrace => "unclosed-brace",
            Self::UnclosedString => "unclosed-string",
            Self::UnknownKind => "unknown-kind",
            Self::UnknownStatement => "unknown-statement",
            Self::Unsupported => "unsupported",
            Self::WrongKind => "wrong-kind",
            Self::WrongLattice => "wrong-lattice",
            Self::MissingStatement => "missing-statement",
            Self::DuplicateStatement => "duplicate-statement",
            Self::DuplicateName => "duplicate-name",
            Self::UnknownName => "unknown-name",
            Self::RaggedRow => "ragged-row",
            Self::BlankInPicture => "blank-in-picture",
            Self::AmbiguousPicture => "ambiguous-picture",
            Self::EmptyPicture => "empty-picture",
            Self::UnknownSymbol => "unknown-symbol",
            Self::BadNumber => "bad-number",
            Self::BadPlacement => "bad-placement",
            Self::BadSolid => "bad-solid",
            Self::BadExpect => "bad-expect",
            Self::UnreadableFile => "unreadable-file",
            Self::Cycle => "cycle",
            Self::LimitExceeded => "limit-exceeded",
            Self::UnusedDefinition => "unused-definition",
            Self::DisconnectedPiece => "disconnected-piece",
            Self::SameShape => "same-shape",
            Self::LooksLayered => "looks-layered",
            Self::LooksLikeSheet => "looks-like-sheet",
            Self::StraySymbol => "stray-symbol",
            Self::FilledBackground => "filled-background",
            Self::LooksStaggered => "looks-staggered",
            Self::AmbiguousSymbol => "ambiguous-symbol",
            Self::AmbiguousStatement => "ambiguous-statement",
            Self::DrawnNotPlaced => "drawn-not-placed",
            Self::NoGaps => "no-gaps",
            Self::NothingToCover => "nothing-to-cover",
            Self::NothingToReach => "nothing-to-reach",
            Self::TargetsNotCounted => "targets-not-counted",
            Self::WeightNotCounted => "weight-not-counted",
            Self::ExpectFailed => "expect-failed",
            Self::Reason(code) => code,
        }
    }

    pub fn severity(self) -> Severity {
        match self {
            Self::UnusedDefinition
            | Self::DisconnectedPiece
            | Self::SameShape
            | Self::DrawnNotPlaced
            | Self::NothingToReach => Severity::Warning,
            Self::Reason(_) => Severity::Note,
            _ => Severity::Error,
        }
    }
}
