//! The LU factors of a basis, kept up to date by the method of Forrest and Tomlin.
//!
//! A basic variable is known by the row of its pivot, so no vector is ever permuted. A basic slack
//! is a unit column, which is stored nowhere and costs nothing.

/// Anything smaller is rounding.
pub(super) const TINY: f64 = 1e-13;

/// Sparse vectors that each belong to a row, in the order in which they apply.
#[derive(Clone, Default)]
pub(super) struct Etas {
    heads: Vec<Head>,
    places: Vec<u32>,
    values: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Head {
    row: u32,
    start: u32,
    end: u32,
    /// One over the pivot, or 1 where there is none.
    scale: f64,
}

impl Etas {
    pub fn push(&mut self, row: u32, pivot: f64, entries: impl Iterator<Item = (u32, f64)>) {
        let start = self.places.len() as u32;
        for (place, value) in entries.filter(|(_, value)| value.abs() > TINY) {
            self.places.push(place);
            self.values.push(value);
        }
        let end = self.places.len() as u32;
        if start < end || pivot != 1.0 {
            self.heads.push(Head { row, start, end, scale: 1.0 / pivot });
        }
    }

    #[inline]
    fn entries(&self, head: &Head) -> impl Iterator<Item = (usize, f64)> {
        let range = head.start as usize..head.end as usize;
        let places = self.places[range.clone()].iter().map(|&place| place as usize);
        places.zip(self.values[range].iter().copied())
    }

    /// Solves for the head's row, and takes its multiple from the others.
    #[inline]
    fn scatter(&self, head: &Head, vector: &mut [f64]) {
        let value = vector[head.row as usize] * head.scale;
        if value.abs() > TINY {
            vector[head.row as usize] = value;
            self.entries(head).for_each(|(place, entry)| vector[place] -= value * entry);
        } else {
            vector[head.row as usize] = 0.0;
        }
    }

    /// Takes the others' multiples from the head's row, and solves for it.
    #[inline]
    fn gather(&self, head: &Head, vector: &mut [f64]) {
        let range = head.start as usize..head.end as usize;
        let (places, last_places) = self.places[range.clone()].as_chunks::<4>();
        let (values, last_values) = self.values[range].as_chunks::<4>();
        // Separate sums need not wait for each other.
        let mut sums = [0.0; 4];
        for (places, values) in places.iter().zip(values) {
            for lane in 0..4 {
                sums[lane] += vector[places[lane] as usize] * values[lane];
            }
        }
        for (&place, value) in last_places.iter().zip(last_values) {
            sums[0] += vector[place as usize] * value;
        }
        let own = &mut vector[head.row as usize];
        *own = (*own - (sums[0] + sums[1]) - (sums[2] + sums[3])) * head.scale;
    }

    fn size(&self) -> usize {
        self.places.len() + 2 * self.heads.len()
    }
}

#[derive(Clone, Default)]
pub(super) struct Factors {
    /// The columns of L.
    pub lower: Etas,
    /// The row that each update has cleared.
    updates: Etas,
    /// The columns of U.
    pub upper: Etas,
}

impl Factors {
    /// About the steps of one solve.
    pub fn size(&self) -> usize {
        self.lower.size() + self.updates.size() + self.upper.size()
    }

    /// The first half of [`solve`](Self::solve). Of an entering column it gives the *spike*.
    pub fn solve_lower(&self, vector: &mut [f64]) {
        self.lower.heads.iter().for_each(|head| self.lower.scatter(head, vector));
        self.updates.heads.iter().for_each(|head| self.updates.gather(head, vector));
    }

    pub fn solve_upper(&self, vector: &mut [f64]) {
        self.upper.heads.iter().rev().for_each(|head| self.upper.scatter(head, vector));
    }

    /// Multiplies a column by the inverse of the basis (FTRAN).
    pub fn solve(&self, vector: &mut [f64]) {
        self.solve_lower(vector);
        self.solve_upper(vector);
    }

    /// The first half of multiplying a row by the inverse of the basis (BTRAN), for a row that is
    /// zero but in one place, if that is given.
    pub fn solve_row_upper(&self, vector: &mut [f64], only: Option<usize>) {
        let heads = &self.upper.heads[only.and_then(|row| self.place_of(row)).unwrap_or(0)..];
        heads.iter().for_each(|head| self.upper.gather(head, vector));
    }

    pub fn solve_row_lower(&self, vector: &mut [f64]) {
        self.updates.heads.iter().rev().for_each(|head| self.updates.scatter(head, vector));
        self.lower.heads.iter().rev().for_each(|head| self.lower.gather(head, vector));
    }

    fn place_of(&self, row: usize) -> Option<usize> {
        self.upper.heads.iter().position(|head| head.row as usize == row)
    }

    /// Replaces the column of this row, given that row of the inverse of U, the new column's spike,
    /// and the pivot of the exchange.
    pub fn replace(&mut self, row: usize, inverse_row: &[f64], spike: &[f64], pivot: f64) {
        let place = self.place_of(row);
        let Etas { heads, places, values } = &mut self.upper;
        let old_pivot = place.map_or(1.0, |place| 1.0 / heads.remove(place).scale);
        for head in &mut heads[place.unwrap_or(0)..] {
            let (start, last) = (head.start as usize, head.end as usize);
            if let Some(at) = places[start..last].iter().position(|&other| other as usize == row) {
                places[start + at] = places[last - 1];
                values[start + at] = values[last - 1];
                head.end -= 1;
            }
        }
        let is_other = |&(place, _): &(u32, f64)| place as usize != row;
        let cleared = (0..).zip(inverse_row.iter().map(|value| -value * old_pivot));
        self.updates.push(row as u32, 1.0, cleared.filter(is_other));
        let spike = (0..).zip(spike.iter().copied());
        self.upper.push(row as u32, pivot * old_pivot, spike.filter(is_other));
    }
}
