//! Data reduction by dominance (Weihe, "Covering trains by stations or the power of data
//! reduction", ALEX 1998): drops the rows and columns that cannot matter to the size of a least
//! cover. Here it also runs at each node of the branch and bound.
//!
//! A row that holds every column of another is covered whenever that one is. A column whose rows
//! are all covered by another can give way to it. Each loss can make more, so whatever has shrunk
//! is looked at again. A row with one column ends up alone with it: no other rule forces columns.

use std::collections::VecDeque;

use super::matrix::Matrix;
use crate::model::Stop;
use crate::solve::bits::BitRow;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::spread::numbering::DROPPED;

const STEPS_IN_A_BATCH: usize = 1 << 16;

/// What is left of a matrix.
pub(super) struct Remainder {
    pub has_row: Vec<bool>,
    pub has_column: Vec<bool>,
    /// For each column, the one that it gave way to, if any.
    heirs: Vec<u32>,
}

impl Remainder {
    /// Starts from the rows and columns marked. Gives nothing if a row has no column.
    pub fn of(
        matrix: &Matrix<'_>,
        has_row: Vec<bool>,
        has_column: Vec<bool>,
        pace: &Pace<'_>,
    ) -> Result<Option<Self>, Stop> {
        let _memory =
            pace.context.reserve(Sets::BYTES_EACH * (has_row.len() + has_column.len()))?;
        let mut rows = Sets::new(&matrix.rows, has_row, &has_column, pace)?;
        let mut columns = Sets::new(&matrix.columns, has_column, &rows.is_alive, pace)?;
        if rows.waiting.iter().any(|&row| rows.sizes[row as usize] == 0) {
            return Ok(None);
        }
        let mut heirs = vec![DROPPED; matrix.columns.len()];
        let mut probe = Probe::new(matrix);
        while !(rows.waiting.is_empty() && columns.waiting.is_empty()) {
            let mut last_heir = None;
            while let Some(column) = columns.next_waiting() {
                let rivals = probe.load(column, &mut columns, &rows, pace)?;
                // Neighbours tend to give way to the same column.
                let mut rivals = last_heir.into_iter().chain(rivals.iter().copied());
                let heir = rivals.find(|&rival| probe.is_within(rival, &columns));
                if heir.is_some() || probe.size == 0 {
                    columns.remove(column, &mut rows);
                    heirs[column as usize] = heir.unwrap_or(DROPPED);
                    last_heir = heir;
                }
            }
            while let Some(row) = rows.next_waiting() {
                for &other in probe.load(row, &mut rows, &columns, pace)? {
                    if probe.is_within(other, &rows) {
                        rows.remove(other, &mut columns);
                    }
                }
            }
        }
        pace.spend(probe.steps)?;
        Ok(Some(Self { has_row: rows.is_alive, has_column: columns.is_alive, heirs }))
    }

    /// The column that is left to do the work of this one, if it has any.
    pub fn heir(&mut self, column: u32) -> Option<u32> {
        let mut heir = column;
        while heir != DROPPED && !self.has_column[heir as usize] {
            heir = self.heirs[heir as usize];
        }
        let mut ancestor = column;
        while ancestor != heir {
            ancestor = std::mem::replace(&mut self.heirs[ancestor as usize], heir);
        }
        (heir != DROPPED).then_some(heir)
    }
}

/// A set's members, folded into a few words: a subset has no bit that its superset lacks.
#[derive(Clone, Copy, Default)]
struct Signature([u64; 4]);

impl Signature {
    fn add(&mut self, member: u32) {
        self.0.set_bit(member as usize % 256);
    }

    fn may_be_within(self, other: Self) -> bool {
        (0..4).fold(0, |extra, word| extra | self.0[word] & !other.0[word]) == 0
    }
}

/// The rows or the columns, as sets whose members are on the other side.
struct Sets<'m> {
    members: &'m SparseRows,
    is_alive: Vec<bool>,
    /// How many members of each set are alive.
    sizes: Vec<u32>,
    /// These may still have the bits of dead members.
    signatures: Vec<Signature>,
    /// The sets that have not been compared since they shrank.
    waiting: VecDeque<u32>,
    is_waiting: Vec<bool>,
}

impl<'m> Sets<'m> {
    const BYTES_EACH: usize = size_of::<Signature>() + 20;

    fn new(
        members: &'m SparseRows,
        is_alive: Vec<bool>,
        is_member_alive: &[bool],
        pace: &Pace<'_>,
    ) -> Result<Self, Stop> {
        let waiting: VecDeque<u32> =
            members.numbers().filter(|&set| is_alive[set as usize]).collect();
        let mut sizes = vec![0; members.len()];
        let mut signatures = vec![Signature::default(); members.len()];
        let mut steps = 0;
        for &set in &waiting {
            for &member in members[set].iter().filter(|&&member| is_member_alive[member as usize]) {
                sizes[set as usize] += 1;
                signatures[set as usize].add(member);
            }
            steps += members[set].len() + 1;
            if steps > STEPS_IN_A_BATCH {
                pace.spend(std::mem::take(&mut steps))?;
            }
        }
        Ok(Self { members, is_waiting: is_alive.clone(), is_alive, sizes, signatures, waiting })
    }

    fn next_waiting(&mut self) -> Option<u32> {
        loop {
            let set = self.waiting.pop_front()?;
            self.is_waiting[set as usize] = false;
            if self.is_alive[set as usize] {
                return Some(set);
            }
        }
    }

    fn remove(&mut self, set: u32, other: &mut Sets<'_>) {
        self.is_alive[set as usize] = false;
        for &member in &self.members[set] {
            if other.is_alive[member as usize] {
                other.sizes[member as usize] -= 1;
                if !std::mem::replace(&mut other.is_waiting[member as usize], true) {
                    other.waiting.push_back(member);
                }
            }
        }
    }
}

/// One set, laid out so that others can be asked whether they hold it.
struct Probe {
    set: u32,
    size: u32,
    signature: Signature,
    /// The set's living members are those marked with `mark`.
    marks: Vec<u64>,
    mark: u64,
    steps: usize,
}

impl Probe {
    fn new(matrix: &Matrix<'_>) -> Self {
        let marks = vec![0; matrix.rows.len().max(matrix.columns.len())];
        Self { set: 0, size: 0, signature: Signature::default(), marks, mark: 0, steps: 0 }
    }

    /// Takes up a set, and gives the sets that might hold it: those with its rarest member.
    fn load<'m>(
        &mut self,
        set: u32,
        side: &mut Sets<'m>,
        other: &Sets<'m>,
        pace: &Pace<'_>,
    ) -> Result<&'m [u32], Stop> {
        if self.steps > STEPS_IN_A_BATCH {
            pace.spend(std::mem::take(&mut self.steps))?;
        }
        (self.set, self.size, self.signature) =
            (set, side.sizes[set as usize], Signature::default());
        self.mark += 1;
        let mut rarest = (u32::MAX, None);
        for &member in side.members[set].iter().filter(|&&member| other.is_alive[member as usize]) {
            self.marks[member as usize] = self.mark;
            self.signature.add(member);
            if other.sizes[member as usize] < rarest.0 {
                rarest = (other.sizes[member as usize], Some(member));
            }
        }
        side.signatures[set as usize] = self.signature;
        self.steps += 2 * side.members[set].len() + 1;
        Ok(rarest.1.map_or(&[], |member| &other.members[member]))
    }

    /// Whether another living set holds this one.
    #[inline]
    fn is_within(&mut self, set: u32, side: &Sets<'_>) -> bool {
        self.steps += 1;
        let is_plausible = self.signature.may_be_within(side.signatures[set as usize])
            && side.is_alive[set as usize]
            && side.sizes[set as usize] >= self.size
            && set != self.set;
        is_plausible && {
            let members = &side.members[set];
            self.steps += members.len();
            let shared = members.iter().filter(|&&member| self.marks[member as usize] == self.mark);
            shared.count() == self.size as usize
        }
    }
}
