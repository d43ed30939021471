//! Vectors for x86 processors.
//!
//! The two types are private, and only the `run_with` functions name them. So their methods run
//! only where the instructions exist, which is all that the intrinsics ask.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{Kernel, Lanes, Vector};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512dq")
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(super) fn run_with_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

#[target_feature(enable = "avx512f,avx512dq,bmi1,popcnt")]
pub(super) fn run_with_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// Methods whose bodies are intrinsics, or casts between two types of 64 plain bytes.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: see the top of this file. Any 64 bytes are valid in all three types.
            unsafe { $body }
        }
    )*};
}

impl Vector for Avx2 {
    intrinsics! {
        fn load(lanes: &Lanes) -> Self {
            transmute::<Lanes, Self>(*lanes)
        }
        fn store(self) -> Lanes {
            transmute::<Self, Lanes>(self)
        }
        fn shift_words_left(self, bits: u32) -> Self {
            let bits = _mm_cvtsi32_si128(bits as i32);
            Self([_mm256_sll_epi64(self.0[0], bits), _mm256_sll_epi64(self.0[1], bits)])
        }
        fn shift_words_right(self, bits: u32) -> Self {
            let bits = _mm_cvtsi32_si128(bits as i32);
            Self([_mm256_srl_epi64(self.0[0], bits), _mm256_srl_epi64(self.0[1], bits)])
        }
        fn nonzero_words(self) -> u8 {
            let low = _mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0[0], _mm256_setzero_si256()));
            let high = _mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0[1], _mm256_setzero_si256()));
            !(_mm256_movemask_pd(low) | _mm256_movemask_pd(high) << 4) as u8
        }
        fn any(self) -> bool {
            let either = _mm256_or_si256(self.0[0], self.0[1]);
            _mm256_testz_si256(either, either) == 0
        }
    }
}

impl Vector for Avx512 {
    intrinsics! {
        fn load(lanes: &Lanes) -> Self {
            transmute::<Lanes, Self>(*lanes)
        }
        fn store(self) -> Lanes {
            transmute::<Self, Lanes>(self)
        }
        fn shift_words_left(self, bits: u32) -> Self {
            Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn shift_words_right(self, bits: u32) -> Self {
            Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn nonzero_words(self) -> u8 {
            _mm512_test_epi64_mask(self.0, self.0)
        }
        fn add(self, second: Self, third: Self) -> (Self, Self) {
            const PARITY: i32 = 0b1001_0110;
            const MAJORITY: i32 = 0b1110_1000;
            let low = _mm512_ternarylogic_epi64::<PARITY>(self.0, second.0, third.0);
            (Self(low), Self(_mm512_ternarylogic_epi64::<MAJORITY>(self.0, second.0, third.0)))
        }
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $avx2:ident, $avx512:ident) => {
        impl $operator for Avx2 {
            type Output = Self;
            intrinsics! {
                fn $method(self, other: Self) -> Self {
                    Self([$avx2(self.0[0], other.0[0]), $avx2(self.0[1], other.0[1])])
                }
            }
        }

        impl $operator for Avx512 {
            type Output = Self;
            intrinsics! {
                fn $method(self, other: Self) -> Self {
                    Self($avx512(self.0, other.0))
                }
            }
        }
    };
}

operator!(BitAnd, bitand, _mm256_and_si256, _mm512_and_si512);
operator!(BitOr, bitor, _mm256_or_si256, _mm512_or_si512);
operator!(BitXor, bitxor, _mm256_xor_si256, _mm512_xor_si512);
