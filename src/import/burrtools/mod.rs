//! The `.xmpuzzle` files of BurrTools, as specs.
//!
//! Such a file is XML, usually gzipped. It holds numbered shapes of voxels, and problems that each
//! fill one shape with copies of others. Its saved solutions are not read.

mod bytes;
mod colors;
mod file;
mod groups;
mod spec;
mod voxels;
mod xml;

pub(crate) use bytes::{is_burrtools, unpack};

use crate::diagnostic::{Code, Finding};
use crate::words::{listed, quoted};

/// The text of a spec with a tile puzzle for each problem, and a warning if it leaves some out.
///
/// The XML is the main text of its sources.
pub(crate) fn to_spec(xml: &str) -> Result<(String, Option<Finding>), Box<Finding>> {
    let file = file::File::read(xml)?;
    let warning = (!file.unfinished.is_empty()).then(|| {
        let names = listed(file.unfinished.iter().take(10).map(|name| quoted(name)), "and");
        Finding::new(
            Code::UnusedDefinition,
            format!("left out for want of pieces or a result: {names}"),
        )
        .help("in BurrTools, set the problem's result and add its pieces, or delete it")
    });
    Ok((spec::print(&file), warning))
}
