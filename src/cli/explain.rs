//! `puzzlespec explain`, which prints a section of the manual.

use super::Status;
use super::console::{Console, styled};

pub(super) fn explain(code: Option<&str>, console: &Console) -> Status {
    let Some(code) = code.map(str::to_lowercase) else {
        puzzlespec::codes().for_each(|code| console.print(&format!("{code}\n")));
        return Status::Success;
    };
    let section = match puzzlespec::explain(&code) {
        Ok(section) => section,
        Err(refusal) => return console.refuse(&refusal.to_string()),
    };
    console.print(&format!("{}\n", styled(console.paint, anstyle::Style::new().bold(), &code)));
    let mut is_example = false;
    for line in section.lines() {
        match line.starts_with("```") {
            true => is_example = !is_example,
            false if is_example && !line.is_empty() => console.print(&format!("    {line}\n")),
            false => console.print(&format!("{line}\n")),
        }
    }
    Status::Success
}
