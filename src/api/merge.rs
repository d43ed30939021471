//! Adds up the records of shards.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fmt;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;
use num_bigint::BigUint;

use super::Refusal;
use crate::check::Expected;
use crate::record::{Answer, Record, Shard};
use crate::words::{listed, quoted};

/// No record is longer than this; a file without line ends is not read whole.
const LONGEST_LINE: usize = 1 << 30;

/// A line is read in stretches of this many bytes, and only while it looks like a record.
const STRETCH: u64 = 1 << 16;

/// An input with more empty lines in a row is taken to be endless.
const MOST_EMPTY_LINES: usize = 1 << 16;

/// Makes whole answers of the records that the parts of a [`Shard`](super::Shard) gave.
#[derive(Default)]
pub struct Merge {
    /// By their number in the spec, and then by part.
    answers: BTreeMap<usize, BTreeMap<usize, Share>>,
    /// What the first answer said of its spec, which all others must say too.
    first: Option<Shard>,
    /// Where the solution records wait until all parts have been checked.
    store: Option<BufWriter<Box<dyn Store>>>,
    stored: u64,
    /// Where in the store the solutions start whose answer has not come yet, and their number.
    unanswered: u64,
    listed: u64,
}

trait Store: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Store for T {}

struct Share {
    answer: Answer,
    shard: Shard,
    solutions: Range<u64>,
}

impl Merge {
    /// A merge that gives only the answers.
    pub fn new() -> Self {
        Self::default()
    }

    /// A merge that gives the solutions too. They wait in `store`, an empty file or cursor.
    pub fn with_solutions(store: impl Read + Write + Seek + Send + 'static) -> Self {
        Self { store: Some(BufWriter::new(Box::new(store))), ..Self::default() }
    }

    /// Takes one record. Parts may come in any order, but solutions come just before their answer.
    pub fn add(&mut self, record: Record) -> Result<(), Refusal> {
        match record {
            Record::Solution(_) => {
                self.listed += 1;
                let Some(store) = &mut self.store else { return Ok(()) };
                let line = record.to_json() + "\n";
                self.stored += line.len() as u64;
                store.write_all(line.as_bytes()).map_err(store_error)
            }
            Record::Answer(answer) => self.add_share(*answer).map_err(Refusal),
            Record::Diagnostic(_) => Ok(()),
        }
    }

    /// Takes all the records of one or more parts, as lines of JSON or RON in UTF-8 or UTF-16.
    pub fn read(&mut self, reader: impl BufRead) -> Result<(), Refusal> {
        let mut reader =
            BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(reader));
        let (mut line, mut empty_lines) = (Vec::new(), 0);
        for number in 1u64.. {
            read_line(&mut reader, &mut line).map_err(|error| Refusal(error.to_string()))?;
            if line.is_empty() {
                break;
            }
            let text = str::from_utf8(&line).map(trimmed);
            empty_lines = if text == Ok("") { empty_lines + 1 } else { 0 };
            match text.ok().and_then(Record::parse) {
                Some(record) => self.add(record)?,
                None if (1..MOST_EMPTY_LINES).contains(&empty_lines) => {}
                None => {
                    return Err(Refusal(format!(
                        "line {number} is no whole record; write each part with `--format json` or `ron`"
                    )));
                }
            }
        }
        match self.listed {
            0 => Ok(()),
            _ => Err(Refusal(
                "it ends before its answer, so the part did not finish; run it again".into(),
            )),
        }
    }

    /// The names of the parameters of each answer so far, for [`Columns`](crate::record::Columns).
    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        let answers = self.answers.values().filter_map(|shares| shares.values().next());
        answers.flat_map(|share| share.answer.parameters.keys().map(String::as_str))
    }

    /// Hands `sink` the records of a whole run, in order, or none if the parts do not make a whole.
    pub fn finish(self, mut sink: impl FnMut(Record)) -> Result<(), Refusal> {
        self.check_whole().map_err(Refusal)?;
        let sums: Vec<Answer> =
            self.answers.values().map(sum).collect::<Result<_, _>>().map_err(Refusal)?;
        let store = self.store.map(BufWriter::into_inner).transpose();
        let mut store = store.map_err(|error| store_error(error.into_error()))?;
        for (answer, shares) in sums.into_iter().zip(self.answers.values()) {
            if let Some(store) = &mut store {
                let mut shares = shares.values();
                shares
                    .try_for_each(|share| replay(store, &share.solutions, &mut sink))
                    .map_err(store_error)?;
            }
            sink(Record::Answer(answer.into()));
        }
        Ok(())
    }

    fn add_share(&mut self, mut answer: Answer) -> Result<(), String> {
        let (solutions, listed) = (self.unanswered..self.stored, std::mem::take(&mut self.listed));
        self.unanswered = self.stored;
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
        } else if shard.without != first.without {
            "had other `--without` options than the answer before it, which may split the work differently".into()
        } else if shard.parts != first.parts {
            format!("does not go with parts of {}", first.parts)
        } else if !(1..=shard.parts).contains(&shard.part)
            || !(1..=shard.parts).contains(&shard.owner())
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
        } else if let Entry::Vacant(place) =
            self.answers.entry(shard.answer).or_default().entry(shard.part)
        {
            place.insert(Share { answer, shard, solutions });
            return Ok(());
        } else {
            "is given twice".into()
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
                some.iter().map(usize::to_string).collect::<Vec<_>>().join(", "),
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

impl fmt::Debug for Merge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Merge").field("first", &self.first).finish_non_exhaustive()
    }
}

/// Reads a whole line, or enough of it to show that it is no record.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<()> {
    line.clear();
    while let read @ 1.. = reader.take(STRETCH).read_until(b'\n', line)?
        && line.len() < LONGEST_LINE
        && !line[line.len() - read..].iter().any(|byte| matches!(byte, b'\n' | b'\0'))
        && Record::may_start(trimmed(&String::from_utf8_lossy(&line[..line.len().min(64)])))
    {}
    Ok(())
}

/// Parts that were joined into one file may each bring a byte-order mark.
fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

fn store_error(error: io::Error) -> Refusal {
    Refusal(format!("cannot keep the solutions in a temporary file: {error}"))
}

fn replay(
    store: &mut impl Store,
    range: &Range<u64>,
    sink: &mut impl FnMut(Record),
) -> io::Result<()> {
    store.seek(SeekFrom::Start(range.start))?;
    for line in BufReader::new(store.take(range.end - range.start)).lines() {
        sink(Record::parse(&line?).ok_or(io::ErrorKind::InvalidData)?);
    }
    Ok(())
}

/// The whole answer to one query, from those of all its parts.
fn sum(shares: &BTreeMap<usize, Share>) -> Result<Answer, String> {
    let first = &shares[&shares[&1].shard.owner()];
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
    let (value, has_solution) =
        (answer.value.as_deref().unwrap_or_default(), answer.reason.is_none());
    // Version 0.1 marks no label, and takes the label `none` for what `expect none` asks.
    let is_label = first.shard.expects_label
        || (first.shard.version.starts_with("0.1.") && has_solution && value == "none");
    let expected = answer.expected.as_deref().map(|expected| match expected {
        "some" if !first.shard.expects_label => Expected::Some,
        "none" if !is_label => Expected::None,
        text => Expected::Exactly(text.into()),
    });
    answer.met = expected.map(|expected| expected.is_met(value, has_solution));
    Ok(answer)
}
