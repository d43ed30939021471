//! What `puzzlespec run --format json` and `--format ron` write, one [`Record`] a line.
//!
//! More fields and kinds of record may be added. These keep their names and meaning.

mod columns;
mod solution;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use crate::diagnostic::record::{Diagnostic, Edit, Fix, Label, Severity};
use crate::words::counted;
pub use columns::{Columns, Field};
use serde::{Deserialize, Serialize};
pub use solution::{
    Direction, Edge, Face, Folding, Move, Net, Placement, Solution, Spread, Tiling, View,
};

/// Row, column and layer in the grid as it was written, each from 1.
pub type Cell = [u32; 3];

/// One line of output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Record {
    /// A solution of the query whose answer comes next.
    Solution(Solution),
    /// The end of a query.
    Answer(Box<Answer>),
    /// An error or a warning.
    Diagnostic(Diagnostic),
}

impl Record {
    /// One line of JSON, without its line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }

    /// One line of RON, without its line end.
    pub fn to_ron(&self) -> String {
        ron::to_string(self).expect("a record is plain data")
    }

    /// Whether a line that starts like this can hold a record.
    pub(crate) fn may_start(start: &str) -> bool {
        let tag = start.trim_start_matches(['{', ' ', '"']);
        ["solution", "answer", "diagnostic"].iter().any(|known| tag.starts_with(known))
    }

    /// The record that a line holds in either notation.
    ///
    /// RON is read by way of JSON, since its own reader takes several times as much code for each type.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        /// Only within an untagged enum does RON give the names of variants to a reader of any value.
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Untyped {
            Json(serde_json::Value),
        }
        if line.starts_with('{') {
            return serde_json::from_str(line).ok();
        }
        let Untyped::Json(json) = ron::from_str(line).ok()?;
        serde_json::from_str(&json.to_string()).ok()
    }
}

/// What one query of one run gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// The spec's file.
    pub file: String,
    /// The puzzle's name.
    pub puzzle: String,
    /// `fold`, `tile` or `spread`.
    pub kind: String,
    /// The value of each `for` parameter in this run.
    pub parameters: BTreeMap<String, String>,
    /// The query in its standard spelling, without its expectation.
    pub query: String,
    /// `answered` or `stopped`.
    pub status: String,
    /// A number, a label, `some` or `none`; missing if the query was stopped.
    pub value: Option<String>,
    /// Why there is no solution, if there is none.
    pub reason: Option<Reason>,
    /// What `expect` says.
    pub expected: Option<String>,
    /// Whether the expectation held, if there is one and it was judged.
    pub met: Option<bool>,
    /// The wall time that the query took.
    pub seconds: f64,
    /// What stopped the query: `timeout`, `interrupt`, `memory` or `bug`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped_by: Option<String>,
    /// A lower bound on a stopped query's value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least: Option<String>,
    /// An upper bound on a stopped query's value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_most: Option<String>,
    /// An estimate of how much of its work a stopped count of tilings had done, from 0 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<f64>,
    /// The `costs`, `diagonals` or `weights` that had more digits than the solvers hold, each with
    /// the decimal places that they were rounded to. The value is exact for the rounded numbers.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub rounded: BTreeMap<String, u32>,
    /// Present if this is the answer of only one part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

impl Answer {
    /// `costs rounded to 6 decimal places`, if anything was.
    pub(crate) fn rounding(&self) -> Option<String> {
        let clauses = self.rounded.iter().map(|(numbers, &places)| {
            format!("{numbers} rounded to {}", counted(places, "decimal place"))
        });
        (!self.rounded.is_empty()).then(|| Vec::from_iter(clauses).join(", "))
    }
}

/// Why there is no solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reason {
    /// Such as `overlap`; `puzzlespec explain` knows each.
    pub code: String,
    /// The same in words.
    pub message: String,
    /// The cells that it is about.
    pub cells: Vec<Cell>,
    /// For a colouring with scores, that of each of those cells. The others score 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weights: Vec<i64>,
}

/// What `puzzlespec merge` needs to know of one part's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shard {
    /// The I of `--shard I/N`.
    pub part: usize,
    /// The N.
    pub parts: usize,
    /// The version of the program, since another may split the work differently.
    pub version: String,
    /// A digest of the spec, the files that it reads, `--set` and `--puzzle`.
    pub spec: String,
    /// Which of the spec's answers this is, from 1.
    pub answer: usize,
    /// How many answers each part gives for this spec.
    pub answers: usize,
    /// Whether the parts' values add up. If not, one part has the whole answer.
    pub adds_up: bool,
    /// That part, unless it is part 1. The runs of a sweep are dealt out in turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answered_by: Option<usize>,
    /// The reason to give if no part has a solution.
    pub reason: Option<Reason>,
    /// Whether an expected `some` or `none` is a square's label, and not the keyword.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub expects_label: bool,
    /// The methods that were switched off, since others may split the work differently.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
}

impl Shard {
    /// The part that has the whole answer, or the first of those whose values add up.
    pub(crate) fn owner(&self) -> usize {
        self.answered_by.unwrap_or(1)
    }

    /// Whether this part worked on the query.
    pub(crate) fn has_value(&self) -> bool {
        self.adds_up || self.part == self.owner()
    }
}
