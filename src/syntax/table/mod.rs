//! The language as data: every keyword, and one row for each form of statement.
//!
//! Lowering, the checker, documents, the help in messages and the editor all read this.

mod common;
mod fold;
pub(super) mod hints;
mod keywords;
mod spread;
mod terms;
mod tile;
pub(super) mod unsupported;

use std::fmt;
use std::sync::LazyLock;

pub(crate) use self::common::CLAUSES;
pub(crate) use self::keywords::Keyword;
pub(super) use self::keywords::OTHER_SPELLINGS;
pub(crate) use self::terms::TERMS;
use super::pattern::{self, Part};
use super::row::Row;
use crate::solve::sorting::sort_by_key;

/// One way to write a statement or a puzzle's head: a row of the table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Form {
    table: Table,
    index: u8,
}

/// The file that a row stands in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Table {
    Common,
    Tile,
    Fold,
    Spread,
}

/// Each form with the name of its constant and its row, by [`Table`].
static TABLES: [&[(Form, &str, Row)]; 4] = [common::ROWS, tile::ROWS, fold::ROWS, spread::ROWS];

/// The first keywords of the queries, in the order that help lists them.
const VERBS: [Keyword; 5] =
    [Keyword::Find, Keyword::Count, Keyword::List, Keyword::Minimize, Keyword::Maximize];

impl Form {
    /// In the order of help and completion: as in the table, but with the queries last, by verb.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Form>> = LazyLock::new(|| {
            let mut all = Vec::from_iter(TABLES.iter().copied().flatten().map(|row| row.0));
            sort_by_key(&mut all, |&form| {
                let place = form.row().listed_before.unwrap_or(form);
                (VERBS.iter().position(|&verb| verb == place.keyword()), place, place == form)
            });
            all
        });
        &ALL
    }

    /// Its spelling, taken apart.
    pub fn parts(self) -> &'static [Part] {
        static PARTS: LazyLock<[Vec<Vec<Part>>; 4]> = LazyLock::new(|| {
            TABLES.map(|rows| rows.iter().map(|row| pattern::parts(row.2.spelling)).collect())
        });
        &PARTS[self.table as usize][usize::from(self.index)]
    }

    pub(super) fn row(self) -> &'static Row {
        &TABLES[self.table as usize][usize::from(self.index)].2
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(TABLES[self.table as usize][usize::from(self.index)].1)
    }
}
