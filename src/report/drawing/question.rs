//! A query as a worksheet puts it.

use super::figure::Illustration;

/// What a class is asked. Nothing in it may give the answer away.
pub(crate) struct Question {
    /// Whole sentences.
    pub prompt: String,
    /// A sentence for each rule of the puzzle. A sheet says it once, however many queries have it.
    pub rules: Vec<String>,
    pub reply: Reply,
    /// The bare grid. A run shows it once, however many of its queries have it.
    pub setting: Illustration,
    /// What only this query shows.
    pub illustration: Illustration,
}

/// How a question is answered.
#[derive(Clone, Copy)]
pub(crate) enum Reply {
    YesOrNo,
    /// With a number or a label.
    Value,
    Drawing,
}

impl Reply {
    /// What stands in the answer's place.
    pub fn blank(self) -> &'static str {
        match self {
            Self::YesOrNo => "yes / no",
            Self::Value => "________",
            Self::Drawing => "",
        }
    }

    /// A query's value as the key gives it.
    pub fn word(self, value: &str, has_solution: bool) -> String {
        match (self, has_solution) {
            (Self::YesOrNo, true) => "yes".into(),
            (Self::YesOrNo, false) => "no".into(),
            (Self::Value, _) => format!("Answer: {value}"),
            (Self::Drawing, true) => String::new(),
            (Self::Drawing, false) => "impossible".into(),
        }
    }
}
