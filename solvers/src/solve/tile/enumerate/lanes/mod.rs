//! One bit for each of 512 states, and the processor's widest way to work on them all at once.
//!
//! An instruction set gives only a [`Register`]. [`Pair`]s of registers make up the 512 bits, so
//! one body of code serves them all.

mod portable;
mod register;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::mem::transmute_copy;
use std::sync::LazyLock;

use self::register::Pair;
pub(super) use self::register::Register;

pub(super) const LANE_COUNT: usize = 512;
pub(super) const WORDS_IN_LANES: usize = LANE_COUNT / 64;

/// A bit for each state of a batch, in memory.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub [u64; WORDS_IN_LANES]);

/// [`Lanes`] in registers. Code that is generic over it must be `#[inline(always)]`, so that it is
/// compiled with the instructions that [`Instructions::run`] enables.
pub(super) trait Vector: Register {
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        const { assert!(size_of::<Self>() == size_of::<Lanes>()) };
        // SAFETY: the sizes are equal, and any bytes are valid in a register.
        unsafe { transmute_copy(lanes) }
    }

    #[inline(always)]
    fn store(self) -> Lanes {
        const { assert!(size_of::<Self>() == size_of::<Lanes>()) };
        // SAFETY: the sizes are equal, and a register has no padding.
        unsafe { transmute_copy(&self) }
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::load(&Lanes([word; WORDS_IN_LANES]))
    }
}

impl<R: Register> Vector for R {}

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
            (Set::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, x86::has_avx512()),
        ];
        sets.into_iter().filter_map(|(set, is_present)| is_present.then_some(Self(set)))
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Set::Portable => kernel.run::<Pair<Pair<portable::Simd128>>>(),
            // SAFETY: `available` makes this value only if the processor has the instructions.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { x86::run_with_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { x86::run_with_avx512(kernel) },
        }
    }
}

/// Turns each of the eight 64 x 64 squares of bits about its diagonal: bit `b` of a word of
/// `square[i]` becomes bit `i` of that word of `square[b]`. Only the first rows come out right, as
/// many as are `wanted`.
#[inline(always)]
pub(super) fn transpose<V: Vector>(square: &mut [Lanes; 64], wanted: usize) {
    swap_quarters::<V, 32>(square, wanted);
    swap_quarters::<V, 16>(square, wanted);
    swap_quarters::<V, 8>(square, wanted);
    swap_quarters::<V, 4>(square, wanted);
    swap_quarters::<V, 2>(square, wanted);
    swap_quarters::<V, 1>(square, wanted);
}

/// In each block of twice this side, swaps the two quarters that are off the diagonal.
#[inline(always)]
fn swap_quarters<V: Vector, const SIDE: usize>(square: &mut [Lanes; 64], wanted: usize) {
    let low_halves = V::splat(u64::MAX / ((1 << SIDE) + 1));
    for pair in 0..(wanted.div_ceil(2 * SIDE) * SIDE).min(32) {
        let index = pair / SIDE * 2 * SIDE + pair % SIDE;
        let (upper, lower) = (V::load(&square[index]), V::load(&square[index + SIDE]));
        let difference = (upper.shift_words_right(SIDE as u32) ^ lower) & low_halves;
        square[index] = (upper ^ difference.shift_words_left(SIDE as u32)).store();
        square[index + SIDE] = (lower ^ difference).store();
    }
}
