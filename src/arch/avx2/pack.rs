//! Packing, unpacking, sampling and comparison in AVX2, for any width up to 13.
//!
//! Eight coefficients fill w bytes, and each half of a register works on one such group. The
//! one look-up by a secret is a shuffle within a register, so no address depends on the data.

#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use core::arch::x86_64::*;

use super::vector::{Vector, mulhi_unsigned};
use crate::arch::unrolled::unrolled;
use crate::params::Width;
use crate::ring::{Poly, SecretPoly};

/// A shuffle index that selects zero. It still does with up to 15 added.
const NOTHING: u8 = 0x80;

/// Coefficient j of a group starts `shift` bits into some byte k, and spans up to three bytes.
struct Unpacking {
    /// Byte k, in the high half of lane j.
    first_byte: [u8; 16],
    /// Bytes k + 1 and k + 2.
    next_bytes: [u8; 16],
    /// 2^(8 − shift): multiplying by it moves both parts into place.
    factor: [u16; 8],
}

impl Unpacking {
    const fn new(width: usize) -> Self {
        let mut table = Self { first_byte: [NOTHING; 16], next_bytes: [0; 16], factor: [0; 8] };
        let mut j = 0;
        while j < 8 {
            let (k, shift) = (((j * width) >> 3) as u8, (j * width) & 7);
            table.first_byte[2 * j + 1] = k;
            (table.next_bytes[2 * j], table.next_bytes[2 * j + 1]) = (k + 1, k + 2);
            table.factor[j] = 1 << (8 - shift);
            j += 1;
        }
        table
    }
}

/// The 16 bytes that hold `group`, and its offset in them. Near the end they start early, so as
/// not to pass it.
#[inline]
#[target_feature(enable = "avx2")]
fn load_group<W: Width>(packed: &W::Packed, group: usize) -> (__m128i, __m128i) {
    let start = group * W::BITS;
    let window = start.min(size_of::<W::Packed>() - 16);
    let mut bytes = [0u8; 16];
    bytes.copy_from_slice(&packed.as_ref()[window..][..16]);
    (bytes.load(), _mm_set1_epi8((start - window) as i8))
}

/// Coefficients `16·ROW` to `16·ROW + 15`.
#[inline]
#[target_feature(enable = "avx2")]
fn unpack_row<W: Width, const ROW: usize>(packed: &W::Packed) -> __m256i {
    let table = const { Unpacking::new(W::BITS) };
    let (low, low_offset) = load_group::<W>(packed, 2 * ROW);
    let (high, high_offset) = load_group::<W>(packed, 2 * ROW + 1);
    let (bytes, offsets) = (_mm256_set_m128i(high, low), _mm256_set_m128i(high_offset, low_offset));

    // An index past the window wraps, but then it fetches only bits that the mask removes.
    let first = _mm256_shuffle_epi8(bytes, _mm256_add_epi8(twice(table.first_byte), offsets));
    let next = _mm256_shuffle_epi8(bytes, _mm256_add_epi8(twice(table.next_bytes), offsets));
    let factor = twice(table.factor);
    let bits = _mm256_or_si256(mulhi_unsigned(first, factor), _mm256_mullo_epi16(next, factor));
    _mm256_and_si256(bits, _mm256_set1_epi16(W::MASK as i16))
}

#[target_feature(enable = "avx2")]
pub(super) fn unpack<W: Width>(packed: &W::Packed, poly: &mut Poly) {
    let rows = poly.0.as_chunks_mut::<16>().0;
    unrolled!(ROW in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
        rows[ROW] = Vector::store(unpack_row::<W, ROW>(packed));
    });
}

/// Shuffle indices that move `count` bytes from `from` to `to`, and clear the others.
const fn move_bytes(from: usize, to: usize, count: usize) -> [u8; 16] {
    let mut indices = [NOTHING; 16];
    let mut i = 0;
    while i < count {
        indices[to + i] = (from + i) as u8;
        i += 1;
    }
    indices
}

#[target_feature(enable = "avx2")]
pub(super) fn pack<W: Width>(poly: &Poly, packed: &mut W::Packed) {
    let width = W::BITS as i64;
    // The second four coefficients of a group start at bit 4w: mid-byte, if w is odd.
    let half_byte = 4 * (width & 1);
    let first_four = const { move_bytes(0, 0, 8) };
    let second_four = const { move_bytes(8, W::BITS >> 1, 8) };

    let rows = poly.0.as_chunks::<16>().0;
    unrolled!(ROW in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
        let ones = _mm256_and_si256(rows[ROW].load(), _mm256_set1_epi16(W::MASK as i16));
        let twos = _mm256_madd_epi16(ones, _mm256_set1_epi32(1 | 1 << (16 + width)));
        // Close the gap in the middle of each 64 bits, then move the result down.
        let fours = _mm256_sllv_epi32(twos, _mm256_set1_epi64x(32 - 2 * width));
        let fours = _mm256_srlv_epi64(fours, _mm256_set1_epi64x(32 - 2 * width));
        let fours = _mm256_sllv_epi64(fours, _mm256_setr_epi64x(0, half_byte, 0, half_byte));
        let eights = _mm256_or_si256(
            _mm256_shuffle_epi8(fours, twice(first_four)),
            _mm256_shuffle_epi8(fours, twice(second_four)),
        );
        store_group::<W>(packed, 2 * ROW, _mm256_castsi256_si128(eights));
        store_group::<W>(packed, 2 * ROW + 1, _mm256_extracti128_si256::<1>(eights));
    });
}

/// Stores a whole register where there is room: the next group overwrites the excess.
#[inline]
#[target_feature(enable = "avx2")]
fn store_group<W: Width>(packed: &mut W::Packed, group: usize, register: __m128i) {
    let bytes = <[u8; 16]>::store(register);
    let out = &mut packed.as_mut()[group * W::BITS..];
    match out.first_chunk_mut() {
        Some(whole) => *whole = bytes,
        None => out[..W::BITS].copy_from_slice(&bytes[..W::BITS]),
    }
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
pub(super) fn sample<Mu: Width>(coins: &Mu::Packed, secret: &mut SecretPoly) {
    const { assert!(Mu::BITS <= 10) };
    let half = Mu::BITS >> 1;
    let (shift, mask) = (_mm_cvtsi32_si128(half as i32), _mm256_set1_epi16((1 << half) - 1));

    let out = secret.0.as_chunks_mut::<32>().0;
    unrolled!(I in [0 1 2 3 4 5 6 7] {
        let a = unpack_row::<Mu, { 2 * I }>(coins);
        let b = unpack_row::<Mu, { 2 * I + 1 }>(coins);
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
pub(super) fn difference<W: Width>(a: &W::Packed, b: &W::Packed) -> u32 {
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
