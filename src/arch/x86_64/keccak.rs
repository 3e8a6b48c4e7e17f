//! Keccak on x86-64: one state in general-purpose registers, or two in 128-bit vectors.

#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use core::arch::x86_64::*;

use super::X86Engine;
use super::cpu::Avx2;
use crate::arch::keccak::{Scalar, Words, compiled, permute};
use crate::arch::vector::Vector;
use crate::hash::paired::{Keccak, State};

impl Keccak for X86Engine {
    #[inline]
    fn has_two_lanes(self) -> bool {
        self.avx2().is_some()
    }

    #[inline]
    fn permute(self, state: &mut State, other: Option<&mut State>) {
        let Some(avx2) = self.avx2() else {
            debug_assert!(other.is_none());
            return compiled(state);
        };
        match (self.avx512(), other) {
            // SAFETY: `avx2` proves that the CPU has BMI1 and BMI2.
            (None, None) => unsafe { one_with_bmi(state) },
            // SAFETY: `avx2` proves that the CPU has AVX2.
            (None, Some(other)) => unsafe { two_with_avx2(avx2, state, other) },
            // SAFETY: `self.avx512()` proves that the CPU has AVX-512F and AVX-512VL.
            (Some(_), None) => unsafe { one_with_avx512(avx2, state) },
            // SAFETY: as above.
            (Some(_), Some(other)) => unsafe { two_with_avx512(avx2, state, other) },
        }
    }
}

#[target_feature(enable = "bmi1,bmi2")]
fn one_with_bmi(state: &mut State) {
    permute(Scalar, state);
}

#[target_feature(enable = "avx2")]
fn two_with_avx2(avx2: Avx2, a: &mut State, b: &mut State) {
    side_by_side(avx2, a, b);
}

// The same source again: here the compiler has rotations, three-input logic and 32 registers.

#[target_feature(enable = "avx512f,avx512vl")]
fn one_with_avx512(avx2: Avx2, state: &mut State) {
    side_by_side(avx2, state, &mut [0; 25]);
}

#[target_feature(enable = "avx512f,avx512vl")]
fn two_with_avx512(avx2: Avx2, a: &mut State, b: &mut State) {
    side_by_side(avx2, a, b);
}

#[inline(always)]
fn side_by_side(words: Avx2, a: &mut State, b: &mut State) {
    let mut both = [words.splat(0); 25];
    for (i, word) in both.iter_mut().enumerate() {
        *word = [a[i], b[i]].load();
    }
    permute(words, &mut both);
    for (i, &word) in both.iter().enumerate() {
        [a[i], b[i]] = Vector::store(word);
    }
}

// One operation has only two chains of hashes. So 256-bit vectors would gain it nothing, and would
// cost twice as much on CPUs that split them in two.
impl Words for Avx2 {
    type Word = __m128i;

    #[inline(always)]
    fn splat(self, value: u64) -> __m128i {
        // The first form is a loop until it is unrolled. That gives level 3 its best allocation of
        // registers, but a build for size would pass every shift count through the stack.
        if cfg!(saber_opt_level_3) { [value; 2] } else { [value, value] }.load()
    }

    #[inline(always)]
    fn xor(self, a: __m128i, b: __m128i) -> __m128i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm_xor_si128(a, b) }
    }

    #[inline(always)]
    fn chi(self, a: __m128i, b: __m128i, c: __m128i) -> __m128i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm_xor_si128(a, _mm_andnot_si128(b, c)) }
    }

    #[inline(always)]
    fn rotate(self, a: __m128i, bits: u32) -> __m128i {
        let (left, right) = (self.splat(bits.into()), self.splat((64 - bits).into()));
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm_or_si128(_mm_sll_epi64(a, left), _mm_srl_epi64(a, right)) }
    }
}
