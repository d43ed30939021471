//! The flow network whose cuts are placings of walls.
//!
//! Each cell that the spread can reach has two nodes: its *door* and its *inside*. The spread's
//! side of a cut holds the door of each cell that is not safe, and the inside of each cell that is
//! reached, so a cell whose door and inside are separated is a wall. A door on the spread's side
//! costs the cell's weight, and a wall costs a price that the caller sets. The other arcs, from
//! an inside to its own door and to its neighbours', are endless: they cannot be cut.

use crate::model::Stop;
use crate::model::spread::Role;
use crate::solve::spread::numbering::new_numbers;
use crate::solve::spread::terrain::{Spot, Terrain};
use crate::solve::{Context, Reservation};

/// The heaviest cell has a price of about this, or more.
const FINENESS: i64 = 64;

pub(super) struct Network<'a> {
    pub spots: Vec<Spot>,
    pub roles: Vec<Role>,
    /// Where each cell's links start, and where the last one's end.
    starts: Vec<u32>,
    pub links: Vec<Link>,
    /// What each cell counts for if it is safe.
    pub weights: Vec<u32>,
    /// The price of one unit of weight. Prices are whole numbers, so this sets how fine they are.
    pub unit_price: i64,
    /// That of the heaviest cell, which a search starts from.
    pub first_price: i64,
    /// The most that a placing saves, if all its walls are on the network's cells.
    pub ceiling: i64,
    _memory: Reservation<'a>,
}

/// The arc from the inside of a cell to the door of its neighbour.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub neighbour: u32,
    /// The number of the link that leads back.
    pub back: u32,
}

/// A decision on whether the spread is kept from a cell's door.
#[derive(Clone, Copy)]
pub(super) struct Fixing {
    pub cell: u32,
    pub is_safe: bool,
}

/// The side of the cut that a node must lie on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Either,
    Spread,
    Shelter,
}

impl<'a> Network<'a> {
    /// Cells are numbered in the order of `spots`, which hold every neighbour of each.
    pub fn new(
        terrain: &Terrain<'_>,
        spots: Vec<Spot>,
        ceiling: u64,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let link_count: usize = spots.iter().map(|&spot| terrain.neighbours(spot).count()).sum();
        let _memory = context.reserve(13 * spots.len() + link_count * size_of::<Link>())?;
        let _numbers_memory = context.reserve(terrain.roles().len() * size_of::<u32>())?;
        let numbers = new_numbers(&spots, terrain.roles().len());
        let mut starts = vec![0];
        let mut links: Vec<Link> = Vec::with_capacity(link_count);
        for (cell, &spot) in (0..).zip(&spots) {
            if cell % 4096 == 0 {
                context.check()?;
            }
            for neighbour in terrain.neighbours(spot).map(|spot| numbers[spot as usize]) {
                let mut back = 0;
                if neighbour < cell {
                    back = starts[neighbour as usize];
                    while links[back as usize].neighbour != cell {
                        back += 1;
                    }
                    links[back as usize].back = links.len() as u32;
                }
                links.push(Link { neighbour, back });
            }
            starts.push(links.len() as u32);
        }
        let roles: Vec<Role> = spots.iter().map(|&spot| terrain.role(spot)).collect();
        let weight =
            |(&spot, &role)| if role == Role::Open { terrain.weight(spot) as u32 } else { 0 };
        let weights = spots.iter().zip(&roles).map(weight).collect();
        let (heaviest, ceiling) = (terrain.heaviest() as i64, ceiling as i64);
        let unit_price = (FINENESS / heaviest).max(1);
        let first_price = unit_price * heaviest;
        Ok(Self { spots, roles, starts, links, weights, unit_price, first_price, ceiling, _memory })
    }

    pub fn cells(&self) -> usize {
        self.spots.len()
    }

    /// The side that the sources and these fixings give each node. Some cut must agree with them.
    pub fn sides(&self, fixings: &[Fixing]) -> Vec<Side> {
        let side = |role: &Role| [if role.is_source() { Side::Spread } else { Side::Either }; 2];
        let mut sides: Vec<Side> = self.roles.iter().flat_map(side).collect();
        let mut sheltered = Vec::new();
        for fixing in fixings {
            if fixing.is_safe {
                sheltered.push(fixing.cell as usize);
            } else {
                sides[door(fixing.cell as usize)] = Side::Spread;
            }
        }
        // Whatever has an endless arc into shelter is sheltered too, which keeps all flows finite.
        while let Some(cell) = sheltered.pop() {
            if std::mem::replace(&mut sides[door(cell)], Side::Shelter) != Side::Shelter {
                self.neighbours(cell)
                    .chain([cell])
                    .for_each(|near| sides[inside(near)] = Side::Shelter);
                sheltered
                    .extend(self.neighbours(cell).filter(|&near| self.roles[near] != Role::Open));
            }
        }
        sides
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.links[self.links_of(cell)].iter().map(|link| link.neighbour as usize)
    }

    /// The numbers of a cell's links.
    pub fn links_of(&self, cell: usize) -> std::ops::Range<usize> {
        self.starts[cell] as usize..self.starts[cell + 1] as usize
    }
}

pub(super) const fn door(cell: usize) -> usize {
    2 * cell
}

pub(super) const fn inside(cell: usize) -> usize {
    2 * cell + 1
}
