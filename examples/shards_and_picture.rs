//! Counts a tray's tilings in three parts, merges them, and draws one tiling:
//! `cargo run --example shards_and_picture > tray.svg`.

use std::ops::ControlFlow;
use std::sync::Mutex;

use puzzlespec::record::Record;
use puzzlespec::{Event, Merge, Options, Paint, Runner, Shard, Sheet, Spec};

const PARTS: usize = 3;

fn main() -> miette::Result<()> {
    let spec =
        Spec::parse("tray", "tile { grid 4 x 15; pieces pentominoes; count distinct expect 368 }")?;
    let mut merge = Merge::new();
    for part in 1..=PARTS {
        merge.read(solve_part(&spec, part)?.as_bytes())?;
    }
    merge.finish(|record| {
        if let Record::Answer(answer) = record {
            eprintln!("{}: {}", answer.query, answer.verdict(Paint::Plain));
        }
    })?;
    print!("{}", draw(Spec::parse("tray", "tile { grid 4 x 15; pieces pentominoes; find }")?));
    Ok(())
}

/// The lines that one machine would send back.
fn solve_part(spec: &Spec, part: usize) -> miette::Result<String> {
    let specs = std::slice::from_ref(spec);
    let options = Options::new().shard(Shard::new(part, PARTS, specs)?);
    let mut lines = String::new();
    Runner::new(&options).run(specs, |event| {
        if let Event::Answer(answer) = event {
            lines += &Record::Answer(answer.record().clone().into()).to_json();
            lines.push('\n');
        }
        ControlFlow::Continue(())
    });
    Ok(lines)
}

fn draw(spec: Spec) -> String {
    let sheet = Mutex::new(Sheet::new());
    Runner::new(&Options::new()).sheet(&sheet).run(&[spec], |_| ControlFlow::Continue(()));
    sheet.into_inner().expect("nothing has panicked").to_svg()
}
