use super::{Cell, Size};

/// The least corner and the size of the box around some cells, unless there are none.
pub fn bounding_box(mut cells: impl Iterator<Item = Cell>) -> Option<(Cell, Size)> {
    let first = cells.next()?.to_array();
    let (mut low, mut high) = (first, first);
    cells.for_each(|cell| {
        for (axis, value) in cell.to_array().into_iter().enumerate() {
            low[axis] = low[axis].min(value);
            high[axis] = high[axis].max(value);
        }
    });
    let extent = |axis: usize| (high[axis] - low[axis] + 1) as usize;
    Some((Cell::from_array(low), Size::new(extent(0), extent(1), extent(2))))
}
