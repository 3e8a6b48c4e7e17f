//! Packing, unpacking and sampling in AVX-512, for any width up to 13.
//!
//! A register works on a row of 32 coefficients. The one look-up by a secret is a permutation within
//! a register, so no address depends on the data.

#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use core::arch::x86_64::*;

use crate::arch::shuffles::{Packing, store_group};
use crate::arch::vector::Vector;
// Its few loads would gain nothing from wider ones.
pub(crate) use crate::arch::x86_64::avx2::pack::difference;
use crate::arch::x86_64::registers::zmm::mulhi_unsigned;
use crate::params::Width;
use crate::ring::{Poly, SecretPoly};
use crate::unrolled::unrolled;

/// Where the 64 bytes that hold a row start. Near the end that is early, so as not to pass it.
const fn window<W: Width>(row: usize) -> usize {
    let (start, last) = (4 * row * W::BITS, (32 * W::BITS).saturating_sub(64));
    if start < last { start } else { last }
}

/// How to bring each coefficient of a row to the top of its lane. It is the same for most rows.
struct Unpacking {
    /// The 16-bit word of the window in which the coefficient ends, and the one before that.
    top: [u16; 32],
    below: [u16; 32],
    /// 2 to the number of the top word's bits that lie above the coefficient.
    factor: [u16; 32],
    /// Whether any coefficient reaches the word below.
    spans_two: bool,
}

impl Unpacking {
    const fn of<W: Width>(row: usize) -> Self {
        let first_bit = 32 * row * W::BITS - 8 * window::<W>(row);
        let [mut top, mut below, mut factor] = [[0; 32]; 3];
        let (mut spans_two, mut j) = (false, 0);
        while j < 32 {
            let top_bit = first_bit + (j + 1) * W::BITS - 1;
            top[j] = (top_bit >> 4) as u16;
            // The first word has none below it, and needs none.
            below[j] = top[j].saturating_sub(1);
            factor[j] = 1 << (15 - (top_bit & 15));
            spans_two |= (top_bit & 15) + 1 < W::BITS;
            j += 1;
        }
        Self { top, below, factor, spans_two }
    }
}

/// Coefficients `32·ROW` to `32·ROW + 31`, each at the top of its lane, above bits that mean nothing.
#[inline]
#[target_feature(enable = "avx512bw")]
fn top_aligned<W: Width, const ROW: usize>(packed: &W::Packed) -> __m512i {
    let Unpacking { top, below, factor, spans_two } = &const { Unpacking::of::<W>(ROW) };
    let bytes = &packed.as_ref()[const { window::<W>(ROW) }..];
    let words = match (bytes.first_chunk::<64>(), bytes.first_chunk::<32>()) {
        (Some(window), _) => window.load(),
        (None, Some(message)) => _mm512_zextsi256_si512(message.load()),
        (None, None) => unreachable!("the shortest polynomial has 32 bytes"),
    };
    let top = _mm512_mullo_epi16(_mm512_permutexvar_epi16(top.load(), words), factor.load());
    if !spans_two {
        return top;
    }
    let below = _mm512_permutexvar_epi16(below.load(), words);
    _mm512_or_si512(top, mulhi_unsigned(below, factor.load()))
}

#[target_feature(enable = "avx512bw")]
pub(crate) fn unpack<W: Width, const CENTRED: bool>(packed: &W::Packed, poly: &mut Poly) {
    let (rows, down) = (poly.0.as_chunks_mut::<32>().0, _mm_cvtsi32_si128(16 - W::BITS as i32));
    unrolled!(ROW in [0 1 2 3 4 5 6 7] {
        let bits = top_aligned::<W, ROW>(packed);
        rows[ROW] = Vector::store(if CENTRED && W::BITS == 13 {
            _mm512_sra_epi16(bits, down)
        } else {
            _mm512_srl_epi16(bits, down)
        });
    });
}

/// The bytes of four groups of eight coefficients, at the start of each quarter.
#[inline]
#[target_feature(enable = "avx512bw")]
fn pack_row<W: Width>(row: __m512i) -> [[u8; 16]; 4] {
    let (width, Packing { half_byte, first, second }) =
        (W::BITS as i64, const { Packing::of::<W>() });
    let ones = _mm512_and_si512(row, _mm512_set1_epi16(W::MASK as i16));
    let twos = _mm512_madd_epi16(ones, _mm512_set1_epi32(1 | 1 << (16 + width)));
    // Close the gap in the middle of each 64 bits, then move the result down.
    let fours = _mm512_sllv_epi32(twos, _mm512_set1_epi64(32 - 2 * width));
    let fours = _mm512_srlv_epi64(fours, _mm512_set1_epi64(32 - 2 * width));
    let fours = _mm512_sllv_epi64(fours, _mm512_setr4_epi64(0, half_byte, 0, half_byte));
    let shuffled =
        |order: [u8; 16]| _mm512_shuffle_epi8(fours, _mm512_broadcast_i32x4(order.load()));
    Vector::store(match second {
        None => shuffled(first),
        Some(second) => _mm512_or_si512(shuffled(first), shuffled(second)),
    })
}

#[target_feature(enable = "avx512bw")]
pub(crate) fn pack<W: Width>(poly: &Poly, packed: &mut W::Packed) {
    let rows = poly.0.as_chunks::<32>().0;
    unrolled!(ROW in [0 1 2 3 4 5 6 7] {
        let groups = pack_row::<W>(rows[ROW].load());
        unrolled!(I in [0 1 2 3] { store_group::<W>(packed, 4 * ROW + I, groups[I]) });
    });
}

/// The number of ones among the low `bits` bits of each index.
const fn ones(bits: usize) -> [u16; 32] {
    let (mut ones, mut index) = ([0; 32], 0);
    while index < 32 {
        ones[index] = (index & ((1 << bits) - 1)).count_ones() as u16;
        index += 1;
    }
    ones
}

#[target_feature(enable = "avx512bw")]
pub(crate) fn sample<Mu: Width>(coins: &Mu::Packed, secret: &mut SecretPoly) {
    const { assert!(Mu::BITS <= 10) };
    let (half, ones) = (Mu::BITS as i32 >> 1, const { ones(Mu::BITS >> 1) }.load());
    let (to_low, to_high) = (_mm_cvtsi32_si128(16 - 2 * half), _mm_cvtsi32_si128(16 - half));

    let out = secret.0.as_chunks_mut::<32>().0;
    unrolled!(ROW in [0 1 2 3 4 5 6 7] {
        let bits = top_aligned::<Mu, ROW>(coins);
        // The permutation reads only the low five bits of an index.
        let low = _mm512_permutexvar_epi16(_mm512_srl_epi16(bits, to_low), ones);
        let high = _mm512_permutexvar_epi16(_mm512_srl_epi16(bits, to_high), ones);
        out[ROW] = Vector::store(_mm512_cvtepi16_epi8(_mm512_sub_epi16(low, high)));
    });
}
