//! `puzzlespec check`

use puzzlespec::{Errors, Fixed, Selection, printable};

use super::Status;
use super::arguments::{self, Format};
use super::console::Console;
use super::files;
use super::inputs::Input;

pub(super) fn check(arguments: &arguments::Check, console: &Console) -> Status {
    let check = |input: &Input| match arguments.fix {
        true => fix(input, console),
        false => Ok(console.diagnose(input.analyse(&Selection::new())?.diagnostics())),
    };
    let inputs = Input::all(&arguments.specs);
    inputs.iter().map(|input| console.settle(check(input))).max().unwrap_or(Status::Success)
}

/// Applies the certain fixes to one spec, and reports what is left.
fn fix(input: &Input, console: &Console) -> Result<Status, Errors> {
    if input.path().is_none() && matches!(console.format, Format::Json | Format::Ron) {
        return Ok(
            console.refuse("`--fix` prints a spec that is no file, so it cannot print records too")
        );
    }
    let mut source = input.read()?;
    let Fixed { applied, diagnostics, .. } = source.fix(&input.loader());
    let (name, bytes) = (source.name(), source.encode(source.text()));
    match input.path() {
        None => console.print_bytes(&bytes),
        Some(_) if applied == 0 => {}
        Some(path) => {
            if let Err(error) = files::write(path, &bytes[..]) {
                return Ok(console.refuse(&format!("cannot rewrite `{name}`: {error}")));
            }
            let fixes = if applied == 1 { "fix" } else { "fixes" };
            console.remark(&format!("{}: applied {applied} {fixes}\n", printable(name)));
        }
    }
    Ok(console.diagnose(&diagnostics))
}
