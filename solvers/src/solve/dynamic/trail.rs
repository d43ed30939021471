//! Which columns each entry of a table stands for, as trees that the entries share.

/// A column, the union of two earlier steps, or [`NOTHING`].
pub(in crate::solve) type Step = u32;
pub(in crate::solve) const NOTHING: Step = Step::MAX;

pub(in crate::solve) struct Trail {
    /// The steps below this number are columns, and those after them are `unions`.
    columns: u32,
    unions: Vec<[Step; 2]>,
    /// How many unions the last collection of garbage left.
    survivors: usize,
}

impl Trail {
    pub fn new(columns: usize) -> Self {
        Self { columns: columns as u32, unions: Vec::new(), survivors: columns }
    }

    pub fn join(&mut self, steps: [Step; 2]) -> Step {
        if let [NOTHING, step] | [step, NOTHING] = steps {
            return step;
        }
        self.unions.push(steps);
        self.columns + self.unions.len() as u32 - 1
    }

    pub fn columns_of(&self, step: Step) -> Vec<u32> {
        let (mut columns, mut waiting) = (Vec::new(), vec![step]);
        while let Some(step) = waiting.pop() {
            match self.place(step) {
                Some(place) => waiting.extend(self.unions[place]),
                None => columns.extend((step != NOTHING).then_some(step)),
            }
        }
        columns
    }

    /// With room to grow, and to collect garbage.
    pub fn bytes(&self) -> usize {
        20 * self.unions.len()
    }

    /// Whether so many more unions could be numbered.
    pub fn has_room_for(&self, unions: usize) -> bool {
        unions < (NOTHING - self.columns) as usize - self.unions.len()
    }

    pub fn is_cluttered(&self) -> bool {
        self.unions.len() > 3 * self.survivors
    }

    /// Forgets every union that none of these steps leads to, and gives them their new numbers.
    pub fn collect_garbage(&mut self, mut kept: Vec<&mut Step>) {
        let mut numbers = vec![NOTHING; self.unions.len()];
        kept.iter().filter_map(|step| self.place(**step)).for_each(|place| numbers[place] = 0);
        for place in (0..self.unions.len()).rev() {
            if numbers[place] == 0 {
                let parts = self.unions[place].into_iter().filter_map(|step| self.place(step));
                parts.for_each(|part| numbers[part] = 0);
            }
        }
        let mut count = 0;
        for place in 0..self.unions.len() {
            if numbers[place] == 0 {
                self.unions[count] =
                    self.unions[place].map(|step| self.place(step).map_or(step, |at| numbers[at]));
                numbers[place] = self.columns + count as u32;
                count += 1;
            }
        }
        for step in &mut kept {
            **step = self.place(**step).map_or(**step, |place| numbers[place]);
        }
        self.unions.truncate(count);
        self.survivors = count + kept.len();
    }

    fn place(&self, step: Step) -> Option<usize> {
        step.checked_sub(self.columns).filter(|_| step != NOTHING).map(|place| place as usize)
    }
}
