use std::ops::Index;

/// Many lists of numbers, kept end to end in one allocation.
#[derive(Clone, Debug)]
pub(super) struct Lists {
    /// Where each list starts in `items`, and then where the last one ends.
    bounds: Vec<u32>,
    items: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }
}

impl Lists {
    /// The most items that all the lists together can hold.
    pub const CAPACITY: usize = u32::MAX as usize;

    /// For each key below `keys`, the numbers below `count` that have it, in ascending order.
    pub fn by_key<'k, E>(
        keys: usize,
        count: u32,
        mut keys_of: impl FnMut(u32) -> Result<&'k [u32], E>,
    ) -> Result<Self, E> {
        let mut bounds = vec![0; keys + 1];
        for number in 0..count {
            keys_of(number)?.iter().for_each(|&key| bounds[key as usize] += 1);
        }
        for key in 0..keys {
            bounds[key + 1] += bounds[key];
        }
        // Each list fills from its end, which leaves its bound at its start.
        let mut items = vec![0; bounds[keys] as usize];
        for number in (0..count).rev() {
            for &key in keys_of(number)? {
                bounds[key as usize] -= 1;
                items[bounds[key as usize] as usize] = number;
            }
        }
        Ok(Self { bounds, items })
    }

    pub fn push(&mut self, list: &[u32]) {
        self.items.extend_from_slice(list);
        self.bounds.push(self.items.len() as u32);
    }

    /// The length of all the lists together.
    pub fn item_count(&self) -> usize {
        self.items.len()
    }
}

impl Index<u32> for Lists {
    type Output = [u32];

    fn index(&self, list: u32) -> &[u32] {
        let list = list as usize;
        &self.items[self.bounds[list] as usize..self.bounds[list + 1] as usize]
    }
}
