//! Iterated local search without a table: alternating location and allocation, from many starts.
//!
//! Each chosen site in turn is taken away, and tried at a few places among its nearest sites. Their
//! number shrinks whenever it stays put, as in a pattern search, until every neighbour has been
//! tried. Then one site jumps, a short way or to a badly served target, and it all begins again.

use super::arrivals::Arrivals;
use super::loss::{Loss, LossBounds};
use crate::geometry::Cell;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::random::Rng;
use crate::solve::spread::survey::Survey;
use crate::solve::spread::terrain::Spot;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

/// So few of the nearest sites are all tried.
const LEAST_RANGE: usize = 6;
/// Of more, it tries so many.
const TRIES: usize = 4;
/// Each random pick is the best of so many.
const DRAWS: usize = 6;
/// A site that moves makes so many of the others look again.
const NEIGHBOURS: usize = 5;
/// A jump is judged once every range is this share of the widest.
const JUDGED_SHARE: f64 = 1.0 / 8.0;
/// A search in the widest range is taken to gain no more than this share of what one site's targets
/// lose, and one in a smaller range less in proportion to its width.
const MOST_GAIN: f64 = 1.0 / 10.0;

pub(super) struct Relocation<'a> {
    arrivals: Arrivals<'a>,
    chosen: Vec<Spot>,
    /// For each, among how many of its nearest sites it looks next, or 0 if it has settled.
    ranges: Vec<usize>,
    widest: usize,
    /// The last step of each, which it tries again first.
    headings: Vec<Cell>,
    /// The place in `chosen` whose turn is next.
    next: usize,
    /// The best choice that it has settled on, and its loss.
    best: (Vec<Spot>, Loss),
    failures: usize,
    targets: Vec<Spot>,
    random: Rng,
    _memory: Reservation<'a>,
}

impl<'a> Relocation<'a> {
    pub fn new(
        survey: &mut Survey<'a>,
        bounds: &LossBounds<'_>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let (first, widest) = (bounds.best(), (survey.sites.len() / bounds.count).max(LEAST_RANGE));
        let chosen = Vec::from_iter(first.iter().map(|&site| survey.sites[site as usize]));
        Ok(Self {
            _memory: context
                .reserve((bounds.targets.cells as usize + widest) * size_of::<Spot>())?,
            arrivals: Arrivals::new(survey, bounds.objective, &first, context)?,
            ranges: vec![LEAST_RANGE.max(widest / 4); chosen.len()],
            headings: vec![Cell::ORIGIN; chosen.len()],
            widest,
            next: 0,
            best: (chosen.clone(), Loss::MAX),
            chosen,
            failures: 0,
            targets: survey.targets().collect(),
            random: Rng::with_seed(0),
        })
    }

    pub fn advance(
        &mut self,
        survey: &mut Survey<'_>,
        bounds: &LossBounds<'_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Stop> {
        let count = self.chosen.len();
        let most_failures = pace.context.thresholds.spread.jumps_for_a_site * count;
        while !pace.is_spent() {
            pace.step(count)?;
            let (loss, best) = (self.arrivals.loss() as f64, self.best.1 as f64);
            let share = self.ranges.iter().copied().max().unwrap_or(0) as f64 / self.widest as f64;
            let is_hopeless = share <= JUDGED_SHARE
                && loss - best > best / count as f64 * MOST_GAIN * share.sqrt();
            let mut places = (self.next..count).chain(0..self.next);
            match places.find(|&place| self.ranges[place] > 0).filter(|_| !is_hopeless) {
                Some(place) => self.relocate(place, survey, pace)?,
                None if self.failures >= most_failures => return Ok(Turn::Retired),
                None => self.jump(survey, pace)?,
            }
            if self.arrivals.loss() < bounds.loss() {
                let sites = self.chosen.iter().filter_map(|&spot| survey.site_at(spot));
                bounds.offer(self.arrivals.loss(), &Vec::from_iter(sites));
            }
            if bounds.is_settled() {
                return Ok(Turn::Settled);
            }
        }
        Ok(Turn::Paused)
    }

    fn relocate(
        &mut self,
        place: usize,
        survey: &mut Survey<'_>,
        pace: &mut Pace<'_>,
    ) -> Result<(), Stop> {
        let (old, range) = (self.chosen[place], self.ranges[place]);
        let (loss, start) = (self.arrivals.loss(), survey.terrain.cell(old));
        let ahead = start + self.headings[place];
        let is_site =
            survey.model.map().get(ahead).is_some_and(|it| survey.model.rules().may_choose(it));
        let mut tries = Vec::from_iter(is_site.then(|| survey.terrain.spot(ahead)));
        tries.extend(self.nearby(old, range, survey)?);
        if range > self.widest / 8 {
            tries.extend(self.needy_site(survey)?);
        }
        tries.retain(|&spot| !self.arrivals.is_start(spot));
        self.arrivals.remove(old, pace)?;
        let mut best = old;
        for spot in tries {
            if self.arrivals.add_if_below(spot, loss, pace)? < loss {
                best = spot;
                break;
            }
        }
        (self.chosen[place], self.next) = (best, place + 1);
        self.headings[place] = survey.terrain.cell(best) - start;
        if best == old {
            self.arrivals.add(old, pace)?;
            self.ranges[place] = if range > LEAST_RANGE { LEAST_RANGE.max(range / 5) } else { 0 };
        } else {
            self.wake_around(old, LEAST_RANGE.max(range / 8), survey);
            self.wake_around(best, LEAST_RANGE.max(range / 8), survey);
        }
        Ok(())
    }

    /// Goes back to the best choice, and moves one of its sites.
    fn jump(&mut self, survey: &mut Survey<'_>, pace: &mut Pace<'_>) -> Result<(), Stop> {
        self.failures += 1;
        if self.arrivals.loss() < self.best.1 {
            (self.best, self.failures) = ((self.chosen.clone(), self.arrivals.loss()), 0);
        }
        let (mut wanted, place) = (self.best.0.clone(), self.random.usize(..self.chosen.len()));
        let old = wanted[place];
        let (range, new) = if self.failures % 3 != 1 {
            let range = LEAST_RANGE.max(self.widest >> self.random.u32(5..=16));
            (range, self.random.choice(&survey.nearest_sites(old, 2 * range)?).copied())
        } else {
            (LEAST_RANGE.max(self.widest / 2), self.needy_site(survey)?)
        };
        wanted[place] = new.filter(|it| !wanted.contains(it)).unwrap_or(old);
        let moved = Vec::from_iter((0..wanted.len()).filter(|&it| wanted[it] != self.chosen[it]));
        moved.iter().try_for_each(|&place| self.arrivals.remove(self.chosen[place], pace))?;
        moved.iter().try_for_each(|&place| self.arrivals.add(wanted[place], pace))?;
        self.chosen = wanted;
        self.ranges.fill(0);
        self.wake_around(old, range, survey);
        self.wake_around(self.chosen[place], range, survey);
        // The others go first, so that it does not just go back.
        self.next = place + 1;
        Ok(())
    }

    fn wake_around(&mut self, spot: Spot, range: usize, survey: &Survey<'_>) {
        let distance = |other| squared_distance(spot, other, survey);
        let mut places = Vec::from_iter(self.chosen.iter().map(|&it| distance(it)).zip(0..));
        let last = NEIGHBOURS.min(places.len() - 1);
        places.select_nth_unstable(last);
        places[..=last]
            .iter()
            .for_each(|&(_, it): &(u64, usize)| self.ranges[it] = self.ranges[it].max(range));
    }

    /// The sites to try among so many nearest: all of a few, or else some that lie far apart.
    fn nearby(
        &mut self,
        spot: Spot,
        range: usize,
        survey: &mut Survey<'_>,
    ) -> Result<Vec<Spot>, Stop> {
        let mut sites = survey.nearest_sites(spot, range + 1)?;
        if range <= LEAST_RANGE {
            sites
                .extend(survey.terrain.neighbours(spot).filter(|&it| survey.site_at(it).is_some()));
            sites.sort_unstable();
            sites.dedup();
            return Ok(sites);
        }
        let mut picks = vec![spot];
        for _ in 0..TRIES {
            let room = |&site: &Spot| {
                picks.iter().map(|&other| squared_distance(site, other, survey)).min()
            };
            let draws = (0..DRAWS).map(|_| sites[self.random.usize(..sites.len())]);
            picks.extend(draws.max_by_key(room).filter(|site| !picks.contains(site)));
        }
        Ok(picks)
    }

    /// The site nearest to a random target, which is likely to be one that loses much.
    fn needy_site(&mut self, survey: &mut Survey<'_>) -> Result<Option<Spot>, Stop> {
        let draws =
            (0..=self.random.usize(..DRAWS)).filter_map(|_| self.random.choice(&self.targets));
        let Some(&target) = draws.max_by_key(|&&target| self.arrivals.loss_at(target)) else {
            return Ok(None);
        };
        Ok(survey.nearest_sites(target, 1)?.pop())
    }
}

/// As the crow flies.
fn squared_distance(one: Spot, other: Spot, survey: &Survey<'_>) -> u64 {
    let step = survey.terrain.cell(one) - survey.terrain.cell(other);
    step.to_array().iter().map(|along| u64::from(along.unsigned_abs()).pow(2)).sum()
}
