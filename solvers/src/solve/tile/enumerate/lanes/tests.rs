//! `.ci/platforms` also builds this folder by itself for ARM, so it uses no crate.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::*;

struct Checking;

impl Kernel for Checking {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for lane in 0..LANE_COUNT {
            let mut single = Lanes::default();
            single.0[lane / 64] = 1 << (lane % 64);
            assert!(V::load(&single).any() && !V::splat(0).any());
        }
        let noise = |row, word| BuildHasherDefault::<DefaultHasher>::new().hash_one((row, word));
        let rows: [Lanes; 64] =
            std::array::from_fn(|row| Lanes(std::array::from_fn(|word| noise(row, word))));
        let (a, b, c) = (V::load(&rows[0]), V::load(&rows[1]), V::load(&rows[2]));
        let (low, carry) = a.add(b, c);
        for word in 0..WORDS_IN_LANES {
            let [x, y, z] = [0, 1, 2].map(|row| rows[row].0[word]);
            let results = [a & b, a | b, a ^ b, a.without(b), low, carry];
            let expected = [x & y, x | y, x ^ y, x & !y, x ^ y ^ z, x & y | y & z | z & x];
            assert_eq!(results.map(|result| result.store().0[word]), expected);
        }
        for wanted in [1, 8, 13, 33, 64] {
            let mut turned = rows;
            transpose::<V>(&mut turned, wanted);
            for (bit, turned) in turned.iter().enumerate().take(wanted) {
                let column = |word: usize| {
                    rows.iter().rev().fold(0, |column, row| column << 1 | row.0[word] >> bit & 1)
                };
                assert_eq!(turned.0, std::array::from_fn(column));
            }
        }
    }
}

#[test]
fn every_kind_of_register_acts_as_its_words_do() {
    Instructions::available().for_each(|instructions| instructions.run(Checking));
    Checking.run::<Pair<Pair<Pair<u64>>>>();
}
