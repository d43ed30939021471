use anstyle::Style;

/// What one cell shows.
pub(crate) struct CellText {
    pub text: String,
    pub style: Style,
    /// No line is drawn between two cells of one region.
    pub region: Option<usize>,
}
