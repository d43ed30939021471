//! The wider registers of x86 processors.
//!
//! The two types are private, and only the `run_with` functions name them. So their methods run
//! only where the instructions exist.

use std::arch::x86_64::*;

use super::register::{Register, register};
use super::{Kernel, Pair};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
}

pub(super) fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f")
}

#[target_feature(enable = "avx2")]
pub(super) fn run_with_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Pair<Avx2>>()
}

#[target_feature(enable = "avx512f")]
pub(super) fn run_with_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

register! {
    struct Avx2(__m256i): _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256;
    fn without(self, other: Self) -> Self {
        Self(_mm256_andnot_si256(other.0, self.0))
    }
    fn shift_words_left(self, bits: u32) -> Self {
        Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }
    fn shift_words_right(self, bits: u32) -> Self {
        Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }
    fn any(self) -> bool {
        _mm256_testz_si256(self.0, self.0) == 0
    }
}

register! {
    struct Avx512(__m512i): _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512;
    fn without(self, other: Self) -> Self {
        Self(_mm512_andnot_si512(other.0, self.0))
    }
    fn shift_words_left(self, bits: u32) -> Self {
        Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }
    fn shift_words_right(self, bits: u32) -> Self {
        Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }
    fn any(self) -> bool {
        _mm512_test_epi64_mask(self.0, self.0) != 0
    }
    fn add(self, second: Self, third: Self) -> (Self, Self) {
        const PARITY: i32 = 0b1001_0110;
        const MAJORITY: i32 = 0b1110_1000;
        let low = _mm512_ternarylogic_epi64::<PARITY>(self.0, second.0, third.0);
        (Self(low), Self(_mm512_ternarylogic_epi64::<MAJORITY>(self.0, second.0, third.0)))
    }
}
