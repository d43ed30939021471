//! `puzzlespec merge`

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use num_bigint::BigUint;

use super::Status;
use super::arguments::{self, Format};
use super::console::Console;
use crate::record::{Answer, Record, Shard};
use crate::report::text;
use crate::words::{listed, printable, quoted};

/// No record is longer than this; a file without line ends is not read whole.
const LONGEST_LINE: u64 = 1 << 30;

pub(super) fn merge(arguments: &arguments::Merge, console: &Console) -> Status {
    merged(arguments, console).unwrap_or_else(|message| console.refuse(&message))
}

fn merged(arguments: &arguments::Merge, console: &Console) -> Result<Status, String> {
    let mut parts = Parts::default();
    if console.format != Format::Text {
        parts.solutions = Some(BufWriter::new(tempfile::tempfile().map_err(spool_error)?));
    }
    for path in &arguments.files {
        parts.read(path).map_err(|message| format!("`{}`: {message}", path.display()))?;
    }
    parts.check_whole()?;
    let sums: Vec<Answer> = parts.answers.values().map(sum).collect::<Result<_, _>>()?;
    let solutions = parts
        .solutions
        .map(BufWriter::into_inner)
        .transpose()
        .map_err(|error| spool_error(error.into_error()))?;
    for (answer, shares) in sums.iter().zip(parts.answers.values()) {
        let Some(solutions) = &solutions else {
            let title = text::title(
                &answer.kind,
                &answer.puzzle,
                answer.parameters.iter().map(|(name, value)| (&**name, &**value)),
            );
            console.print(&format!(
                "{title}\n  {}: {}\n",
                printable(&answer.query),
                text::verdict(answer, console.paint)
            ));
            answer
                .reason
                .iter()
                .for_each(|reason| console.print(&format!("  {}\n", printable(&reason.message))));
            continue;
        };
        shares
            .values()
            .try_for_each(|share| replay(solutions, &share.solutions, console))
            .map_err(spool_error)?;
        console.record(&Record::Answer(answer.clone().into()));
    }
    Ok(sums.iter().map(Status::of).max().unwrap_or(Status::Success))
}

fn spool_error(error: io::Error) -> String {
    format!("cannot keep the solutions in a temporary file: {error}")
}

/// The answers that have been read, by their number in the spec and then by part.
#[derive(Default)]
struct Parts {
    answers: BTreeMap<usize, BTreeMap<usize, Share>>,
    /// What the first answer said of its spec, which all others must say too.
    first: Option<Shard>,
    /// The solution records, which wait on disk until all parts have been checked.
    solutions: Option<BufWriter<File>>,
    spooled: u64,
}

struct Share {
    answer: Answer,
    shard: Shard,
    solutions: Range<u64>,
}

impl Parts {
    fn read(&mut self, path: &Path) -> Result<(), String> {
        let mut reader: Box<dyn BufRead> = match path == Path::new("-") {
            true => Box::new(io::stdin().lock()),
            false => Box::new(BufReader::new(File::open(path).map_err(|error| error.to_string())?)),
        };
        let (mut start, mut listed, mut line) = (self.spooled, 0u64, String::new());
        for number in 1.. {
            line.clear();
            if reader
                .by_ref()
                .take(LONGEST_LINE)
                .read_line(&mut line)
                .map_err(|error| error.to_string())?
                == 0
            {
                break;
            }
            let line = line.trim_start_matches('\u{feff}').trim();
            match parse(line) {
                None if line.is_empty() => {}
                None => {
                    return Err(format!(
                        "line {number} is no whole record; write each part with `--format json` or `ron`"
                    ));
                }
                Some(Record::Solution(_)) => {
                    self.spool(line).map_err(spool_error)?;
                    listed += 1;
                }
                Some(Record::Answer(answer)) => {
                    self.add(*answer, start..self.spooled, listed)?;
                    (start, listed) = (self.spooled, 0);
                }
                Some(Record::Diagnostic(_)) => {}
            }
        }
        if listed > 0 {
            Err("it ends before its answer, so the part did not finish; run it again".into())
        } else {
            Ok(())
        }
    }

    fn spool(&mut self, line: &str) -> io::Result<()> {
        self.spooled += line.len() as u64 + 1;
        self.solutions.as_mut().map_or(Ok(()), |file| writeln!(file, "{line}"))
    }

    fn add(
        &mut self,
        mut answer: Answer,
        solutions: Range<u64>,
        listed: u64,
    ) -> Result<(), String> {
        let shard =
            answer.shard.take().ok_or("this is the output of a whole run, not of `--shard`")?;
        let first = self.first.get_or_insert_with(|| shard.clone());
        let part = format!("part {} of {}", shard.part, shard.parts);
        let fault = if shard.version != first.version {
            format!(
                "is from version {}, and another from {}, which may split the work differently",
                shard.version, first.version
            )
        } else if (&shard.spec, shard.answers) != (&first.spec, first.answers) {
            "is from another spec, or other `--set` or `--puzzle` options, than the answer before it".into()
        } else if shard.parts != first.parts {
            format!("does not go with parts of {}", first.parts)
        } else if !(1..=shard.parts).contains(&shard.part)
            || !(1..=shard.answers).contains(&shard.answer)
        {
            "cannot exist".into()
        } else if answer.value.is_none() {
            "was stopped before it finished; run it again".into()
        } else if answer.query.starts_with("list")
            && listed > 0
            && answer.value != Some(listed.to_string())
        {
            "has lost some of its solutions".into()
        } else if self
            .answers
            .entry(shard.answer)
            .or_default()
            .insert(shard.part, Share { answer, shard, solutions })
            .is_some()
        {
            "is given twice".into()
        } else {
            return Ok(());
        };
        Err(format!("{part} {fault}"))
    }

    fn check_whole(&self) -> Result<(), String> {
        let first = self.first.as_ref().ok_or("there is no answer in these files")?;
        let has_all = |part: &usize| {
            self.answers.len() == first.answers
                && self.answers.values().all(|shares| shares.contains_key(part))
        };
        let missing: Vec<usize> =
            (1..=first.parts).filter(|part| !has_all(part)).take(21).collect();
        match &missing[..] {
            [] => Ok(()),
            [part] => Err(format!("part {part} of {} is missing or unfinished", first.parts)),
            [some @ .., _] if some.len() == 20 => Err(format!(
                "parts {} and more of {} are missing or unfinished",
                listed(some, ",").replace(" ,", ","),
                first.parts
            )),
            parts => Err(format!(
                "parts {} of {} are missing or unfinished",
                listed(parts, "and"),
                first.parts
            )),
        }
    }
}

fn parse(line: &str) -> Option<Record> {
    if line.starts_with('{') { serde_json::from_str(line).ok() } else { ron::from_str(line).ok() }
}

fn replay(mut file: &File, range: &Range<u64>, console: &Console) -> io::Result<()> {
    file.seek(SeekFrom::Start(range.start))?;
    for line in BufReader::new(file.take(range.end - range.start)).lines() {
        parse(&line?).iter().for_each(|record| console.record(record));
    }
    Ok(())
}

/// The whole answer to one query, from those of all its parts.
fn sum(shares: &BTreeMap<usize, Share>) -> Result<Answer, String> {
    let first = &shares[&1];
    let mut answer = Answer { reason: first.shard.reason.clone(), ..first.answer.clone() };
    answer.seconds = shares.values().map(|share| share.answer.seconds).sum();
    if first.shard.adds_up {
        let count = |share: &Share| {
            share.answer.value.as_deref().unwrap_or_default().parse::<BigUint>().ok()
        };
        let total: BigUint =
            shares.values().map(count).sum::<Option<_>>().ok_or_else(|| {
                format!("a part's value for {} is no number", quoted(&answer.query))
            })?;
        answer.reason = answer.reason.filter(|_| total == BigUint::ZERO);
        answer.value = Some(total.to_string());
    }
    let value = answer.value.as_deref().unwrap_or_default();
    answer.met = answer.expected.as_deref().map(|expected| match expected {
        "some" => answer.reason.is_none(),
        "none" => value == expected || answer.reason.is_some(),
        _ => value == expected,
    });
    Ok(answer)
}
