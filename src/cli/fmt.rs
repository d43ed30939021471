//! `puzzlespec fmt`

use puzzlespec::{Errors, Source, editor, printable};

use super::Status;
use super::arguments;
use super::console::Console;
use super::files;
use super::inputs::Input;

pub(super) fn fmt(arguments: &arguments::Fmt, console: &Console) -> Status {
    let inputs = Input::all(&arguments.specs);
    let statuses =
        inputs.iter().map(|input| console.settle(format_one(input, arguments.check, console)));
    statuses.max().unwrap_or(Status::Success)
}

fn format_one(input: &Input, only_checks: bool, console: &Console) -> Result<Status, Errors> {
    let source = input.read()?;
    let (name, text) = (source.name(), source.text());
    if source.is_document() {
        return Ok(console.refuse(&format!(
            "`{name}` is a document, and only specs are formatted; `convert --to puzzle` makes one"
        )));
    }
    let formatted = editor::format(name, text)?;
    let bytes = source.encode(&formatted);
    match input.path() {
        _ if only_checks && formatted != text => {
            let shared = text.bytes().zip(formatted.bytes()).take_while(|(old, new)| old == new);
            let line = source.line_at(shared.count());
            console.print(&format!("{}:{line}: not in the standard layout\n", printable(name)));
            return Ok(Status::Failed);
        }
        None if !only_checks => console.print_bytes(&bytes),
        Some(_) if bytes.len() > Source::MAX_BYTES => {
            return Ok(
                console.refuse(&format!("formatted, `{name}` would be past the limit of 64 MiB"))
            );
        }
        Some(path) if formatted != text => match files::write(path, &bytes[..]) {
            Ok(()) => console.remark(&format!("{}: formatted\n", printable(name))),
            Err(error) => return Ok(console.refuse(&format!("cannot rewrite `{name}`: {error}"))),
        },
        _ => {}
    }
    Ok(Status::Success)
}
