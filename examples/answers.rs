//! Answers every query of a spec file: `cargo run --example answers specs/fold/die.puzzle`.

use puzzlespec::{FileSystem, Options, Spec};

fn main() -> miette::Result<()> {
    let path = std::env::args().nth(1).ok_or(miette::miette!("name a spec file"))?;
    for run in Spec::load(path, &FileSystem)?.runs() {
        for query in run.queries() {
            match query.solve(&Options::new()).value() {
                Ok(value) => println!("{}: {} = {value}", run.puzzle(), query.text()),
                Err(stop) => println!("{}: {} stopped, since {stop}", run.puzzle(), query.text()),
            }
        }
    }
    Ok(())
}
