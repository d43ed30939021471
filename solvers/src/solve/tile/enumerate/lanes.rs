//! One bit for each of 512 states, and the processor's widest way to work on them all at once.

use std::ops::{BitAnd, BitOr, BitXor};
use std::sync::LazyLock;

pub(super) const LANE_COUNT: usize = 512;
pub(super) const WORDS_IN_LANES: usize = LANE_COUNT / 64;

/// A bit for each state of a batch, in memory.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub [u64; WORDS_IN_LANES]);

/// [`Lanes`] in registers. Code that is generic over it must be `#[inline(always)]`, so that it is
/// compiled with the instructions that [`Instructions::run`] enables.
pub(super) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn load(lanes: &Lanes) -> Self;
    fn store(self) -> Lanes;
    fn shift_words_left(self, bits: u32) -> Self;
    fn shift_words_right(self, bits: u32) -> Self;
    /// A bit for each word that is not 0.
    fn nonzero_words(self) -> u8;

    /// Whether any bit is set. Some instruction sets have a quicker way to tell.
    #[inline(always)]
    fn any(self) -> bool {
        self.nonzero_words() != 0
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::load(&Lanes([word; WORDS_IN_LANES]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & (other ^ Self::splat(!0))
    }

    /// Adds three bits in each lane, and gives the sum's low bit and its carry.
    #[inline(always)]
    fn add(self, second: Self, third: Self) -> (Self, Self) {
        let odd = self ^ second;
        (odd ^ third, (self & second) | (odd & third))
    }
}

/// Work that can be done with any kind of vector.
pub(super) trait Kernel {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// An instruction set that this processor has. All of them give the same results.
#[derive(Clone, Copy)]
pub(super) struct Instructions(Set);

#[derive(Clone, Copy, Debug)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Instructions {
    /// Unless `PUZZLESPEC_KERNEL` names another that the processor has, so that it can be measured.
    pub fn fastest() -> Self {
        static CHOICE: LazyLock<Instructions> = LazyLock::new(|| {
            let name = std::env::var("PUZZLESPEC_KERNEL").unwrap_or_default();
            let is_named = |set: &Instructions| format!("{:?}", set.0).eq_ignore_ascii_case(&name);
            let named = Instructions::available().find(is_named);
            named.or(Instructions::available().last()).unwrap_or(Instructions(Set::Portable))
        });
        *CHOICE
    }

    /// From the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, super::x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, super::x86::has_avx512()),
            #[cfg(target_feature = "simd128")]
            (Set::Simd128, true),
        ];
        sets.into_iter().filter_map(|(set, is_present)| is_present.then_some(Self(set)))
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Set::Portable => kernel.run::<Lanes>(),
            // SAFETY: `available` makes this value only if the processor has the instructions.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { super::x86::run_with_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { super::x86::run_with_avx512(kernel) },
            #[cfg(target_feature = "simd128")]
            Set::Simd128 => kernel.run::<super::wasm::Simd128>(),
        }
    }
}

/// Turns each of the eight 64 x 64 squares of bits about its diagonal: bit `b` of a word of
/// `square[i]` becomes bit `i` of that word of `square[b]`.
#[inline(always)]
pub(super) fn transpose<V: Vector>(square: &mut [Lanes; 64]) {
    swap_quarters::<V, 32>(square);
    swap_quarters::<V, 16>(square);
    swap_quarters::<V, 8>(square);
    swap_quarters::<V, 4>(square);
    swap_quarters::<V, 2>(square);
    swap_quarters::<V, 1>(square);
}

/// In each block of twice this side, swaps the two quarters that are off the diagonal.
#[inline(always)]
fn swap_quarters<V: Vector, const SIDE: usize>(square: &mut [Lanes; 64]) {
    let low_halves = V::splat(u64::MAX / ((1 << SIDE) + 1));
    for pair in 0..32 {
        let index = pair / SIDE * 2 * SIDE + pair % SIDE;
        let (upper, lower) = (V::load(&square[index]), V::load(&square[index + SIDE]));
        let difference = (upper.shift_words_right(SIDE as u32) ^ lower) & low_halves;
        square[index] = (upper ^ difference.shift_words_left(SIDE as u32)).store();
        square[index + SIDE] = (lower ^ difference).store();
    }
}

impl Vector for Lanes {
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        *lanes
    }

    #[inline(always)]
    fn store(self) -> Lanes {
        self
    }

    #[inline(always)]
    fn shift_words_left(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits))
    }

    #[inline(always)]
    fn shift_words_right(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits))
    }

    #[inline(always)]
    fn nonzero_words(self) -> u8 {
        self.0.iter().rev().fold(0, |bits, &word| bits << 1 | u8::from(word != 0))
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident) => {
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand);
word_by_word!(BitOr, bitor);
word_by_word!(BitXor, bitxor);
