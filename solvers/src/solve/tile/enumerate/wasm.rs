//! Vectors for WebAssembly. A module has its vector instructions or not from when it is built.

use std::arch::wasm32::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{Lanes, Vector};

#[derive(Clone, Copy)]
pub(super) struct Simd128([v128; 4]);

/// An instruction on each quarter, written out so that it needs no unrolling in a small build.
macro_rules! each {
    ($instruction:ident($($vector:ident),* $(; $scalar:ident)?)) => {
        Simd128([
            $instruction($($vector.0[0]),* $(, $scalar)?),
            $instruction($($vector.0[1]),* $(, $scalar)?),
            $instruction($($vector.0[2]),* $(, $scalar)?),
            $instruction($($vector.0[3]),* $(, $scalar)?),
        ])
    };
}

impl Vector for Simd128 {
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        // SAFETY: any 64 bytes are valid in both types.
        unsafe { transmute::<Lanes, Self>(*lanes) }
    }

    #[inline(always)]
    fn store(self) -> Lanes {
        // SAFETY: as above.
        unsafe { transmute::<Self, Lanes>(self) }
    }

    #[inline(always)]
    fn shift_words_left(self, bits: u32) -> Self {
        each!(u64x2_shl(self; bits))
    }

    #[inline(always)]
    fn shift_words_right(self, bits: u32) -> Self {
        each!(u64x2_shr(self; bits))
    }

    #[inline(always)]
    fn nonzero_words(self) -> u8 {
        let zero = u64x2_splat(0);
        let Self([first, second, third, fourth]) = each!(u64x2_eq(self; zero));
        let low = u32x4_shuffle::<0, 2, 4, 6>(first, second);
        let high = u32x4_shuffle::<0, 2, 4, 6>(third, fourth);
        !(u32x4_bitmask(low) | u32x4_bitmask(high) << 4)
    }

    #[inline(always)]
    fn any(self) -> bool {
        let Self([first, second, third, fourth]) = self;
        v128_any_true(v128_or(v128_or(first, second), v128_or(third, fourth)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each!(v128_andnot(self, other))
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $instruction:ident) => {
        impl $operator for Simd128 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each!($instruction(self, other))
            }
        }
    };
}

operator!(BitAnd, bitand, v128_and);
operator!(BitOr, bitor, v128_or);
operator!(BitXor, bitxor, v128_xor);
