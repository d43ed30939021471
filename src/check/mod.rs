//! From syntax trees to templates, and from a template and its values to a model.
//!
//! Checking a run and building it share one function, which makes a plan: all of the run but
//! its grids. So a run that was checked can always be built.
//!
//! The files stand in layers, and none imports a later layer:
//!
//! | layer | files |
//! | --- | --- |
//! | what a spec holds | `number`, `names`, `role`, `figure`, `index`, `picture_files`, `palette`, `files`, `sites`, `definitions`, `piece_list`, `values`, `sweep` |
//! | one run's surroundings | `cache`, `scope` |
//! | what the kinds share | `origin`, `lattice/`, `shape`, `pieces/`, `each`, `statements`, `expect`, `plan`, `legend/`, `drawing/`, `named_grid`, `board`, `cells`, `editable/` |
//! | the kinds | `fold/`, `tile/`, `spread/`, which only `kinds` imports |
//! | the whole spec | `template`, `program`, `lookup` |

mod board;
mod cache;
mod cells;
mod definitions;
mod drawing;
mod each;
pub(crate) mod editable;
mod expect;
mod figure;
mod files;
mod fold;
mod index;
mod kinds;
mod lattice;
mod legend;
pub(crate) mod lookup;
mod named_grid;
mod names;
mod number;
mod origin;
mod palette;
mod picture_files;
mod piece_list;
mod pieces;
mod plan;
mod program;
mod role;
mod scope;
mod shape;
mod sites;
mod spread;
mod statements;
mod sweep;
mod template;
mod tile;
mod values;

pub(crate) use expect::Expected;
pub(crate) use lookup::standalone_rows;
pub(crate) use plan::{Bound, Question};
pub(crate) use program::{Program, analyse, no_puzzle, skim};
pub(crate) use template::Template;
