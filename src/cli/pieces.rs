//! `puzzlespec pieces`

use puzzlespec::{Errors, Pieces};

use super::console::Console;
use super::{Status, arguments, destination};

pub(super) fn pieces(arguments: &arguments::Pieces, console: &Console) -> Result<Status, Errors> {
    let pieces = Pieces::parse(&arguments.items.join(" "))?;
    let written = arguments.svg.iter().try_for_each(|path| {
        destination::approve(path, &[], std::iter::empty())
            .and_then(|()| destination::write(path, pieces.to_svg().as_bytes()))
            .map_err(|error| destination::failure("--svg", path, &error))
    });
    if let Err(message) = written {
        return Ok(console.refuse(&message));
    }
    console.print(&pieces.to_text());
    Ok(Status::Success)
}
