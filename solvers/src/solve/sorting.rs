//! Stable sorts for code that is not hot, which all share one compiled copy of the standard sort.
//!
//! The standard sort is compiled afresh for each type and each closure, at several kilobytes a time.

use std::cmp::Ordering;

pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources =
        sorted_indices(items.len(), &|one, other| compare(&items[one], &items[other]));
    // Each cycle of the permutation is followed once, and left as fixed points.
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            items.swap(place, sources[place]);
            place = std::mem::replace(&mut sources[place], place);
        }
        sources[place] = place;
    }
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |one, other| key(one).cmp(&key(other)));
}

/// Collects into a `BTreeSet` or a `BTreeMap`, whose own `from_iter` brings a copy of the sort.
pub fn inserted<C: Default + Extend<T>, T>(items: impl IntoIterator<Item = T>) -> C {
    let mut collection = C::default();
    collection.extend(items);
    collection
}

fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&one, &other| compare(one, other));
    indices
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(0);
        for length in 0..100 {
            let mut items = Vec::from_iter((0..length).map(|place| (rng.u8(..10), place)));
            let mut expected = items.clone();
            expected.sort_unstable();
            super::sort_by_key(&mut items, |&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
