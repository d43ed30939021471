//! `puzzlespec judge`

use puzzlespec::judge::NoOutput;
use puzzlespec::{Errors, Options, Stop};

use super::Status;
use super::arguments;
use super::console::Console;
use super::inputs::Input;

pub(super) fn judge(arguments: &arguments::Judge, console: &Console) -> Result<Status, Errors> {
    // Judges count the time of all threads together.
    let options = Options::new().threads(1);
    let stopped = |stop: Stop| {
        console.remark(&format!("no answer: {stop}\n"));
        Status::Stopped
    };
    let case = arguments.problem.read(&Input::Stdin.read()?)?;
    Ok(match &arguments.verify {
        Some(path) => match case.fault(Input::File(path.clone()).read()?.text(), &options) {
            Err(stop) => stopped(stop),
            Ok(None) => {
                console.print("accepted\n");
                Status::Success
            }
            Ok(Some(fault)) => {
                console.print(&format!("rejected: {fault}\n"));
                Status::Failed
            }
        },
        None => match case.output(&options) {
            Ok(output) => {
                console.print(&output);
                Status::Success
            }
            Err(NoOutput::Stopped(stop)) => stopped(stop),
            Err(NoOutput::Impossible(reason)) => {
                console.draw(&reason);
                Status::Failed
            }
        },
    })
}
