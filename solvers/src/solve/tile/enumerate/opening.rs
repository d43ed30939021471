//! Symmetry breaking by orbital branching: the first few options of a tiling, chosen so that
//! symmetric tilings are mostly met once.
//!
//! A *fork* takes an item and sorts the options that can meet it into orbits, under the symmetries
//! that keep the options laid so far. Its k-th branch lays one option of the k-th orbit and bans
//! all the earlier orbits. A tiling has an option of some first orbit, and a symmetry moves that
//! option onto the one that is laid, so every orbit of tilings is met. While a symmetry is left, a
//! branch forks again.
//!
//! If the symmetries also keep the item, as they mostly keep a single piece, the fork is *clean*:
//! its bans change nothing, and its branch meets a known share of the tilings.

use std::cmp::Ordering;
use std::sync::Arc;

use super::super::symmetry::Action;
use super::matrix::Matrix;
use super::state::{State, is_disjoint, with_bits};
use crate::model::Stop;
use crate::solve::{Context, Reservation};

/// Each opening has its own table and starts with thin batches, so there should be few.
const MOST_FORKS: usize = 32;
const NO_ORBIT: u32 = u32::MAX;

/// The puzzle's symmetries, as they act on options. Number 0 is the identity.
pub(super) struct OptionSymmetries<'a> {
    pub others: &'a [Action],
    pub gap_cells: &'a [u32],
    pub placement_count: u32,
}

impl OptionSymmetries<'_> {
    pub fn order(&self) -> usize {
        self.others.len() + 1
    }

    pub fn image(&self, symmetry: usize, option: u32) -> u32 {
        let Some(action) = symmetry.checked_sub(1).map(|other| &self.others[other]) else {
            return option;
        };
        let Some(gap) = option.checked_sub(self.placement_count) else {
            return action.placements[option as usize];
        };
        let cell = action.cells[self.gap_cells[gap as usize] as usize];
        self.placement_count + self.gap_cells.partition_point(|&other| other < cell) as u32
    }

    /// Whether each of these symmetries maps these ascending options onto themselves.
    pub fn keep(&self, symmetries: impl IntoIterator<Item = usize>, options: &[u32]) -> bool {
        symmetries.into_iter().all(|symmetry| {
            options
                .iter()
                .all(|&option| options.binary_search(&self.image(symmetry, option)).is_ok())
        })
    }

    /// Fills `image` with the image of these options, in ascending order.
    pub fn map(&self, symmetry: usize, options: &[u32], image: &mut Vec<u32>) {
        image.clear();
        image.extend(options.iter().map(|&option| self.image(symmetry, option)));
        image.sort_unstable();
    }

    /// The least image of these ascending options.
    pub fn canonical_form(&self, options: &[u32]) -> Vec<u32> {
        let (mut least, mut image) = (options.to_vec(), Vec::new());
        for symmetry in 1..self.order() {
            self.map(symmetry, options, &mut image);
            if image < least {
                least.clone_from(&image);
            }
        }
        least
    }
}

/// One branch of each of some forks.
#[derive(Clone)]
pub(super) struct Opening<const W: usize> {
    pub state: State<W>,
    pub is_clean: bool,
    /// Its part of the work, if the branches of each fork have equal parts.
    pub share: f64,
    /// The symmetries that keep every option of it.
    pub stabilizer: Vec<usize>,
    /// Each banned option that fits needs one of these bits.
    banning: State<W>,
    branches: Vec<ForkBranch>,
}

#[derive(Clone)]
struct ForkBranch {
    option: u32,
    orbit: u32,
    /// For each option, its orbit in the fork.
    orbits: Arc<[u32]>,
}

impl ForkBranch {
    fn bans(&self, option: u32) -> bool {
        self.orbits[option as usize] < self.orbit
    }
}

impl<const W: usize> Opening<W> {
    pub fn options(&self) -> impl Iterator<Item = u32> {
        self.branches.iter().map(|branch| branch.option)
    }

    pub fn bans(&self, option: u32) -> bool {
        !self.is_clean && self.branches.iter().any(|branch| branch.bans(option))
    }

    /// Whether no banned option fits this later state.
    pub fn is_past_bans(&self, state: &State<W>) -> bool {
        is_disjoint(state, &self.banning)
    }

    /// Whether each tiling that starts so is alone of its orbit in the search, and has no symmetry.
    pub fn breaks_all_symmetry(&self) -> bool {
        self.is_clean && self.stabilizer.len() == 1
    }

    /// The size of a tiling's orbit, if the tiling is its canonical member: of those that the
    /// search meets, the least in the earliest opening. The options are in ascending order.
    pub fn orbit_size(
        &self,
        tiling: &[u32],
        symmetries: &OptionSymmetries<'_>,
        image: &mut Vec<u32>,
    ) -> Option<usize> {
        let mut keeping = 1;
        'images: for symmetry in 1..symmetries.order() {
            image.clear();
            image.extend(tiling.iter().map(|&option| symmetries.image(symmetry, option)));
            for branch in &self.branches {
                if image.iter().any(|&option| branch.bans(option)) {
                    return None;
                } else if !image.contains(&branch.option) {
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
    pub symmetries: &'a OptionSymmetries<'a>,
    pub clean_only: bool,
}

impl<const W: usize> Forks<'_, W> {
    /// Openings that together meet every orbit. The first fork is on this item, if any.
    pub fn openings<'c>(
        &self,
        first_item: Option<usize>,
        context: &'c Context,
    ) -> Result<(Vec<Opening<W>>, Reservation<'c>), Stop> {
        let stabilizer = (0..self.symmetries.order()).collect();
        let state = self.matrix.start;
        let mut pending = vec![Opening {
            state,
            is_clean: true,
            share: 1.0,
            stabilizer,
            banning: [0; W],
            branches: Vec::new(),
        }];
        let (mut openings, mut forks, mut memory) = (Vec::new(), 0, context.reserve(0)?);
        while let Some(opening) = pending.pop() {
            context.check()?;
            let options = match forks {
                0 => first_item.map(|item| self.fits(&opening, item)),
                1..MOST_FORKS if opening.stabilizer.len() > 1 => self.best_fork(&opening),
                _ => None,
            };
            match options.filter(|options| !self.clean_only || self.is_clean(&opening, options)) {
                Some(options) => {
                    forks += 1;
                    let count = openings.len() + pending.len() + options.len();
                    let bytes = 2 * count * size_of::<Opening<W>>();
                    memory.resize(bytes + forks * self.matrix.table.len() * size_of::<u32>())?;
                    pending.extend(self.fork(&opening, &options).into_iter().rev());
                }
                None => openings.push(opening),
            }
        }
        Ok((openings, memory))
    }

    /// The fits of the item with the fewest, where a clean fork may have more than another.
    fn best_fork(&self, opening: &Opening<W>) -> Option<Vec<u32>> {
        let cost = |options: &Vec<u32>| match self.is_clean(opening, options) {
            true => options.len(),
            false => 2 * options.len(),
        };
        let items = self.matrix.open_items(&opening.state);
        items.map(|item| self.fits(opening, item)).min_by_key(cost)
    }

    fn fits(&self, opening: &Opening<W>, item: usize) -> Vec<u32> {
        let fits =
            |&option: &u32| self.matrix.fits(&opening.state, option) && !opening.bans(option);
        self.matrix.meeting(item).filter(fits).collect()
    }

    fn is_clean(&self, opening: &Opening<W>, options: &[u32]) -> bool {
        self.symmetries.keep(opening.stabilizer[1..].iter().copied(), options)
    }

    fn fork(&self, opening: &Opening<W>, options: &[u32]) -> Vec<Opening<W>> {
        let (mut orbits, mut representatives) =
            (vec![NO_ORBIT; self.matrix.table.len()], Vec::new());
        for &option in options {
            if orbits[option as usize] == NO_ORBIT {
                for &symmetry in &opening.stabilizer {
                    orbits[self.symmetries.image(symmetry, option) as usize] =
                        representatives.len() as u32;
                }
                representatives.push(option);
            }
        }
        let orbits: Arc<[u32]> = orbits.into();
        let is_clean = opening.is_clean && self.is_clean(opening, options);
        // The images of the item are among these, and each option of an orbit meets one of them.
        let is_image = |&item: &usize| {
            self.fits(opening, item).iter().all(|&option| orbits[option as usize] != NO_ORBIT)
        };
        let images = self.matrix.open_items(&opening.state).filter(is_image);
        let banning: State<W> = with_bits(images.map(|item| self.matrix.items[item].bit));
        let share = opening.share / representatives.len() as f64;
        let branch = |(option, orbit)| {
            let mut next = Opening { is_clean, share, ..opening.clone() };
            next.state = self.matrix.lay(&opening.state, option);
            next.banning = std::array::from_fn(|word| opening.banning[word] | banning[word]);
            next.stabilizer.retain(|&symmetry| self.symmetries.image(symmetry, option) == option);
            next.branches.push(ForkBranch { option, orbit, orbits: orbits.clone() });
            next
        };
        representatives.into_iter().zip(0..).map(branch).collect()
    }
}
