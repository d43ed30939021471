use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, ColorChoice, Parser, Subcommand, ValueEnum};
use puzzlespec::Selection;
use puzzlespec::judge::Problem;

/// A language for grid puzzles: fold nets, tile boards and place sources, with proven answers.
#[derive(Parser)]
#[command(
    name = "puzzlespec",
    bin_name = "puzzlespec",
    version,
    after_help = "\
Examples:
  puzzlespec new tile tray.puzzle     write a spec to start from
  puzzlespec tray.puzzle --watch      run it, and again whenever it is saved
  puzzlespec explain                  learn the language
  puzzlespec -e 'tile { grid 6 x 10; pieces pentominoes; find; count distinct }'

Exit status:
  0  every query was answered, and every expectation held
  1  an expectation failed, an output was rejected, or a file is not formatted
  2  a spec, an input or the command line is malformed
  3  a query was stopped by the timeout, a signal such as Ctrl-C, or the memory ceiling"
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colours; `auto` honours NO_COLOR, CLICOLOR and CLICOLOR_FORCE
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

/// What `--color` says. It is needed before the rest is parsed, which may print help or an error.
pub(super) fn color_choice(words: &[OsString]) -> anstream::ColorChoice {
    let words: Vec<_> = words.iter().take_while(|&word| word != "--").collect();
    let value = words.windows(2).rev().find_map(|pair| {
        let word = pair[1].to_str()?;
        if pair[0] == "--color" { Some(word) } else { word.strip_prefix("--color=") }
    });
    match value.and_then(|value| value.parse().ok()).unwrap_or_default() {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    }
}

/// `puzzlespec FILE` and `puzzlespec -e TEXT` are `run`. A word that is no file may be a misspelt command.
pub(super) fn with_command(mut words: Vec<OsString>) -> Vec<OsString> {
    let at = match words.get(1).and_then(|word| word.to_str()) {
        Some("--color") => 3,
        Some(word) if word.starts_with("--color=") => 2,
        _ => 1,
    };
    let Some(word) = words.get(at).map(|word| word.to_string_lossy()) else { return words };
    let is_own = Command::has_subcommand(&word)
        || ["help", "-h", "--help", "-V", "--version"].contains(&&*word);
    if !is_own
        && (word.starts_with('-')
            || word.contains(['.', '/', '\\'])
            || Path::new(&words[at]).exists())
    {
        words.insert(1, "run".into());
    }
    words
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Answer every query of some specs; the word `run` may be left out
    #[command(after_help = "\
Examples:
  puzzlespec run tray.puzzle
  puzzlespec run -e 'tile for n in 1..8 { grid 2 x $n; pieces any domino; count }'
  puzzlespec run calendar.puzzle --set month=Oct --set day=6
  puzzlespec run die.puzzle --svg die.svg --html die.html
  puzzlespec run nets.puzzle --shard 3/16 --format json > part-3.jsonl")]
    Run(Run),
    /// Report the mistakes in some specs, and run nothing
    #[command(
        after_help = "Examples:\n  puzzlespec check puzzles/\n  puzzlespec check --fix tray.puzzle"
    )]
    Check(Check),
    /// Rewrite some specs in the standard layout; one that is no file is printed
    #[command(after_help = "\
Examples:
  puzzlespec fmt puzzles/
  puzzlespec fmt --check tray.puzzle
  puzzlespec fmt -e 'tile { grid 6x10; pieces pentominoes; count }' > tray.puzzle")]
    Fmt(Fmt),
    /// Write a starter or a spec of the gallery; alone, list them
    #[command(after_help = "Examples:\n  puzzlespec new tile tray.puzzle\n  puzzlespec new soma")]
    New(New),
    /// Explain the language, a kind of puzzle, a keyword, a set of pieces or an error's code
    #[command(after_help = "\
Examples:
  puzzlespec explain
  puzzlespec explain spread
  puzzlespec explain no flipping
  puzzlespec explain blank-in-picture")]
    Explain {
        /// A word of the language, everyday words, a code, or `codes` to list those
        #[arg(value_name = "WORD")]
        words: Vec<String>,
    },
    /// Draw built-in pieces with their names
    #[command(after_help = "\
Examples:
  puzzlespec pieces pentominoes
  puzzlespec pieces one-sided tetrominoes, P6_1
  puzzlespec pieces polyhexes 3..4 --svg hexes.svg")]
    Pieces(Pieces),
    /// Answer a Baekjoon problem's input, read from standard input
    #[command(
        after_help = "Examples:\n  puzzlespec judge 17142 < lab.in\n  puzzlespec judge 27158 --verify board.out < board.in"
    )]
    Judge(Judge),
    /// Turn a judge's input into a spec, or a spec into another format
    #[command(
        after_help = "Examples:\n  puzzlespec convert --from 2642 < die.in\n  puzzlespec convert --to json tray.puzzle"
    )]
    Convert(Convert),
    /// Add up the records of shards
    #[command(after_help = "Example:\n  puzzlespec merge part-*.jsonl")]
    Merge(Merge),
    /// Serve an editor, as a language server on standard input and output
    #[command(after_help = "\
An editor starts this by itself. For example, in Neovim's init.lua:
  vim.filetype.add({ extension = { puzzle = 'puzzle' } })
  vim.lsp.config('puzzlespec', { cmd = { 'puzzlespec', 'lsp' }, filetypes = { 'puzzle' } })
  vim.lsp.enable('puzzlespec')")]
    Lsp {
        /// Changes nothing; some editors pass it
        #[arg(long)]
        stdio: bool,
    },
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  puzzlespec completions bash > ~/.local/share/bash-completion/completions/puzzlespec"
    )]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn format(&self) -> Format {
        match self {
            Self::Run(Run { format, .. })
            | Self::Check(Check { format, .. })
            | Self::Merge(Merge { format, .. }) => *format,
            _ => Format::Text,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// For people
    Text,
    /// One record a line
    Json,
    /// One record a line
    Ron,
    /// One row for each answer
    Csv,
}

#[derive(Args)]
#[group(required = true, multiple = true)]
pub(super) struct Specs {
    /// Specs (.puzzle), documents (.ron, .json) or folders of specs; - is standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// A spec, written in place
    #[arg(short = 'e', value_name = "TEXT")]
    pub texts: Vec<String>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("pictures").args(["svg", "html", "questions"]).multiple(true))]
pub(super) struct Run {
    #[command(flatten)]
    pub specs: Specs,
    /// How to write the answers
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// Run only the puzzle with this name
    #[arg(long, value_name = "NAME")]
    pub puzzle: Option<String>,
    /// Give a `for` parameter other values
    #[arg(long = "set", value_name = "NAME=VALUES", value_parser = setting)]
    pub settings: Vec<(String, String)>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub threads: Option<usize>,
    /// Stop each query after this long: 5s, 2m, 1h, or plain seconds
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The ceiling for tables and caches
    #[arg(long, value_name = "MIB", default_value = "2048", value_parser = positive)]
    pub memory: usize,
    /// Draw the answers in this SVG file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Write a web page that steps through, plays and folds the solutions
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write a worksheet without the answers, as .svg or .html; --svg or --html is then its key
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(worksheet))]
    pub questions: Option<PathBuf>,
    /// Write each solution in the grid's own shape: every cell's tick, piece or side
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// The printed side of a cell, in millimetres
    #[arg(long, value_name = "MM", value_parser = millimetres, requires = "pictures")]
    pub cell_size: Option<f64>,
    /// Do part I of N of each count or list
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<(usize, usize)>,
    /// Print only the values, one a line
    #[arg(long, short, conflicts_with = "format")]
    pub quiet: bool,
    /// Run again whenever a spec or a file that it reads changes
    #[arg(long, short)]
    pub watch: bool,
    /// Say which methods ran, their steps and time, and which one settled each query
    #[arg(long)]
    pub verbose: bool,
    /// Switch off a method that --verbose names
    #[arg(long, value_name = "METHOD", value_delimiter = ',')]
    pub without: Vec<String>,
}

#[derive(Args)]
pub(super) struct New {
    /// fold, tile, spread, or a name from the list
    pub example: Option<String>,
    /// Where to write it, never over a file; - is standard output [default: EXAMPLE.puzzle]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    pub specs: Specs,
    /// How to write the diagnostics
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// Apply the fixes that are certain; a spec that is no file is printed
    #[arg(long)]
    pub fix: bool,
}

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.help("Specs or folders of specs; - is standard input")))]
pub(super) struct Fmt {
    #[command(flatten)]
    pub specs: Specs,
    /// Change nothing: name the specs that are not formatted, and exit with 1 if there are any
    #[arg(long)]
    pub check: bool,
}

#[derive(Args)]
pub(super) struct Pieces {
    /// Pieces and sets with commas between them, as they follow `pieces` in a spec
    #[arg(value_name = "ITEM", required = true)]
    pub items: Vec<String>,
    /// Draw them in this SVG file too
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Judge {
    /// The problem's number
    #[arg(value_name = "ID", value_parser = problem())]
    pub problem: Problem,
    /// Say whether this file is a right output for the input
    #[arg(long, value_name = "FILE")]
    pub verify: Option<PathBuf>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("direction").args(["from", "to"]).required(true).multiple(true))]
pub(super) struct Convert {
    /// A spec, a document or a judge's input; - is standard input
    #[arg(default_value = "-")]
    pub path: PathBuf,
    /// A spec, written in place
    #[arg(short = 'e', value_name = "TEXT", conflicts_with_all = ["path", "from"])]
    pub text: Option<String>,
    /// Read the input of this Baekjoon problem
    #[arg(long, value_name = "ID", value_parser = problem())]
    pub from: Option<Problem>,
    /// What to write [default: puzzle]
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<Target>,
    /// For dlx: the puzzle to write
    #[arg(long, value_name = "NAME")]
    pub puzzle: Option<String>,
    /// For dlx: the one value of a `for` parameter
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Target {
    /// A spec with everything that it reads written into it
    Puzzle,
    /// A document
    Json,
    /// A document
    Ron,
    /// Knuth's exact-cover text, for one run of a tile puzzle
    Dlx,
    /// The syntax tree, for debugging; its layout is unstable
    Ast,
}

#[derive(Args)]
pub(super) struct Merge {
    /// The parts' output, as JSON or RON records; - is standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// How to write the answers
    #[arg(long, default_value = "text")]
    pub format: Format,
}

/// What `--puzzle` and `--set` ask for.
pub(super) fn selection(puzzle: Option<&str>, settings: &[(String, String)]) -> Selection {
    let picked = puzzle.map_or_else(Selection::new, |name| Selection::new().puzzle(name));
    settings.iter().fold(picked, |selection, (name, values)| selection.set(name, values))
}

fn problem() -> impl TypedValueParser<Value = Problem> {
    let ids =
        Problem::all().map(|problem| PossibleValue::new(problem.id()).help(problem.summary()));
    PossibleValuesParser::new(ids).try_map(|id| Problem::find(&id).ok_or("no such problem"))
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let setting = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    setting
        .map(|(name, values)| (name.into(), values.into()))
        .ok_or("expected NAME=VALUES, such as n=1..5")
}

fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("expected a whole number, 1 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0), ("", 1.0)];
    let in_unit = |(unit, length): (&str, f64)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * length)
    };
    let seconds = units.into_iter().find_map(in_unit).filter(|&seconds| seconds > 0.0);
    seconds
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or("expected a time above 0, such as 2.5, 30s, 2m or 1h")
}

fn millimetres(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix("mm").unwrap_or(text).trim().parse().ok();
    number
        .filter(|number| (1.0..=200.0).contains(number))
        .ok_or("expected millimetres from 1 to 200, such as 12.5")
}

fn worksheet(path: PathBuf) -> Result<PathBuf, &'static str> {
    let extension = path.extension().unwrap_or_default();
    let is_known = ["svg", "html", "htm"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    is_known
        .then_some(path)
        .ok_or("expected a name that ends in .svg or .html; a browser prints either to PDF")
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(part, parts)| Some((part.parse::<usize>().ok()?, parts.parse().ok()?)));
    match numbers {
        Some((_, count)) if count > 1_000_000 => Err("there can be at most 1000000 parts"),
        Some((part, count)) if (1..=count).contains(&part) => Ok((part, count)),
        _ => Err("expected I/N with I from 1 to N, such as 3/16"),
    }
}
