//! The register of 128 bits that every processor of the build's target has: SSE2, NEON,
//! WebAssembly's, or else two words.

pub(super) use self::native::Simd128;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod native {
    use std::arch::x86_64::*;

    use super::super::register::{Register, register};

    register! {
        pub(in super::super) struct Simd128(__m128i): _mm_and_si128, _mm_or_si128, _mm_xor_si128;
        fn without(self, other: Self) -> Self {
            Self(_mm_andnot_si128(other.0, self.0))
        }
        fn shift_words_left(self, bits: u32) -> Self {
            Self(_mm_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn shift_words_right(self, bits: u32) -> Self {
            Self(_mm_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn any(self) -> bool {
            _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) != 0xffff
        }
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod native {
    use std::arch::aarch64::*;

    use super::super::register::{Register, register};

    register! {
        pub(in super::super) struct Simd128(uint64x2_t): vandq_u64, vorrq_u64, veorq_u64;
        fn without(self, other: Self) -> Self {
            Self(vbicq_u64(self.0, other.0))
        }
        fn shift_words_left(self, bits: u32) -> Self {
            Self(vshlq_u64(self.0, vdupq_n_s64(bits.into())))
        }
        fn shift_words_right(self, bits: u32) -> Self {
            Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))))
        }
        fn any(self) -> bool {
            vget_lane_u64::<0>(vreinterpret_u64_u32(vqmovn_u64(self.0))) != 0
        }
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod native {
    use std::arch::wasm32::*;

    use super::super::register::{Register, register};

    register! {
        pub(in super::super) struct Simd128(v128): v128_and, v128_or, v128_xor;
        fn without(self, other: Self) -> Self {
            Self(v128_andnot(self.0, other.0))
        }
        fn shift_words_left(self, bits: u32) -> Self {
            Self(u64x2_shl(self.0, bits))
        }
        fn shift_words_right(self, bits: u32) -> Self {
            Self(u64x2_shr(self.0, bits))
        }
        fn any(self) -> bool {
            v128_any_true(self.0)
        }
    }
}

#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
)))]
mod native {
    pub(in super::super) type Simd128 = super::super::Pair<u64>;
}
