//! Greedy covering and packing: rough bounds, in time about linear in the map.
//!
//! It takes the target furthest from a root, serves it from the site nearest that root, and goes on
//! to the next target not yet served. Those of its targets that share no site each need a source
//! of their own. Where the map has no loops, as in a maze, the two bounds meet.

use super::pattern::Pattern;
use crate::geometry::Cell;
use crate::model::Stop;
use crate::model::spread::{NEVER, Role, Tick};
use crate::solve::spread::flood::Flood;
use crate::solve::spread::survey::Survey;
use crate::solve::spread::terrain::Spot;
use crate::solve::{Context, Reservation};

/// A guess gives up once its floods have gone over the map so many times.
const MOST_PASSES: usize = 64;
const NO_DEPTH: u32 = u32::MAX;

pub(super) struct Greedy<'a> {
    /// The targets, furthest from a root first.
    targets: Vec<Spot>,
    /// At each site, its distance from a root; elsewhere [`NO_DEPTH`].
    depths: Vec<u32>,
    flood: Flood<'a>,
    context: &'a Context,
    _memory: Reservation<'a>,
}

/// Sites that are enough, unless it gave up, and a number of them that is needed.
pub(super) struct Guess {
    pub enough: Option<Vec<u32>>,
    pub needed: usize,
}

impl<'a> Greedy<'a> {
    pub fn new(survey: &Survey<'a>, context: &'a Context) -> Result<Self, Stop> {
        let terrain = survey.terrain;
        let _memory = context.reserve(terrain.roles().len() * 10)?;
        let mut flood = Flood::new(terrain, context)?;
        for &root in &survey.sites {
            if flood.missed(root) {
                flood.resume([root], NEVER)?;
            }
        }
        let mut depths = vec![NO_DEPTH; terrain.roles().len()];
        for (depth, (_, ring)) in (0..).zip(flood.rings()) {
            let sites =
                ring.iter().filter(|&&spot| survey.model.rules().may_choose(terrain.role(spot)));
            sites.for_each(|&spot| depths[spot as usize] = depth);
        }
        let targets =
            flood.reached().iter().rev().copied().filter(|&spot| survey.is_target(spot)).collect();
        Ok(Self { targets, depths, flood, context, _memory })
    }

    /// Every target must be within `ticks` of a site or a source.
    pub fn guess(&mut self, survey: &Survey<'_>, ticks: Tick) -> Result<Guess, Stop> {
        self.complete(Vec::new(), survey, ticks)
    }

    /// Tries a regular pattern too, and a packing that starts from its points.
    pub fn improve(
        &mut self,
        mut guess: Guess,
        survey: &Survey<'_>,
        ticks: Tick,
    ) -> Result<Guess, Stop> {
        let (terrain, mut packed) = (survey.terrain, Vec::new());
        if let Some(pattern) = Pattern::new(survey.model, ticks) {
            // A point that falls on a wall, or between two hexagons, moves aside.
            let site_near = |cell: Cell| {
                let nearby = [0, -1, 1].map(|column| cell + Cell::new(0, column, 0)).into_iter();
                let mut nearby = nearby.filter(|&cell| survey.model.map().size().contains(cell));
                nearby.find_map(|cell| survey.site_at(terrain.spot(cell)))
            };
            let mut sites = Vec::from_iter(pattern.covering().into_iter().filter_map(site_near));
            sites.sort_unstable();
            sites.dedup();
            let other = self.complete(sites, survey, ticks)?.enough;
            guess.enough = guess.enough.into_iter().chain(other).min_by_key(Vec::len);
            packed = pattern.packing().into_iter().map(|cell| terrain.spot(cell)).collect();
        }
        packed.retain(|&spot| survey.is_target(spot));
        guess.needed = guess.needed.max(self.pack(packed, survey, ticks)?);
        Ok(guess)
    }

    /// Counts targets that share no site, and that no source reaches: these first if it can, and
    /// then others in reading order.
    fn pack(&mut self, first: Vec<Spot>, survey: &Survey<'_>, ticks: Tick) -> Result<usize, Stop> {
        let Self { depths, flood, context, .. } = self;
        let (mut is_barred, mut count, mut area) = (vec![false; depths.len()], 0, 0);
        flood.run(survey.terrain.spots(Role::is_source), ticks)?;
        flood.mark(&mut is_barred);
        for target in first.into_iter().chain(survey.targets()) {
            if !is_barred[target as usize] && area <= MOST_PASSES * depths.len() {
                context.check()?;
                flood.run_back(target, ticks)?;
                let sites =
                    flood.reached().iter().filter(|&&spot| depths[spot as usize] != NO_DEPTH);
                flood.run(Vec::from_iter(sites.copied()), ticks)?;
                flood.mark(&mut is_barred);
                (count, area) = (count + 1, area + flood.reached().len());
            }
        }
        Ok(count)
    }

    /// Adds sites to some that are chosen already, until they are enough.
    fn complete(
        &mut self,
        mut chosen: Vec<u32>,
        survey: &Survey<'_>,
        ticks: Tick,
    ) -> Result<Guess, Stop> {
        let Self { targets, depths, flood, context, .. } = self;
        let (mut needed, mut area) = (0, 0);
        let (mut is_served, mut is_claimed) =
            (vec![false; depths.len()], vec![false; depths.len()]);
        let sites = chosen.iter().map(|&site| survey.sites[site as usize]);
        flood.run(survey.terrain.spots(Role::is_source).chain(sites), ticks)?;
        flood.mark(&mut is_served);
        for &target in &*targets {
            if is_served[target as usize] {
                continue;
            } else if area > MOST_PASSES * depths.len() {
                return Ok(Guess { enough: None, needed });
            }
            context.check()?;
            flood.run_back(target, ticks)?;
            let is_claimed_site =
                |&spot: &Spot| is_claimed[spot as usize] && depths[spot as usize] != NO_DEPTH;
            if !flood.reached().iter().any(is_claimed_site) {
                needed += 1;
                flood.mark(&mut is_claimed);
            }
            let site = shallowest(flood.reached(), depths).ok_or(Stop::Unverified)?;
            chosen.push(survey.sites.partition_point(|&spot| spot < site) as u32);
            area += flood.reached().len();
            flood.run([site], ticks)?;
            flood.mark(&mut is_served);
            area += flood.reached().len();
        }
        Ok(Guess { enough: Some(chosen), needed })
    }
}

/// The site nearest a root. Of several it takes the middle one, as an outer one serves a sliver.
fn shallowest(spots: &[Spot], depths: &[u32]) -> Option<Spot> {
    let least =
        spots.iter().map(|&spot| depths[spot as usize]).min().filter(|&depth| depth != NO_DEPTH)?;
    let mut ties: Vec<Spot> =
        spots.iter().copied().filter(|&spot| depths[spot as usize] == least).collect();
    let middle = ties.len() / 2;
    Some(*ties.select_nth_unstable(middle).1)
}
