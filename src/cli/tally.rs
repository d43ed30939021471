//! The line that ends a run of several files.

use puzzlespec::record::Answer;

use super::Status;

/// `1 file`, `2 files`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[derive(Default)]
pub(super) struct Tally {
    pub files: usize,
    /// Those with an error, which were not run.
    pub faulty: usize,
    answered: usize,
    unexpected: usize,
    stopped: usize,
}

impl Tally {
    pub fn add(&mut self, answer: &Answer) {
        self.answered += usize::from(answer.value.is_some());
        self.stopped += usize::from(answer.value.is_none());
        self.unexpected += usize::from(Status::of(answer) == Status::Failed);
    }

    pub fn status(&self) -> Status {
        match self {
            Self { faulty: 1.., .. } => Status::Malformed,
            Self { stopped: 1.., .. } => Status::Stopped,
            Self { unexpected: 1.., .. } => Status::Failed,
            _ => Status::Success,
        }
    }

    pub fn line(&self) -> String {
        let mishaps = [
            (self.unexpected, "not as expected"),
            (self.stopped, "stopped"),
            (self.faulty, if self.faulty == 1 { "file with errors" } else { "files with errors" }),
        ];
        let mishaps = mishaps.iter().filter(|it| it.0 > 0).map(|it| format!(", {} {}", it.0, it.1));
        let answers = counted(self.answered, "answer");
        format!("{}: {answers}{}\n", counted(self.files, "file"), String::from_iter(mishaps))
    }
}
