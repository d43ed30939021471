//! `puzzlespec check`

use puzzlespec::record::Severity;
use puzzlespec::{Diagnostic, Errors, Fixed, Selection, printable};

use super::Status;
use super::arguments::{self, Format};
use super::console::Console;
use super::files;
use super::inputs::Input;
use super::tally::counted;

pub(super) fn check(arguments: &arguments::Check, console: &Console) -> Status {
    let (inputs, mut warnings) = (Input::all(&arguments.specs), 0);
    let mut check = |input: &Input| {
        let diagnostics = match arguments.fix {
            true => fix(input, console)?,
            false => Some(input.analyse(&Selection::new())?.diagnostics().to_vec()),
        };
        let Some(diagnostics) = diagnostics else { return Ok(Status::Malformed) };
        warnings +=
            diagnostics.iter().filter(|it| it.to_record().severity == Severity::Warning).count();
        Ok(console.diagnose(&diagnostics))
    };
    let statuses = inputs.iter().map(|input| console.settle(check(input)));
    let faulty = statuses.filter(|&status| status != Status::Success).count();
    let verdict = match (faulty, warnings) {
        (0, 0) => "no mistakes".into(),
        (0, _) => format!("no errors, {}", counted(warnings, "warning")),
        _ => format!("{faulty} with errors"),
    };
    match &inputs[..] {
        _ if console.format != Format::Text => {}
        [_] if faulty > 0 => {}
        [only] => console.remark(&format!("{}: {verdict}\n", printable(&only.name()))),
        all => console.remark(&format!("{}: {verdict}\n", counted(all.len(), "file"))),
    }
    if faulty > 0 { Status::Malformed } else { Status::Success }
}

/// Applies the certain fixes to one spec, and gives what is left, unless it had to refuse.
fn fix(input: &Input, console: &Console) -> Result<Option<Vec<Diagnostic>>, Errors> {
    if input.path().is_none() && matches!(console.format, Format::Json | Format::Ron) {
        console.refuse("`--fix` prints a spec that is no file, so it cannot print records too");
        return Ok(None);
    }
    let mut source = input.read()?;
    let Fixed { applied, diagnostics, .. } = source.fix(&input.loader());
    let (name, bytes) = (source.name(), source.encode(source.text()));
    match input.path() {
        None => console.print_bytes(&bytes),
        Some(_) if applied == 0 => {}
        Some(path) => {
            if let Err(error) = files::write(path, &bytes[..]) {
                console.refuse(&format!("cannot rewrite `{name}`: {error}"));
                return Ok(None);
            }
            let fixes = if applied == 1 { "fix" } else { "fixes" };
            console.remark(&format!("{}: applied {applied} {fixes}\n", printable(name)));
        }
    }
    Ok(Some(diagnostics))
}
