use super::Cell;

/// One of the 48 rotations and reflections of the cubic lattice that keep the origin in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// The axis that the image's row, column and layer are each read from.
    axes: [u8; 3],
    /// Which of the image's axes then change sign, a bit for each.
    flips: u8,
}

impl Symmetry {
    pub const IDENTITY: Self = Self { axes: [0, 1, 2], flips: 0 };

    /// All 48 in a fixed order, the identity first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]]
            .into_iter()
            .flat_map(|axes| (0..8).map(move |flips| Self { axes, flips }))
    }

    /// Whether a hand can do it: true for 24, which mirror nothing.
    pub fn is_rotation(self) -> bool {
        let [a, b, c] = self.axes;
        let swaps = u32::from(a > b) + u32::from(a > c) + u32::from(b > c);
        (swaps + self.flips.count_ones()).is_multiple_of(2)
    }

    /// Whether each cell stays in its layer: true for the 8 symmetries of the square.
    pub fn keeps_layers(self) -> bool {
        self.axes[2] == 2 && self.flips & 4 == 0
    }

    /// Whether the plane x + y + z = 0 stays in place: true for 12.
    pub(super) fn keeps_diagonal(self) -> bool {
        matches!(self.flips, 0 | 7)
    }

    /// Whether the axes keep their cyclic order, whatever their signs.
    pub(super) fn cycles_axes(self) -> bool {
        Self { flips: 0, ..self }.is_rotation()
    }

    pub fn apply(self, cell: Cell) -> Cell {
        let coordinates = cell.to_array();
        Cell::from_array(std::array::from_fn(|axis| {
            let value = coordinates[usize::from(self.axes[axis])];
            if self.flips >> axis & 1 == 1 { -value } else { value }
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_groups_have_their_orders() {
        let images: std::collections::HashSet<_> =
            Symmetry::all().map(|s| s.apply(Cell::new(1, 2, 3))).collect();
        assert_eq!(images.len(), 48);
        assert_eq!(Symmetry::all().filter(|s| s.is_rotation()).count(), 24);
        assert_eq!(Symmetry::all().filter(|s| s.keeps_layers()).count(), 8);
        assert_eq!(Symmetry::all().next(), Some(Symmetry::IDENTITY));
    }
}
