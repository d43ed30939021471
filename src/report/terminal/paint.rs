use anstyle::Style;

/// Whether text is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paint {
    /// Nothing but the text.
    Plain,
    /// With a terminal's ANSI escape codes.
    Color,
}

impl Paint {
    pub(crate) fn apply(self, style: Style, text: &str) -> String {
        match self {
            Self::Plain => text.to_owned(),
            Self::Color => format!("{style}{text}{style:#}"),
        }
    }
}
