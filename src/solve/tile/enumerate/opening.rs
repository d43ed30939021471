//! The first few rows of a tiling, chosen so that symmetric tilings are mostly met once.
//!
//! A *fork* takes a demand and sorts the rows that can meet it into orbits, under the symmetries
//! that keep the rows laid so far. Its k-th branch lays one row of the k-th orbit and bans all the
//! earlier orbits. A tiling has a row of some first orbit, and a symmetry moves that row onto the
//! one that is laid, so every orbit of tilings is met. While a symmetry is left, a branch forks again.
//!
//! If the symmetries also keep the demand, as they mostly keep a single piece, the fork is *clean*:
//! its bans change nothing, and its branch meets a known share of the tilings.

use std::cmp::Ordering;
use std::sync::Arc;

use super::super::symmetry::Action;
use super::matrix::{Matrix, State, is_disjoint, with_bits};
use crate::model::Stop;
use crate::solve::{Context, Reservation};

/// Each opening has its own table and starts with thin batches, so there should be few.
const MOST_FORKS: usize = 32;
const NO_ORBIT: u32 = u32::MAX;

/// The puzzle's symmetries, as they act on rows. Number 0 is the identity.
pub(super) struct Symmetries<'a> {
    pub others: &'a [Action],
    pub gap_cells: &'a [u32],
    pub placement_count: u32,
}

impl Symmetries<'_> {
    pub fn order(&self) -> usize {
        self.others.len() + 1
    }

    pub fn image(&self, symmetry: usize, row: u32) -> u32 {
        let Some(action) = symmetry.checked_sub(1).map(|other| &self.others[other]) else {
            return row;
        };
        let Some(gap) = row.checked_sub(self.placement_count) else {
            return action.placements[row as usize];
        };
        let cell = action.cells[self.gap_cells[gap as usize] as usize];
        self.placement_count + self.gap_cells.partition_point(|&other| other < cell) as u32
    }

    /// Whether each of these symmetries maps these ascending rows onto themselves.
    pub fn keep(&self, symmetries: impl IntoIterator<Item = usize>, rows: &[u32]) -> bool {
        symmetries.into_iter().all(|symmetry| {
            rows.iter().all(|&row| rows.binary_search(&self.image(symmetry, row)).is_ok())
        })
    }

    /// Fills `image` with the image of these rows, in ascending order.
    pub fn map(&self, symmetry: usize, rows: &[u32], image: &mut Vec<u32>) {
        image.clear();
        image.extend(rows.iter().map(|&row| self.image(symmetry, row)));
        image.sort_unstable();
    }
}

/// One branch of each of some forks.
#[derive(Clone)]
pub(super) struct Opening<const W: usize> {
    pub state: State<W>,
    pub is_clean: bool,
    /// The symmetries that keep every row of it.
    pub stabilizer: Vec<usize>,
    /// Each banned row that fits needs one of these bits.
    banning: State<W>,
    branches: Vec<Branch>,
}

#[derive(Clone)]
struct Branch {
    row: u32,
    orbit: u32,
    /// For each row, its orbit in the fork.
    orbits: Arc<[u32]>,
}

impl Branch {
    fn bans(&self, row: u32) -> bool {
        self.orbits[row as usize] < self.orbit
    }
}

impl<const W: usize> Opening<W> {
    pub fn rows(&self) -> impl Iterator<Item = u32> {
        self.branches.iter().map(|branch| branch.row)
    }

    pub fn bans(&self, row: u32) -> bool {
        !self.is_clean && self.branches.iter().any(|branch| branch.bans(row))
    }

    /// Whether no banned row fits this later state.
    pub fn is_past_bans(&self, state: &State<W>) -> bool {
        is_disjoint(state, &self.banning)
    }

    /// Whether each tiling that starts so is alone of its orbit in the search, and has no symmetry.
    pub fn breaks_all_symmetry(&self) -> bool {
        self.is_clean && self.stabilizer.len() == 1
    }

    /// The size of a tiling's orbit, if the tiling is its canonical member: of those that the
    /// search meets, the least in the earliest opening. The rows are in ascending order.
    pub fn orbit_size(
        &self,
        tiling: &[u32],
        symmetries: &Symmetries<'_>,
        image: &mut Vec<u32>,
    ) -> Option<usize> {
        let mut keeping = 1;
        'images: for symmetry in 1..symmetries.order() {
            image.clear();
            image.extend(tiling.iter().map(|&row| symmetries.image(symmetry, row)));
            for branch in &self.branches {
                if image.iter().any(|&row| branch.bans(row)) {
                    return None;
                } else if !image.contains(&branch.row) {
                    continue 'images;
                }
            }
            image.sort_unstable();
            match image[..].cmp(tiling) {
                Ordering::Less => return None,
                Ordering::Equal => keeping += 1,
                Ordering::Greater => {}
            }
        }
        Some(symmetries.order() / keeping)
    }
}

/// Makes the openings.
pub(super) struct Forks<'a, const W: usize> {
    pub matrix: &'a Matrix<'a, W>,
    pub symmetries: &'a Symmetries<'a>,
    pub clean_only: bool,
}

impl<const W: usize> Forks<'_, W> {
    /// Openings that together meet every orbit. The first fork is on this demand, if any.
    pub fn openings<'c>(
        &self,
        first_demand: Option<usize>,
        context: &'c Context,
    ) -> Result<(Vec<Opening<W>>, Reservation<'c>), Stop> {
        let stabilizer = (0..self.symmetries.order()).collect();
        let state = self.matrix.start;
        let mut pending = vec![Opening {
            state,
            is_clean: true,
            stabilizer,
            banning: [0; W],
            branches: Vec::new(),
        }];
        let (mut openings, mut forks, mut memory) = (Vec::new(), 0, context.reserve(0)?);
        while let Some(opening) = pending.pop() {
            context.check()?;
            let rows = match forks {
                0 => first_demand.map(|demand| self.fits(&opening, demand)),
                1..MOST_FORKS if opening.stabilizer.len() > 1 => self.best_fork(&opening),
                _ => None,
            };
            match rows.filter(|rows| !self.clean_only || self.is_clean(&opening, rows)) {
                Some(rows) => {
                    forks += 1;
                    let count = openings.len() + pending.len() + rows.len();
                    let bytes = 2 * count * size_of::<Opening<W>>();
                    memory.resize(bytes + forks * self.matrix.table.len() * size_of::<u32>())?;
                    pending.extend(self.fork(&opening, &rows).into_iter().rev());
                }
                None => openings.push(opening),
            }
        }
        Ok((openings, memory))
    }

    /// The fits of the demand with the fewest, where a clean fork may have more than another.
    fn best_fork(&self, opening: &Opening<W>) -> Option<Vec<u32>> {
        let cost = |rows: &Vec<u32>| match self.is_clean(opening, rows) {
            true => rows.len(),
            false => 2 * rows.len(),
        };
        let demands = self.matrix.open_demands(&opening.state);
        demands.map(|demand| self.fits(opening, demand)).min_by_key(cost)
    }

    fn fits(&self, opening: &Opening<W>, demand: usize) -> Vec<u32> {
        let fits = |&row: &u32| self.matrix.fits(&opening.state, row) && !opening.bans(row);
        self.matrix.table.list(demand).filter(fits).collect()
    }

    fn is_clean(&self, opening: &Opening<W>, rows: &[u32]) -> bool {
        self.symmetries.keep(opening.stabilizer[1..].iter().copied(), rows)
    }

    fn fork(&self, opening: &Opening<W>, rows: &[u32]) -> Vec<Opening<W>> {
        let (mut orbits, mut leaders) = (vec![NO_ORBIT; self.matrix.table.len()], Vec::new());
        for &row in rows {
            if orbits[row as usize] == NO_ORBIT {
                for &symmetry in &opening.stabilizer {
                    orbits[self.symmetries.image(symmetry, row) as usize] = leaders.len() as u32;
                }
                leaders.push(row);
            }
        }
        let orbits: Arc<[u32]> = orbits.into();
        let is_clean = opening.is_clean && self.is_clean(opening, rows);
        // The images of the demand are among these, and each row of an orbit meets one of them.
        let is_image = |&demand: &usize| {
            self.fits(opening, demand).iter().all(|&row| orbits[row as usize] != NO_ORBIT)
        };
        let images = self.matrix.open_demands(&opening.state).filter(is_image);
        let banning: State<W> = with_bits(images.map(|demand| self.matrix.demands[demand].bit));
        let branch = |(row, orbit)| {
            let mut next = Opening { is_clean, ..opening.clone() };
            next.state = self.matrix.lay(&opening.state, row);
            next.banning = std::array::from_fn(|word| opening.banning[word] | banning[word]);
            next.stabilizer.retain(|&symmetry| self.symmetries.image(symmetry, row) == row);
            next.branches.push(Branch { row, orbit, orbits: orbits.clone() });
            next
        };
        leaders.into_iter().zip(0..).map(branch).collect()
    }
}
