/// The inverse of the kernel: a row for each basic column, and a column for each tight row.
#[derive(Clone, Default)]
pub(super) struct Kernel {
    /// Row by row, `stride` apart. What lies outside the square means nothing.
    entries: Vec<f64>,
    size: usize,
    stride: usize,
}

impl Kernel {
    /// Beyond this, a pivot on a dense inverse costs more than its bound is worth.
    pub const LARGEST: usize = if cfg!(test) { 24 } else { 1500 };

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    pub fn row(&self, place: usize) -> &[f64] {
        &self.entries[place * self.stride..][..self.size]
    }

    pub fn row_mut(&mut self, place: usize) -> &mut [f64] {
        &mut self.entries[place * self.stride..][..self.size]
    }

    pub fn sum_rows(&self, places: impl Iterator<Item = usize>, sum: &mut Vec<f64>) {
        sum.clear();
        sum.resize(self.size, 0.0);
        for place in places {
            sum.iter_mut().zip(self.row(place)).for_each(|(sum, entry)| *sum += entry);
        }
    }

    /// Takes `factor` times a vector from a row, and gives their product from before.
    pub fn eliminate(&mut self, place: usize, factor: f64, vector: &[f64]) -> f64 {
        const LANES: usize = 8;
        let (entries, last_entries) = self.row_mut(place).as_chunks_mut::<LANES>();
        let (values, last_values) = vector.as_chunks::<LANES>();
        // Separate sums let the compiler use vector instructions.
        let mut sums = [0.0; LANES];
        for (entries, values) in entries.iter_mut().zip(values) {
            for lane in 0..LANES {
                sums[lane] += entries[lane] * values[lane];
                entries[lane] -= factor * values[lane];
            }
        }
        for (entry, value) in last_entries.iter_mut().zip(last_values) {
            sums[0] += *entry * value;
            *entry -= factor * value;
        }
        sums.iter().sum()
    }

    /// Adds a last row and column, for the caller to fill.
    pub fn grow(&mut self) {
        if self.size == self.stride {
            let stride = self.stride + 8;
            let mut entries = vec![0.0; stride * stride];
            for (place, row) in entries.chunks_mut(stride).take(self.size).enumerate() {
                row[..self.size].copy_from_slice(self.row(place));
            }
            (self.entries, self.stride) = (entries, stride);
        }
        self.size += 1;
    }

    /// Removes a row and a column, and moves the last of each into the gap.
    pub fn swap_remove(&mut self, row: usize, column: usize) {
        let last = self.size - 1;
        self.entries
            .copy_within(last * self.stride..last * self.stride + self.size, row * self.stride);
        (0..last).for_each(|place| self.row_mut(place).swap(column, last));
        self.size = last;
    }
}
