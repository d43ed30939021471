//! The texts that a spec is made of: reading them, and naming places in them.

mod array;
mod encoding;
mod lines;
mod loader;
mod sources;
mod span;

pub use array::{Array, Element};
pub(crate) use array::{Elements, MOST_DIFFERENT};
pub(crate) use encoding::{Encoding, MAX_FILE_BYTES, MAX_PICTURE_BYTES, Unreadable, decode};
pub(crate) use lines::{LineIndex, Position, line_end, line_start, margin};
pub use loader::{FileSystem, Loader};
pub(crate) use loader::{NoFiles, read_to_limit};
pub(crate) use sources::Sources;
pub(crate) use span::{FileId, Span};

pub(crate) use crate::words::lines;
