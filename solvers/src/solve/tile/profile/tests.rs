use fastrand::Rng;

use super::super::testing::{all_tilings, random_models};
use super::*;

/// The ways to finish from a state, by trying every move.
fn finishes(profile: &Profile<'_>, place: u32, state: &[u64]) -> usize {
    if place == profile.place_count() {
        return usize::from(profile.area_owed(state) == 0);
    }
    let (moves, mut next) = (profile.table(place, profile.ways_at(place)), state.to_vec());
    let fitting = (0..moves.ways.len()).filter(|&rank| moves.fits(rank, state));
    let finishes = fitting.filter_map(|rank| {
        let distance = profile.make(state, moves.ways[rank], moves.mask(rank), &mut next)?;
        Some(finishes(profile, place + distance, &next))
    });
    finishes.sum()
}

#[test]
fn the_moves_lead_to_the_tilings_of_brute_force() {
    let (context, mut rng) = (Context::default(), Rng::with_seed(1));
    for model in random_models(41, 200) {
        let problem = ExactCover::new(&model, &context).unwrap();
        let pace = &mut Pace::new(&context);
        let mut profile = Profile::new(&problem, &problem.supplies, None, &context, pace).unwrap();
        if rng.bool() {
            profile = profile.packed(rng.usize(2..4));
        }
        let count = finishes(&profile, 0, &vec![0; profile.words()]);
        assert_eq!(count, all_tilings(&model).len(), "{model:?}");
    }
}
