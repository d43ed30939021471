//! New numbers for what is left of a set.

/// In place of a new number, for something that is left out.
pub(super) const DROPPED: u32 = u32::MAX;

/// The numbers that are marked, in order.
pub(super) fn marked(marks: &[bool]) -> Vec<u32> {
    (0..marks.len() as u32).filter(|&number| marks[number as usize]).collect()
}

/// For each number below `count`, its place among those kept, or [`DROPPED`].
pub(super) fn new_numbers(kept: &[u32], count: usize) -> Vec<u32> {
    let mut numbers = vec![DROPPED; count];
    (0..).zip(kept).for_each(|(place, &old)| numbers[old as usize] = place);
    numbers
}
