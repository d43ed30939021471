//! Costs and weights as whole numbers of a decimal place, with as many digits as the solvers hold.

use super::Role;
use crate::geometry::Grid;

/// The most ticks that one move may take, and the most that a cell may weigh.
pub const MAX_COST: u32 = 1_000_000;
pub const MAX_WEIGHT: u32 = 1_000_000_000;

/// No number has more units than this, so that it fits 32 bits.
const MOST_UNITS: u64 = 1_000_000_000;
/// No later power of ten is a float.
const MOST_PLACES: u32 = 22;
/// No tick is later than this, and no weighted sum of ticks is as great as that.
pub(crate) const LATEST_TICK: u64 = 1 << 61;
pub(crate) const SUM_CEILING: u128 = 1 << 103;
/// The flows that place walls stay below this.
pub(crate) const FLOW_CEILING: i64 = 1 << 60;

/// The numbers of a map as they are given, each from 0 to its maximum. Those on walls may be anything.
///
/// A float stands for the shortest decimal that is read as that float.
#[derive(Clone, Debug, Default)]
pub struct Numbers {
    /// The ticks of a move into each cell.
    pub costs: Option<Grid<f64>>,
    /// How many times as long a king's diagonal move takes.
    pub diagonal: Option<f64>,
    pub weights: Option<Grid<f64>>,
    /// Whether `maximize safe` is asked, which holds fewer digits of a weight.
    pub is_for_walls: bool,
}

/// Numbers in units of one decimal place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scaled<T> {
    pub units: T,
    pub places: u32,
    /// Whether one of them had more places.
    pub is_rounded: bool,
}

pub(super) struct Held {
    pub costs: Option<Scaled<Grid<u32>>>,
    pub diagonal: Scaled<u32>,
    pub weights: Option<Scaled<Grid<u32>>>,
}

const COST: usize = 0;
const DIAGONAL: usize = 1;
const WEIGHT: usize = 2;

impl Numbers {
    /// Whether the solvers hold a map whose greatest cost, diagonal and weight are these, if need
    /// be without their fractions.
    pub fn can_hold(cells: usize, greatest: [f64; 3], is_for_walls: bool) -> bool {
        too_long(cells, greatest.map(|number| units(number, 0)), is_for_walls).is_empty()
    }

    /// While a sum could overflow, the longest of the numbers in it loses a place.
    pub(super) fn hold(self, map: &Grid<Role>) -> Held {
        let digits_of = |grid: &Option<Grid<f64>>| {
            let cells = grid.iter().flat_map(|grid| grid.values().iter().zip(map.values()));
            Digits::of(cells.filter(|&(_, &role)| role != Role::Wall).map(|(&number, _)| number))
        };
        let diagonal = self.diagonal.unwrap_or(1.0);
        let factors = Digits::of([diagonal, 1.0].into_iter());
        let mut digits = [digits_of(&self.costs), factors, digits_of(&self.weights)];
        while let Some(&longest) =
            too_long(map.size().volume(), digits.map(Digits::most_units), self.is_for_walls)
                .iter()
                .filter(|&&number| digits[number].places > 0)
                .max_by_key(|&&number| digits[number].most_units())
        {
            digits[longest].places -= 1;
            digits[longest].is_rounded = true;
        }
        let scaled = |grid: Grid<f64>, digits: Digits, least: u64| {
            let of_cell = |(&number, &role): (&f64, &Role)| match role {
                Role::Wall => 0,
                _ => units(number, digits.places).max(least * u64::from(number > 0.0)) as u32,
            };
            let cells = grid.values().iter().zip(map.values()).map(of_cell);
            digits.scaled(Grid::new(map.size(), cells.collect()))
        };
        Held {
            costs: self.costs.map(|costs| scaled(costs, digits[COST], 0)),
            diagonal: digits[DIAGONAL].scaled(units(diagonal, digits[DIAGONAL].places) as u32),
            // A cell that weighs anything must still be reached.
            weights: self.weights.map(|weights| scaled(weights, digits[WEIGHT], 1)),
        }
    }
}

/// Which numbers could make a sum overflow, if they have at most so many units.
fn too_long(cells: usize, most_units: [u64; 3], is_for_walls: bool) -> &'static [usize] {
    let [cost, diagonal, weight] = most_units.map(|units| u128::from(units.max(1)));
    let (latest, total_weight) = (cells as u128 * cost * diagonal, cells as u128 * weight);
    if latest > LATEST_TICK.into() {
        &[COST, DIAGONAL]
    } else if is_for_walls && cells as u128 * total_weight > FLOW_CEILING as u128 {
        &[WEIGHT]
    } else if latest * total_weight >= SUM_CEILING {
        &[COST, DIAGONAL, WEIGHT]
    } else {
        &[]
    }
}

/// How many places some numbers get.
#[derive(Clone, Copy)]
struct Digits {
    greatest: f64,
    places: u32,
    is_rounded: bool,
}

impl Digits {
    /// As few as hold each number exactly, or else as many as the greatest leaves room for.
    fn of(numbers: impl Iterator<Item = f64> + Clone) -> Self {
        let greatest = numbers.clone().fold(0.0, f64::max);
        let most = (0..=MOST_PLACES).rfind(|&places| units(greatest, places) <= MOST_UNITS);
        let mut places = 0;
        for number in numbers {
            while units(number, places) as f64 / POWERS[places as usize] != number {
                if Some(places) >= most {
                    return Self { greatest, places, is_rounded: true };
                }
                places += 1;
            }
        }
        Self { greatest, places, is_rounded: false }
    }

    fn most_units(self) -> u64 {
        units(self.greatest, self.places)
    }

    fn scaled<T>(self, units: T) -> Scaled<T> {
        Scaled { units, places: self.places, is_rounded: self.is_rounded }
    }
}

const POWERS: [f64; MOST_PLACES as usize + 1] = {
    let (mut powers, mut place) = ([1.0; MOST_PLACES as usize + 1], 1);
    while place < powers.len() {
        powers[place] = 10.0 * powers[place - 1];
        place += 1;
    }
    powers
};

fn units(number: f64, places: u32) -> u64 {
    (number * POWERS[places as usize] + 0.5) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Size;

    fn held(costs: &[f64], diagonal: f64) -> Held {
        let size = Size::new(1, costs.len(), 1);
        let map = Grid::new(size, costs.to_vec())
            .map(|it| if it.is_nan() { Role::Wall } else { Role::Open });
        let grid = Some(Grid::new(size, costs.to_vec()));
        Numbers {
            costs: grid.clone(),
            diagonal: Some(diagonal),
            weights: grid,
            is_for_walls: false,
        }
        .hold(&map)
    }

    #[test]
    fn short_decimals_are_exact_and_walls_play_no_part() {
        let Held { costs, diagonal, .. } = held(&[0.1, f64::NAN, 9.25, 0.0, 1234.567], 1.414);
        let costs = costs.unwrap();
        assert_eq!(costs.units.values(), [100, 0, 9250, 0, 1_234_567]);
        assert_eq!((costs.places, costs.is_rounded), (3, false));
        assert_eq!(diagonal, Scaled { units: 1414, places: 3, is_rounded: false });
    }

    #[test]
    fn long_ones_keep_nine_digits_and_a_weight_never_becomes_nothing() {
        let Held { costs, weights, .. } = held(&[2.0 / 3.0, 12.5, 1e-30], 1.0);
        let costs = costs.unwrap();
        assert_eq!(costs.units.values(), [6_666_667, 125_000_000, 0]);
        assert_eq!((costs.places, costs.is_rounded), (7, true));
        assert_eq!(weights.unwrap().units.values()[2], 1);
    }

    #[test]
    fn on_a_large_map_costs_and_diagonals_share_their_digits() {
        let Held { costs, diagonal, .. } = held(&[10.0 / 3.0; 100_000], std::f64::consts::SQRT_2);
        assert_eq!(diagonal, Scaled { units: 1_414_214, places: 6, is_rounded: true });
        assert_eq!(costs.unwrap().units.values()[0], 3_333_333);
    }
}
