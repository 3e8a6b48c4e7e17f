//! Keccak's operations on eight states. The compiler joins the logic into instructions of three inputs.

#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use core::arch::x86_64::*;

use crate::arch::keccak::Words;
use crate::arch::vector::Vector;
use crate::arch::x86_64::cpu::Avx512;

/// As it lies in [`States`](crate::hash::wide::States).
type Word = [u64; 8];

impl Words for Avx512 {
    type Word = Word;

    #[inline(always)]
    fn splat(self, value: u64) -> Word {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        Word::store(unsafe { _mm512_set1_epi64(value.cast_signed()) })
    }

    #[inline(always)]
    fn xor(self, a: Word, b: Word) -> Word {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        Word::store(unsafe { _mm512_xor_si512(a.load(), b.load()) })
    }

    #[inline(always)]
    fn chi(self, a: Word, b: Word, c: Word) -> Word {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        Word::store(unsafe { _mm512_xor_si512(a.load(), _mm512_andnot_si512(b.load(), c.load())) })
    }

    #[inline(always)]
    fn rotate(self, a: Word, bits: u32) -> Word {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        Word::store(unsafe { _mm512_rolv_epi64(a.load(), self.splat(bits.into()).load()) })
    }
}
