//! Packing, unpacking, sampling and comparison in AVX2, for any width up to 13.
//!
//! Each half of a register works on one group of eight coefficients. The one look-up by a secret
//! is a shuffle within a register, so no address depends on the data.

#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use core::arch::x86_64::*;

use crate::arch::shuffles::{Packing, Unpacking, store_group};
use crate::arch::vector::Vector;
use crate::arch::x86_64::registers::ymm::mulhi_unsigned;
use crate::params::Width;
use crate::ring::{Poly, SecretPoly};
use crate::unrolled::unrolled;

/// Coefficients `16·ROW` to `16·ROW + 15`.
#[inline]
#[target_feature(enable = "avx2")]
fn unpack_row<W: Width, const CENTRED: bool, const ROW: usize>(packed: &W::Packed) -> __m256i {
    let [low, high] = &const { [Unpacking::of::<W>(2 * ROW), Unpacking::of::<W>(2 * ROW + 1)] };
    let bytes = halves(low.bytes::<W>(packed), high.bytes::<W>(packed));
    // There is no shift of 16-bit lanes by different amounts.
    let factor = twice(const { powers_of_two(Unpacking::of::<W>(0).spare) });

    let top = _mm256_shuffle_epi8(bytes, halves(low.top_bytes, high.top_bytes));
    let mut bits = _mm256_mullo_epi16(top, factor);
    if let (Some(low), Some(high)) = (low.third_byte, high.third_byte) {
        let third = _mm256_shuffle_epi8(bytes, halves(low, high));
        bits = _mm256_or_si256(bits, mulhi_unsigned(third, factor));
    }
    let down = _mm_cvtsi32_si128(16 - W::BITS as i32);
    if CENTRED && W::BITS == 13 {
        _mm256_sra_epi16(bits, down)
    } else {
        _mm256_srl_epi16(bits, down)
    }
}

const fn powers_of_two(mut exponents: [u16; 8]) -> [u16; 8] {
    let mut j = 0;
    while j < 8 {
        exponents[j] = 1 << exponents[j];
        j += 1;
    }
    exponents
}

#[target_feature(enable = "avx2")]
pub(crate) fn unpack<W: Width, const CENTRED: bool>(packed: &W::Packed, poly: &mut Poly) {
    let rows = poly.0.as_chunks_mut::<16>().0;
    unrolled!(ROW in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
        rows[ROW] = Vector::store(unpack_row::<W, CENTRED, ROW>(packed));
    });
}

/// The bytes of two groups, at the start of each half.
#[inline]
#[target_feature(enable = "avx2")]
fn pack_row<W: Width>(row: __m256i) -> __m256i {
    let (width, Packing { half_byte, first, second }) =
        (W::BITS as i64, const { Packing::of::<W>() });
    let ones = _mm256_and_si256(row, _mm256_set1_epi16(W::MASK as i16));
    let twos = _mm256_madd_epi16(ones, _mm256_set1_epi32(1 | 1 << (16 + width)));
    // Close the gap in the middle of each 64 bits, then move the result down.
    let fours = _mm256_sllv_epi32(twos, _mm256_set1_epi64x(32 - 2 * width));
    let fours = _mm256_srlv_epi64(fours, _mm256_set1_epi64x(32 - 2 * width));
    let fours = _mm256_sllv_epi64(fours, _mm256_setr_epi64x(0, half_byte, 0, half_byte));
    let eights = _mm256_shuffle_epi8(fours, twice(first));
    match second {
        None => eights,
        Some(second) => _mm256_or_si256(eights, _mm256_shuffle_epi8(fours, twice(second))),
    }
}

#[target_feature(enable = "avx2")]
pub(crate) fn pack<W: Width>(poly: &Poly, packed: &mut W::Packed) {
    let rows = poly.0.as_chunks::<16>().0;
    unrolled!(ROW in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
        let eights = pack_row::<W>(rows[ROW].load());
        store_group::<W>(packed, 2 * ROW, Vector::store(_mm256_castsi256_si128(eights)));
        store_group::<W>(packed, 2 * ROW + 1, Vector::store(_mm256_extracti128_si256::<1>(eights)));
    });
}

/// The number of ones in each value of a nibble.
const ONES: [u8; 16] = {
    let mut ones = [0; 16];
    let mut nibble = 0;
    while nibble < 16 {
        ones[nibble] = nibble.count_ones() as u8;
        nibble += 1;
    }
    ones
};

#[target_feature(enable = "avx2")]
pub(crate) fn sample<Mu: Width>(coins: &Mu::Packed, secret: &mut SecretPoly) {
    const { assert!(Mu::BITS <= 10) };
    let half = Mu::BITS >> 1;
    let (shift, mask) = (_mm_cvtsi32_si128(half as i32), _mm256_set1_epi16((1 << half) - 1));

    let out = secret.0.as_chunks_mut::<32>().0;
    unrolled!(I in [0 1 2 3 4 5 6 7] {
        let a = unpack_row::<Mu, false, { 2 * I }>(coins);
        let b = unpack_row::<Mu, false, { 2 * I + 1 }>(coins);
        let low = _mm256_packus_epi16(_mm256_and_si256(a, mask), _mm256_and_si256(b, mask));
        let high = _mm256_packus_epi16(_mm256_srl_epi16(a, shift), _mm256_srl_epi16(b, shift));
        let samples = _mm256_sub_epi8(count_ones(low), count_ones(high));
        // Narrowing to bytes interleaved the halves of `a` and `b`.
        out[I] = Vector::store(_mm256_permute4x64_epi64::<0b11_01_10_00>(samples));
    });
}

/// The number of ones in each byte, which is below 32.
#[inline]
#[target_feature(enable = "avx2")]
fn count_ones(bytes: __m256i) -> __m256i {
    let fifth_bit = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), _mm256_set1_epi8(1));
    // The shuffle reads only the low nibble.
    _mm256_add_epi8(_mm256_shuffle_epi8(twice(ONES), bytes), fifth_bit)
}

#[target_feature(enable = "avx2")]
pub(crate) fn difference<W: Width>(a: &W::Packed, b: &W::Packed) -> u32 {
    let mut differences = _mm256_setzero_si256();
    for (a, b) in a.as_ref().as_chunks::<32>().0.iter().zip(b.as_ref().as_chunks::<32>().0) {
        differences = _mm256_or_si256(differences, _mm256_xor_si256(a.load(), b.load()));
    }
    !_mm256_movemask_epi8(_mm256_cmpeq_epi8(differences, _mm256_setzero_si256())) as u32
}

/// `half` in both halves of a register.
#[inline]
#[target_feature(enable = "avx2")]
fn twice(half: impl Vector<__m128i>) -> __m256i {
    _mm256_broadcastsi128_si256(half.load())
}

#[inline]
#[target_feature(enable = "avx2")]
fn halves(low: [u8; 16], high: [u8; 16]) -> __m256i {
    _mm256_set_m128i(high.load(), low.load())
}
