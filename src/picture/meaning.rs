//! All that a picture's text could mean, so that the formatter can prove two texts alike.

use std::sync::Arc;

use super::layout::Form;
use super::split::Split;
use super::table::is_bar;
use super::{Dialect, Origin, Purpose, Reading};
use crate::geometry::Grid;
use crate::source::FileId;

/// What one file tells of how a picture will be read. Each flag may be set without need.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Setting {
    /// It may be a piece, a solid or a net.
    pub may_have_gaps: bool,
    /// It may be any other grid.
    pub may_have_walls: bool,
    /// The default symbols for a gap and a wall may have lost their roles.
    pub may_have_legend: bool,
    pub may_have_blank_cells: bool,
    pub may_have_dash_cells: bool,
    /// It is of hexagons or triangles, so every space in it counts.
    pub is_staggered: bool,
}

impl Setting {
    /// Each way that a picture may be read here.
    pub fn meanings(self, rows: &str, is_inline: bool) -> impl Iterator<Item = Meaning> {
        let choices =
            |is_possible: bool| [false, true].into_iter().take(1 + usize::from(is_possible));
        let may_have_dash_cells = self.may_have_dash_cells && rows.contains("---");
        let is_mark = |c: char| is_bar(c) || matches!(c, '[' | '(');
        let may_have_mark_cells = self.may_have_legend && rows.contains(is_mark);
        choices(self.may_have_blank_cells)
            .flat_map(move |blanks| {
                choices(may_have_dash_cells).map(move |dashes| (blanks, dashes))
            })
            .flat_map(move |both| choices(may_have_mark_cells).map(move |marks| (both, marks)))
            .map(move |((has_blank_cells, has_dash_cells), has_mark_cells)| {
                let dialect = Dialect {
                    purpose: Purpose::Net,
                    is_inline,
                    has_blank_cells,
                    has_dash_cells,
                    has_bracket_cells: has_mark_cells,
                    has_bar_cells: has_mark_cells,
                    keeps_spellings: true,
                    ..Dialect::default()
                };
                Meaning::new(rows, dialect, self)
            })
    }
}

/// A reading without its places.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Meaning {
    symbols: Vec<(Arc<str>, usize)>,
    grid: Option<Arc<Grid<u32>>>,
    messages: Vec<String>,
    has_blank_gaps: bool,
    has_blank_walls: bool,
    /// A list, a table or a spreadsheet keeps its own layout, which a legend may read in another way.
    is_pasted: bool,
}

impl Meaning {
    fn new(rows: &str, dialect: Dialect, setting: Setting) -> Self {
        let text = FileId::MAIN.span(0..rows.len());
        let reading = Reading::new(rows, &Origin::whole(text, text, dialect));
        let may_lack = |symbols: [&str; 2]| {
            setting.may_have_legend
                || !reading
                    .symbols
                    .all()
                    .iter()
                    .any(|one| !one.is_label && symbols.contains(&&*one.text))
        };
        let symbols = reading.symbols.all().iter();
        let findings = reading.findings.iter().chain(&reading.ragged).chain(&reading.doubt);
        Self {
            symbols: symbols.map(|symbol| (Arc::clone(&symbol.text), symbol.count)).collect(),
            grid: reading.grid.clone(),
            is_pasted: !matches!(reading.form, Form::Plain)
                || matches!(reading.split, Split::Fields { separator: '\t', .. }),
            messages: findings.map(|finding| finding.message.clone()).collect(),
            has_blank_gaps: setting.may_have_gaps
                && may_lack([".", "0"])
                && reading.gaps_drawn_as_blanks(rows, ".").is_some(),
            has_blank_walls: setting.may_have_walls
                && may_lack(["#", "1"])
                && reading.walls_drawn_as_blanks(rows, "#").is_some(),
        }
    }

    /// Whether it is a grid whose spacing says nothing more.
    pub fn is_sound(&self) -> bool {
        self.grid.is_some() && !self.is_pasted && !self.has_blank_gaps && !self.has_blank_walls
    }
}
