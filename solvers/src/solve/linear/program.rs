//! The data of a linear program.

/// Minimise the cost of columns that lie within bounds, under bounds on the sum of each row.
#[derive(Clone, Default)]
pub(in crate::solve) struct Program {
    pub(super) costs: Vec<i64>,
    /// For each column, the most that its bounds will ever allow.
    pub(super) ceilings: Vec<u32>,
    pub(super) rows: Lines,
    pub(super) row_bounds: Vec<RowBounds>,
}

/// A row that every solution in integers obeys.
#[derive(PartialEq)]
pub(in crate::solve) struct Cut {
    pub entries: Vec<(u32, i32)>,
    pub most: i64,
}

/// The least and the most that a row may add up to.
pub(super) type RowBounds = (Option<i64>, Option<i64>);

impl Program {
    /// Adds a column that lies between 0 and `most`, and gives its number.
    pub fn add_column(&mut self, cost: i64, most: u32) -> u32 {
        self.costs.push(cost);
        self.ceilings.push(most);
        self.costs.len() as u32 - 1
    }

    /// Adds a row of different columns with their factors, and gives its number.
    pub fn add_row(
        &mut self,
        entries: impl IntoIterator<Item = (u32, i32)>,
        least: Option<i64>,
        most: Option<i64>,
    ) -> u32 {
        self.rows.push(entries);
        self.row_bounds.push((least, most));
        self.rows.len() as u32 - 1
    }
}

/// The rows or the columns of a sparse matrix, end to end.
#[derive(Clone)]
pub(super) struct Lines {
    starts: Vec<usize>,
    entries: Vec<(u32, i32)>,
}

impl Default for Lines {
    fn default() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }
}

impl Lines {
    pub fn push(&mut self, entries: impl IntoIterator<Item = (u32, i32)>) {
        self.entries.extend(entries.into_iter().filter(|&(_, factor)| factor != 0));
        self.starts.push(self.entries.len());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn line(&self, number: usize) -> &[(u32, i32)] {
        &self.entries[self.starts[number]..self.starts[number + 1]]
    }

    pub fn transposed(&self, width: usize) -> Self {
        let mut starts = vec![0; width + 1];
        self.entries.iter().for_each(|&(place, _)| starts[place as usize] += 1);
        for place in 0..width {
            starts[place + 1] += starts[place];
        }
        // Each line fills from its end, which leaves its cursor at its start.
        let mut entries = vec![(0, 0); self.entries.len()];
        for number in (0..self.len()).rev() {
            for &(place, factor) in self.line(number) {
                starts[place as usize] -= 1;
                entries[starts[place as usize]] = (number as u32, factor);
            }
        }
        Self { starts, entries }
    }
}
