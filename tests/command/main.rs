//! The command, as a user meets it.

mod apart;
mod burrtools;
mod cliffs;
mod convert;
mod csv;
mod diagnostics;
mod doubts;
mod files;
mod fmt;
mod gallery;
mod guidance;
mod judge;
mod lattices;
mod limits;
mod lsp;
mod manual;
mod methods;
mod numbers;
mod objectives;
mod pasted;
mod pictures;
mod promises;
mod routes;
mod run;
mod shards;
mod shorthand;
mod splits;
#[cfg(unix)]
mod stopping;
#[cfg(unix)]
mod writing;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use puzzlespec::record::{Answer, Diagnostic, Record};

/// A folder to run the command in.
struct Desk(tempfile::TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        self.feed(arguments, "")
    }

    /// Runs a shell script, in which `$0` is the command.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Ran {
        let mut command = assert_cmd::Command::new("sh");
        self.finish(command.args(["-c", script, env!("CARGO_BIN_EXE_puzzlespec")]))
    }

    /// Starts the command with a pipe on each of its streams.
    fn start(&self, arguments: &[&str]) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlespec"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        stopping::heed_signals(&mut command);
        command.current_dir(self.0.path()).args(arguments).spawn().unwrap()
    }

    fn feed(&self, arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_puzzlespec"));
        self.finish(command.args(arguments).write_stdin(input))
    }

    fn finish(&self, command: &mut assert_cmd::Command) -> Ran {
        let output = command.current_dir(self.0.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    fn records(&self) -> Vec<Record> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap_or_else(|_| ron::from_str(line).unwrap()))
            .collect()
    }

    fn answers(&self) -> Vec<Answer> {
        let answer =
            |record| if let Record::Answer(answer) = record { Some(*answer) } else { None };
        self.records().into_iter().filter_map(answer).collect()
    }

    fn values(&self) -> Vec<String> {
        self.answers().into_iter().map(|answer| answer.value.unwrap_or("stopped".into())).collect()
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        let diagnostic =
            |record| if let Record::Diagnostic(one) = record { Some(one) } else { None };
        self.records().into_iter().filter_map(diagnostic).collect()
    }

    fn codes(&self) -> Vec<String> {
        self.diagnostics().into_iter().map(|diagnostic| diagnostic.code).collect()
    }
}

/// Runs a spec, with records as output.
fn run(spec: &str) -> Ran {
    Desk::new().feed(&["run", "--format", "json", "-"], spec)
}

fn check(spec: &str) -> Ran {
    Desk::new().feed(&["check", "--format", "json", "-"], spec)
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files with this extension in a folder of the project and below it.
fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let files = paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { files_in(&path, extension) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}
