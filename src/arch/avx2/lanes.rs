//! The NTT's vector operations in AVX2.

#[expect(clippy::wildcard_imports, reason = "intrinsics")]
use core::arch::x86_64::*;

use super::cpu::Avx2;
use super::vector::Vector;
use crate::mul::ntt16::{Factors, Lanes, Modulus, Row, WideRow};

impl Lanes for Avx2 {
    type Short = i16;
    type Long = i32;

    #[inline]
    fn enabled(self, kernel: impl FnOnce(Self)) {
        #[target_feature(enable = "avx2")]
        fn with_avx2(avx2: Avx2, kernel: impl FnOnce(Avx2)) {
            kernel(avx2);
        }
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { with_avx2(self, kernel) }
    }

    #[inline(always)]
    fn load_public(self, a: &[u16; 16]) -> Row {
        // SAFETY: `self` proves that the CPU has AVX2.
        Row::store(unsafe { _mm256_srai_epi16::<3>(_mm256_slli_epi16::<3>(a.load())) })
    }

    #[inline(always)]
    fn load_secret(self, s: &[i8; 16]) -> Row {
        // SAFETY: `self` proves that the CPU has AVX2.
        Row::store(unsafe { _mm256_cvtepi8_epi16(s.load()) })
    }

    #[inline(always)]
    fn add(self, a: Row, b: Row) -> Row {
        // SAFETY: `self` proves that the CPU has AVX2.
        Row::store(unsafe { _mm256_add_epi16(a.load(), b.load()) })
    }

    #[inline(always)]
    fn sub(self, a: Row, b: Row) -> Row {
        // SAFETY: `self` proves that the CPU has AVX2.
        Row::store(unsafe { _mm256_sub_epi16(a.load(), b.load()) })
    }

    #[inline(always)]
    fn multiply(self, a: Row, by: &Factors, modulus: Modulus) -> Row {
        // SAFETY: `self` proves that the CPU has AVX2.
        Row::store(unsafe {
            let high = _mm256_mulhi_epi16(a.load(), by.value.load());
            let m = _mm256_mullo_epi16(a.load(), by.quotient.load());
            _mm256_sub_epi16(high, _mm256_mulhi_epi16(m, _mm256_set1_epi16(modulus.p)))
        })
    }

    #[inline(always)]
    fn add_pair_products(self, sum: WideRow, a: Row, b: Row) -> WideRow {
        // SAFETY: `self` proves that the CPU has AVX2.
        WideRow::store(unsafe {
            _mm256_add_epi32(sum.load(), _mm256_madd_epi16(a.load(), b.load()))
        })
    }

    #[inline(always)]
    fn narrow(self, even: WideRow, odd: WideRow, modulus: Modulus) -> Row {
        let [low, high] = self.exchange::<1>([Row::store(even.load()), Row::store(odd.load())]);
        // SAFETY: `self` proves that the CPU has AVX2.
        Row::store(unsafe {
            let m = _mm256_mullo_epi16(low.load(), _mm256_set1_epi16(modulus.inverse));
            _mm256_sub_epi16(high.load(), _mm256_mulhi_epi16(m, _mm256_set1_epi16(modulus.p)))
        })
    }

    #[inline(always)]
    fn combine(self, low: Row, high: Row, radix: i16) -> [u16; 16] {
        // SAFETY: `self` proves that the CPU has AVX2.
        Vector::store(unsafe {
            _mm256_add_epi16(low.load(), _mm256_mullo_epi16(high.load(), _mm256_set1_epi16(radix)))
        })
    }

    #[inline(always)]
    fn exchange<const BLOCK: usize>(self, [a, b]: [Row; 2]) -> [Row; 2] {
        const { assert!(matches!(BLOCK, 8 | 4 | 2 | 1)) };
        let (a, b) = (a.load(), b.load());
        // SAFETY: `self` proves that the CPU has AVX2.
        let (evens, odds) = unsafe {
            match BLOCK {
                8 => (
                    _mm256_permute2x128_si256::<0x20>(a, b),
                    _mm256_permute2x128_si256::<0x31>(a, b),
                ),
                4 => (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)),
                2 => (
                    _mm256_blend_epi32::<0xAA>(a, _mm256_slli_epi64::<32>(b)),
                    _mm256_blend_epi32::<0xAA>(_mm256_srli_epi64::<32>(a), b),
                ),
                _ => (
                    _mm256_blend_epi16::<0xAA>(a, _mm256_slli_epi32::<16>(b)),
                    _mm256_blend_epi16::<0xAA>(_mm256_srli_epi32::<16>(a), b),
                ),
            }
        };
        [Row::store(evens), Row::store(odds)]
    }
}
