//! The queries in the syntax tree.

use serde::Serialize;

use super::atom::Atom;
use super::table::{Form, Keyword};
use crate::geometry::Side;
use crate::source::Span;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Query {
    /// Without the expectation.
    pub span: Span,
    pub ask: Ask,
    pub expect: Vec<Atom>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Ask {
    Find,
    FindOpposite(Atom),
    FindNet,
    FindView(Vec<Sight>),
    FindForced,
    FindPath,
    Count,
    CountDistinct,
    CountUpToRotation,
    CountNets,
    List(Option<Atom>),
    ListDistinct(Option<Atom>),
    ListUpToRotation(Option<Atom>),
    ListNets(Option<Atom>),
    ListViews(Option<Atom>),
    ListChallenges { limit: Option<Atom>, givens: Atom },
    MinimizeTime,
    MinimizeTotalTime,
    MinimizeSources(Atom),
    MinimizeWalls,
    MinimizePieces,
    MinimizeGivens,
    MaximizeSafe(Atom),
    MaximizeReached(Atom),
    MaximizeCovered,
    MaximizePieces,
}

/// `SIDE LABEL` in `find view`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Sight {
    pub span: Span,
    pub side: Side,
    pub label: Atom,
}

impl From<Side> for Keyword {
    fn from(side: Side) -> Self {
        match side {
            Side::Top => Self::Top,
            Side::Bottom => Self::Bottom,
            Side::Front => Self::Front,
            Side::Back => Self::Back,
            Side::Left => Self::Left,
            Side::Right => Self::Right,
        }
    }
}

impl Ask {
    /// Its row of the table.
    pub fn form(&self) -> Form {
        match self {
            Self::Find => Form::Find,
            Self::FindOpposite(_) => Form::FindOpposite,
            Self::FindNet => Form::FindNet,
            Self::FindView(_) => Form::FindView,
            Self::FindForced => Form::FindForced,
            Self::FindPath => Form::FindPath,
            Self::Count => Form::Count,
            Self::CountDistinct => Form::CountDistinct,
            Self::CountUpToRotation => Form::CountUpToRotation,
            Self::CountNets => Form::CountNets,
            Self::List(None) => Form::List,
            Self::List(Some(_)) => Form::ListFirst,
            Self::ListDistinct(None) => Form::ListDistinct,
            Self::ListDistinct(Some(_)) => Form::ListFirstDistinct,
            Self::ListUpToRotation(None) => Form::ListUpToRotation,
            Self::ListUpToRotation(Some(_)) => Form::ListFirstUpToRotation,
            Self::ListNets(None) => Form::ListNets,
            Self::ListNets(Some(_)) => Form::ListFirstNets,
            Self::ListViews(None) => Form::ListViews,
            Self::ListViews(Some(_)) => Form::ListFirstViews,
            Self::ListChallenges { limit: None, .. } => Form::ListChallenges,
            Self::ListChallenges { limit: Some(_), .. } => Form::ListFirstChallenges,
            Self::MinimizeTime => Form::MinimizeTime,
            Self::MinimizeTotalTime => Form::MinimizeTotalTime,
            Self::MinimizeSources(_) => Form::MinimizeSources,
            Self::MinimizeWalls => Form::MinimizeWalls,
            Self::MinimizePieces => Form::MinimizePieces,
            Self::MinimizeGivens => Form::MinimizeGivens,
            Self::MaximizeSafe(_) => Form::MaximizeSafe,
            Self::MaximizeReached(_) => Form::MaximizeReached,
            Self::MaximizeCovered => Form::MaximizeCovered,
            Self::MaximizePieces => Form::MaximizePieces,
        }
    }

    /// The N of a list, if it is written.
    pub fn limit(&self) -> Option<&Atom> {
        match self {
            Self::List(limit)
            | Self::ListDistinct(limit)
            | Self::ListUpToRotation(limit)
            | Self::ListNets(limit)
            | Self::ListViews(limit)
            | Self::ListChallenges { limit, .. } => limit.as_ref(),
            _ => None,
        }
    }

    /// Its numbers and labels, in the order written.
    pub fn arguments(&self) -> Vec<&Atom> {
        match self {
            Self::FindOpposite(atom)
            | Self::MinimizeSources(atom)
            | Self::MaximizeSafe(atom)
            | Self::MaximizeReached(atom) => vec![atom],
            Self::FindView(sights) => sights.iter().map(|sight| &sight.label).collect(),
            Self::ListChallenges { limit, givens } => limit.iter().chain([givens]).collect(),
            _ => self.limit().into_iter().collect(),
        }
    }

    /// Its standard spelling, with these texts for its [`arguments`](Self::arguments).
    pub fn spelt(&self, texts: &[impl AsRef<str>]) -> String {
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        let Self::FindView(sights) = self else { return self.form().spelt(&texts) };
        let sight =
            |(sight, label): (&Sight, &str)| format!("{} {label}", Keyword::from(sight.side));
        let sights: Vec<String> = sights.iter().zip(texts).map(sight).collect();
        format!("{} {}", self.words(), sights.join(", "))
    }

    /// Its keywords, up to its first argument.
    pub fn words(&self) -> &'static str {
        self.form().words()
    }

    pub fn is_list(&self) -> bool {
        self.form().is_list()
    }
}
