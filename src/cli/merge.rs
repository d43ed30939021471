//! `puzzlespec merge`

use std::error::Error;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use puzzlespec::record::{Columns, Record, Solution};
use puzzlespec::{Merge, printable};

use super::Status;
use super::arguments::{self, Format};
use super::console::Console;

pub(super) fn merge(arguments: &arguments::Merge, console: &Console) -> Status {
    merged(arguments, console).unwrap_or_else(|error| console.refuse(&error.to_string()))
}

fn merged(arguments: &arguments::Merge, console: &Console) -> Result<Status, Box<dyn Error>> {
    let mut merge = match console.format {
        Format::Text => Merge::new(),
        Format::Json | Format::Ron | Format::Csv => {
            Merge::with_solutions(tempfile::tempfile().map_err(|error| {
                format!("cannot keep the solutions in a temporary file: {error}")
            })?)
        }
    };
    for path in &arguments.files {
        read(path, &mut merge).map_err(|error| format!("`{}`: {error}", path.display()))?;
    }
    let columns = Columns::new(merge.parameters());
    let (mut status, mut header) = (Status::Success, Some(columns.header_csv()));
    let mut choice = None;
    merge.finish(|record| {
        let Record::Answer(answer) = &record else {
            match (console.format, record) {
                (Format::Csv, Record::Solution(Solution::Spread(spread))) => choice = Some(spread),
                (Format::Csv, _) => {}
                (_, record) => console.record(&record),
            }
            return;
        };
        status = status.max(Status::of(answer));
        match console.format {
            Format::Text => {
                let title = answer.title();
                console.print(&format!(
                    "{title}\n  {}: {}\n",
                    printable(&answer.query),
                    answer.verdict(console.paint)
                ));
                answer.reason.iter().for_each(|reason| {
                    console.print(&format!("  {}\n", printable(&reason.message)))
                });
            }
            Format::Csv => {
                let row = columns.row_csv(answer, choice.take().as_ref());
                console.print(&(header.take().unwrap_or_default() + &row))
            }
            Format::Json | Format::Ron => console.record(&record),
        }
    })?;
    Ok(status)
}

fn read(path: &Path, merge: &mut Merge) -> Result<(), Box<dyn Error>> {
    let input: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin().lock()),
        false => Box::new(File::open(path)?),
    };
    Ok(merge.read(BufReader::new(input))?)
}
