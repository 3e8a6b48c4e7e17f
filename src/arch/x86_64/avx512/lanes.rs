//! The NTT's vector operations in AVX-512, with a row of each prime in one register.
//!
//! Each half of a register gets the very lanes that AVX2 computes, so the two share prepared keys.

#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use core::arch::x86_64::*;

use crate::arch::vector::Vector;
use crate::arch::x86_64::cpu::Avx512;
use crate::arch::x86_64::registers::EVENS_FIRST;
use crate::arch::x86_64::registers::zmm::{merge_bytes, mulhi_signed, shuffle_bytes};
use crate::mul::ntt16::{self, Lanes, Row, TwoPrimes, WideRow};

type Rows = [Row; 2];
type WideRows = [WideRow; 2];
type Factors = ntt16::Factors<Rows>;
type Modulus = ntt16::Modulus<Rows>;

impl Lanes for Avx512 {
    type Short = i16;
    type Long = i32;
    type Span = TwoPrimes;

    const BLOCKS_HELD: usize = 2;

    #[inline]
    fn enabled<T, U>(self, a: &mut T, b: &mut U, kernel: impl FnOnce(Self, &mut T, &mut U)) {
        #[target_feature(enable = "avx512bw")]
        fn with_avx512<T, U>(
            avx512: Avx512,
            a: &mut T,
            b: &mut U,
            kernel: impl FnOnce(Avx512, &mut T, &mut U),
        ) {
            kernel(avx512, a, b);
        }
        // SAFETY: `self` proves that the CPU has AVX-512BW.
        unsafe { with_avx512(self, a, b, kernel) }
    }

    #[inline(always)]
    fn load_public(self, rows: &mut Rows, a: &[u16; 16]) {
        // SAFETY: `self` proves that the CPU has AVX-512BW.
        *rows = Rows::store(unsafe { _mm512_broadcast_i64x4(a.load()) });
    }

    #[inline(always)]
    fn load_secret(self, rows: &mut Rows, s: &[i8; 16]) {
        // SAFETY: `self` proves that the CPU has AVX-512BW.
        *rows = Rows::store(unsafe { _mm512_cvtepi8_epi16(_mm256_broadcastsi128_si256(s.load())) });
    }

    #[inline(always)]
    fn multiply(self, rows: &mut Rows, by: &Factors, modulus: &Modulus) {
        *rows = Rows::store(multiply(self, rows.load(), by, modulus));
    }

    #[inline(always)]
    fn reduce(self, rows: &mut Rows, modulus: &Modulus) {
        // SAFETY: `self` proves that the CPU has AVX-512BW.
        *rows = Rows::store(unsafe {
            let quotient = _mm512_mulhrs_epi16(rows.load(), modulus.reciprocal.load());
            _mm512_sub_epi16(rows.load(), _mm512_mullo_epi16(quotient, modulus.p.load()))
        });
    }

    #[inline(always)]
    fn cooley_tukey(self, u: &mut Rows, v: &mut Rows, zeta: &Factors, modulus: &Modulus) {
        // SAFETY: `self` proves that the CPU has AVX-512BW.
        unsafe {
            let product = multiply(self, v.load(), zeta, modulus);
            *v = Rows::store(_mm512_sub_epi16(u.load(), product));
            *u = Rows::store(_mm512_add_epi16(u.load(), product));
        }
    }

    #[inline(always)]
    fn gentleman_sande(self, u: &mut Rows, v: &mut Rows, zeta: &Factors, modulus: &Modulus) {
        // SAFETY: `self` proves that the CPU has AVX-512BW.
        unsafe {
            let difference = _mm512_sub_epi16(u.load(), v.load());
            *u = Rows::store(_mm512_add_epi16(u.load(), v.load()));
            *v = Rows::store(multiply(self, difference, zeta, modulus));
        }
    }

    #[inline(always)]
    fn add_pair_products(self, sum: &mut WideRows, a: &Rows, b: &Rows) {
        // SAFETY: `self` proves that the CPU has AVX-512BW.
        *sum = WideRows::store(unsafe {
            _mm512_add_epi32(sum.load(), _mm512_madd_epi16(a.load(), b.load()))
        });
    }

    #[inline(always)]
    fn narrow(self, rows: &mut Rows, [even, odd]: [&WideRows; 2], modulus: &Modulus) {
        // SAFETY: `self` proves that the CPU has AVX-512BW.
        *rows = Rows::store(unsafe {
            let (low, high) = exchange::<1>(even.load(), odd.load());
            montgomery(high, _mm512_mullo_epi16(low, modulus.inverse.load()), modulus)
        });
    }

    #[inline(always)]
    fn combine(self, out: &mut [[u16; 16]; 2], low: &Rows, high: &Rows, radix: i16) {
        // SAFETY: `self` proves that the CPU has AVX-512BW.
        *out = Vector::store(unsafe {
            _mm512_add_epi16(low.load(), _mm512_mullo_epi16(high.load(), _mm512_set1_epi16(radix)))
        });
    }

    #[inline(always)]
    fn exchange<const BLOCK: usize>(self, a: &mut Rows, b: &mut Rows) {
        // SAFETY: `self` proves that the CPU has AVX-512BW.
        let (evens, odds) = unsafe { exchange::<BLOCK>(a.load(), b.load()) };
        (*a, *b) = (Rows::store(evens), Rows::store(odds));
    }

    #[inline(always)]
    fn by_prime(self, a: &mut Rows, b: &mut Rows) {
        self.exchange::<16>(a, b);
    }

    #[inline(always)]
    fn separate(self, a: &mut Rows, b: &mut Rows) {
        // SAFETY: `self` proves that the CPU has AVX-512BW.
        unsafe {
            let order = const { [EVENS_FIRST; 4] }.load();
            let (x, y) = (shuffle_bytes(a.load(), order), shuffle_bytes(b.load(), order));
            *a = Rows::store(_mm512_unpacklo_epi32(x, y));
            *b = Rows::store(_mm512_unpackhi_epi32(x, y));
        }
    }
}

// It takes the proof because `#[target_feature]` would rule out forced inlining.
#[inline(always)]
fn multiply(_: Avx512, a: __m512i, by: &Factors, modulus: &Modulus) -> __m512i {
    // SAFETY: the first argument proves that the CPU has AVX-512BW.
    unsafe {
        let m = _mm512_mullo_epi16(a, by.quotient.load());
        montgomery(mulhi_signed(a, by.value.load()), m, modulus)
    }
}

/// (x − m·p)/2^16, from the `high` half of x. The low halves cancel.
#[inline]
#[target_feature(enable = "avx512bw")]
fn montgomery(high: __m512i, m: __m512i, modulus: &Modulus) -> __m512i {
    _mm512_sub_epi16(high, mulhi_signed(m, modulus.p.load()))
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn exchange<const BLOCK: usize>(a: __m512i, b: __m512i) -> (__m512i, __m512i) {
    const { assert!(matches!(BLOCK, 16 | 8 | 4 | 2 | 1)) };
    match BLOCK {
        16 => (_mm512_shuffle_i64x2::<0x44>(a, b), _mm512_shuffle_i64x2::<0xEE>(a, b)),
        8 => (
            _mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13), b),
            _mm512_permutex2var_epi64(a, _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15), b),
        ),
        4 => (_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b)),
        2 => (
            _mm512_mask_shuffle_epi32::<_MM_PERM_CDAB>(a, 0xAAAA, b),
            _mm512_mask_shuffle_epi32::<_MM_PERM_CDAB>(b, 0x5555, a),
        ),
        _ => {
            let swap = const { [NEIGHBOURS; 4] }.load();
            (
                merge_bytes(a, 0xCCCC_CCCC_CCCC_CCCC, b, swap),
                merge_bytes(b, 0x3333_3333_3333_3333, a, swap),
            )
        }
    }
}

/// Lanes 1, 0, 3, 2, 5, 4, 7, 6.
const NEIGHBOURS: [u8; 16] = [2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13];
