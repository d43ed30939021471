//! First choices by k-means: Lloyd's algorithm on a sample of the targets, as the crow flies.
//!
//! It knows nothing of walls and costs, but takes no flood. So many layouts can be had for one flood
//! each, which tells the good from the bad.

use super::loss::LossBounds;
use crate::geometry::Cell;
use crate::model::Stop;
use crate::model::spread::Role;
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::random::Rng;
use crate::solve::spread::survey::Survey;
use crate::solve::spread::terrain::Spot;

const SAMPLES_FOR_A_SITE: usize = 256;
const MOST_SOURCES: usize = 64;
const ITERATIONS: usize = 24;
/// All the layouts take no more steps than so many floods of the map.
const MOST_FLOODS: u64 = 48;
const STEPS_FOR_A_SPOT: usize = 2;

type Point = [f32; 3];

/// Offers as many as so many steps allow.
pub(super) fn offer(
    survey: &mut Survey<'_>,
    bounds: &LossBounds<'_>,
    steps: u64,
    context: &Context,
) -> Result<(), Stop> {
    let (count, flood) = (bounds.count, STEPS_FOR_A_SPOT * survey.terrain.roles().len());
    let each = flood as u64 + (SAMPLES_FOR_A_SITE * ITERATIONS / 4) as u64 * (count as u64).pow(2);
    let tries = steps.min(MOST_FLOODS * flood as u64) / each;
    if tries == 0 || bounds.targets.cells == 0 {
        return Ok(());
    }
    let (random, pace) = (&mut Rng::with_seed(0), &mut Pace::new(context));
    let layouts = Layouts::new(survey, bounds, random);
    for _ in 0..if count == 1 { 1 } else { tries } {
        let mut sites = layouts.draw(survey, random, pace)?;
        survey.pad(&mut sites, count);
        survey.spread(&sites, bounds.objective.horizon())?;
        bounds.offer(bounds.loss_of_flood(survey), &sites);
        pace.step(flood)?;
    }
    Ok(())
}

struct Layouts {
    /// Targets, each as often as its weight deserves.
    samples: Vec<(Point, Spot)>,
    /// Some of the fixed sources, which are centres that stay put.
    sources: Vec<Point>,
    /// How much taller than wide a place of the lattice is.
    height: f32,
    count: usize,
}

impl Layouts {
    /// There is a target.
    fn new(survey: &Survey<'_>, bounds: &LossBounds<'_>, random: &mut Rng) -> Self {
        let (terrain, count) = (survey.terrain, bounds.count);
        let height =
            if survey.model.footprint().lattice().is_square() { 1.0 } else { 3_f32.sqrt() };
        let point = |spot| {
            let Cell { row, column, layer } = terrain.cell(spot);
            [row as f32 * height, column as f32, layer as f32]
        };
        // One from each stretch of the same weight.
        let stretch = bounds.targets.weight as f64 / (SAMPLES_FOR_A_SITE * count) as f64;
        let (mut samples, mut sum, mut next) = (Vec::new(), 0.0, 0.0);
        for spot in survey.targets() {
            sum += terrain.weight(spot) as f64;
            while next < sum {
                samples.push((point(spot), spot));
                next = (samples.len() as f64 + random.f64()) * stretch;
            }
        }
        let sources = Vec::from_iter(terrain.spots(Role::is_source));
        let sources = sources.iter().step_by(sources.len() / MOST_SOURCES + 1);
        Self { samples, sources: sources.map(|&spot| point(spot)).collect(), height, count }
    }

    /// Different sites, or fewer than are chosen if it finds no more.
    fn draw(
        &self,
        survey: &mut Survey<'_>,
        random: &mut Rng,
        pace: &mut Pace<'_>,
    ) -> Result<Vec<u32>, Stop> {
        let first = (0..self.count).map(|_| self.samples[random.usize(..self.samples.len())].0);
        let mut centres = Vec::from_iter(first.chain(self.sources.iter().copied()));
        // Whether moves are more like a rook's, a king's or a crow's is left to the floods too.
        let norm = random.u8(..3);
        let distance = |one: Point, other: Point| {
            let [a, b, c] = [0, 1, 2].map(|axis| (one[axis] - other[axis]).abs());
            // The bits of floats from 0 up are in their order.
            [a + b + c, a.max(b).max(c), a * a + b * b + c * c][usize::from(norm)].to_bits()
        };
        for _ in 0..ITERATIONS {
            let mut sums = vec![([0.0_f32; 3], 0.0); centres.len()];
            for &(point, _) in &self.samples {
                let nearest = (0..centres.len()).min_by_key(|&it| distance(point, centres[it]));
                let (sum, number) = &mut sums[nearest.unwrap_or(0)];
                (*sum, *number) = ([0, 1, 2].map(|axis| sum[axis] + point[axis]), *number + 1.0);
            }
            for (centre, (sum, number)) in centres[..self.count].iter_mut().zip(sums) {
                *centre = if number > 0.0 { sum.map(|it| it / number) } else { *centre };
            }
            pace.step(self.samples.len() * centres.len() / 4)?;
        }
        let (terrain, mut sites) = (survey.terrain, Vec::new());
        for &centre in &centres[..self.count] {
            let [row, column, layer] = centre;
            let cell =
                Cell::from_array([row / self.height, column, layer].map(|it| it.round() as i32));
            let is_free = survey.model.map().get(cell).is_some_and(|role| role != Role::Wall);
            let spot =
                is_free.then(|| terrain.spot(cell)).filter(|&spot| terrain.is_in_region(spot));
            let nearest =
                || self.samples.iter().min_by_key(|it| distance(centre, it.0)).map(|it| it.1);
            let near = survey.nearest_sites(spot.or_else(nearest).ok_or(Stop::Unverified)?, 4)?;
            let mut near = near.into_iter().filter_map(|spot| survey.site_at(spot));
            sites.extend(near.find(|site| !sites.contains(site)));
        }
        Ok(sites)
    }
}
