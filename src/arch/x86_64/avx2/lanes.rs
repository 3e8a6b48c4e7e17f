//! The NTT's vector operations in AVX2.

#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use core::arch::x86_64::*;

use crate::arch::vector::Vector;
use crate::arch::x86_64::cpu::Avx2;
use crate::arch::x86_64::registers::EVENS_FIRST;
use crate::arch::x86_64::registers::ymm::{mulhi_signed, shuffle_bytes};
use crate::mul::ntt16::{Factors, Lanes, Modulus, OnePrime, Row, WideRow};

impl Lanes for Avx2 {
    type Short = i16;
    type Long = i32;
    type Span = OnePrime;

    const BLOCKS_HELD: usize = 1;

    #[inline]
    fn enabled<T, U>(self, a: &mut T, b: &mut U, kernel: impl FnOnce(Self, &mut T, &mut U)) {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T, U>(
            avx2: Avx2,
            a: &mut T,
            b: &mut U,
            kernel: impl FnOnce(Avx2, &mut T, &mut U),
        ) {
            kernel(avx2, a, b);
        }
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { with_avx2(self, a, b, kernel) }
    }

    #[inline(always)]
    fn load_public(self, row: &mut Row, a: &[u16; 16]) {
        *row = Row::store(a.load());
    }

    #[inline(always)]
    fn load_secret(self, row: &mut Row, s: &[i8; 16]) {
        // SAFETY: `self` proves that the CPU has AVX2.
        *row = Row::store(unsafe { _mm256_cvtepi8_epi16(s.load()) });
    }

    #[inline(always)]
    fn multiply(self, row: &mut Row, by: &Factors, modulus: &Modulus) {
        *row = Row::store(multiply(self, row.load(), by, modulus));
    }

    #[inline(always)]
    fn reduce(self, row: &mut Row, modulus: &Modulus) {
        // SAFETY: `self` proves that the CPU has AVX2.
        *row = Row::store(unsafe {
            let quotient = _mm256_mulhrs_epi16(row.load(), modulus.reciprocal.load());
            _mm256_sub_epi16(row.load(), _mm256_mullo_epi16(quotient, modulus.p.load()))
        });
    }

    #[inline(always)]
    fn cooley_tukey(self, u: &mut Row, v: &mut Row, zeta: &Factors, modulus: &Modulus) {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let product = multiply(self, v.load(), zeta, modulus);
            *v = Row::store(_mm256_sub_epi16(u.load(), product));
            *u = Row::store(_mm256_add_epi16(u.load(), product));
        }
    }

    #[inline(always)]
    fn gentleman_sande(self, u: &mut Row, v: &mut Row, zeta: &Factors, modulus: &Modulus) {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let difference = _mm256_sub_epi16(u.load(), v.load());
            *u = Row::store(_mm256_add_epi16(u.load(), v.load()));
            *v = Row::store(multiply(self, difference, zeta, modulus));
        }
    }

    #[inline(always)]
    fn add_pair_products(self, sum: &mut WideRow, a: &Row, b: &Row) {
        // SAFETY: `self` proves that the CPU has AVX2.
        *sum = WideRow::store(unsafe {
            _mm256_add_epi32(sum.load(), _mm256_madd_epi16(a.load(), b.load()))
        });
    }

    #[inline(always)]
    fn narrow(self, row: &mut Row, [even, odd]: [&WideRow; 2], modulus: &Modulus) {
        // SAFETY: `self` proves that the CPU has AVX2.
        *row = Row::store(unsafe {
            let (low, high) = exchange::<1>(even.load(), odd.load());
            montgomery(high, _mm256_mullo_epi16(low, modulus.inverse.load()), modulus)
        });
    }

    #[inline(always)]
    fn combine(self, out: &mut [u16; 16], low: &Row, high: &Row, radix: i16) {
        // SAFETY: `self` proves that the CPU has AVX2.
        *out = Vector::store(unsafe {
            _mm256_add_epi16(low.load(), _mm256_mullo_epi16(high.load(), _mm256_set1_epi16(radix)))
        });
    }

    #[inline(always)]
    fn exchange<const BLOCK: usize>(self, a: &mut Row, b: &mut Row) {
        // SAFETY: `self` proves that the CPU has AVX2.
        let (evens, odds) = unsafe { exchange::<BLOCK>(a.load(), b.load()) };
        (*a, *b) = (Row::store(evens), Row::store(odds));
    }

    #[inline(always)]
    fn separate(self, a: &mut Row, b: &mut Row) {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let order = _mm256_broadcastsi128_si256(EVENS_FIRST.load());
            let (x, y) = (shuffle_bytes(a.load(), order), shuffle_bytes(b.load(), order));
            *a = Row::store(_mm256_unpacklo_epi32(x, y));
            *b = Row::store(_mm256_unpackhi_epi32(x, y));
        }
    }
}

// It takes the proof because `#[target_feature]` would rule out forced inlining.
#[inline(always)]
fn multiply(_: Avx2, a: __m256i, by: &Factors, modulus: &Modulus) -> __m256i {
    // SAFETY: the first argument proves that the CPU has AVX2.
    unsafe {
        let m = _mm256_mullo_epi16(a, by.quotient.load());
        montgomery(mulhi_signed(a, by.value.load()), m, modulus)
    }
}

/// (x − m·p)/2^16, from the `high` half of x. The low halves cancel.
#[inline]
#[target_feature(enable = "avx2")]
fn montgomery(high: __m256i, m: __m256i, modulus: &Modulus) -> __m256i {
    _mm256_sub_epi16(high, mulhi_signed(m, modulus.p.load()))
}

#[inline]
#[target_feature(enable = "avx2")]
fn exchange<const BLOCK: usize>(a: __m256i, b: __m256i) -> (__m256i, __m256i) {
    const { assert!(matches!(BLOCK, 8 | 4 | 2 | 1)) };
    match BLOCK {
        8 => (_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b)),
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
}
