//! Keccak-f\[1600\], as FIPS 202 defines it, on any kind of register.

use super::unrolled::unrolled;

/// The operations of a round, on a word that holds one 64-bit lane of one or more states.
pub(super) trait Words: Copy {
    type Word: Copy;

    fn splat(self, value: u64) -> Self::Word;

    fn xor(self, a: Self::Word, b: Self::Word) -> Self::Word;

    /// `a ^ (!b & c)`
    fn chi(self, a: Self::Word, b: Self::Word, c: Self::Word) -> Self::Word;

    /// Rotates left by `bits`, which is a constant below 64.
    fn rotate(self, a: Self::Word, bits: u32) -> Self::Word;
}

/// One state, in general-purpose registers.
#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Words for Scalar {
    type Word = u64;

    #[inline(always)]
    fn splat(self, value: u64) -> u64 {
        value
    }

    #[inline(always)]
    fn xor(self, a: u64, b: u64) -> u64 {
        a ^ b
    }

    #[inline(always)]
    fn chi(self, a: u64, b: u64, c: u64) -> u64 {
        a ^ (!b & c)
    }

    #[inline(always)]
    fn rotate(self, a: u64, bits: u32) -> u64 {
        a.rotate_left(bits)
    }
}

/// ι: bit 2^j − 1 of each constant comes from the LFSR x^8 + x^6 + x^5 + x^4 + 1.
const ROUND_CONSTANTS: [u64; 24] = {
    let mut constants = [0; 24];
    let (mut lfsr, mut round) = (1u8, 0);
    while round < 24 {
        let mut j = 0;
        while j < 7 {
            constants[round] |= ((lfsr & 1) as u64) << ((1 << j) - 1);
            lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x71);
            j += 1;
        }
        round += 1;
    }
    constants
};

/// The lane (x, y), with both taken mod 5.
#[expect(clippy::integer_division_remainder_used, reason = "compile time only")]
const fn lane(x: usize, y: usize) -> usize {
    x % 5 + 5 * (y % 5)
}

/// ρ: the triangular numbers, along the walk (x, y) → (y, 2x + 3y) from (1, 0).
#[expect(clippy::integer_division_remainder_used, reason = "compile time only")]
const ROTATIONS: [u32; 25] = {
    let mut rotations = [0; 25];
    let (mut x, mut y, mut t) = (1, 0, 1);
    while t <= 24 {
        rotations[lane(x, y)] = t * (t + 1) / 2 % 64;
        (x, y, t) = (y, (2 * x + 3 * y) % 5, t + 1);
    }
    rotations
};

/// Every index and rotation must be a constant.
macro_rules! five {
    (|$i:ident| $body:expr) => {
        unrolled!($i in [0 1 2 3 4] { $body })
    };
}

#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn permute<W: Words>(words: W, state: &mut [W::Word; 25]) {
    // Two rounds a turn, out to a second buffer and back, so that no lane is ever moved.
    let mut other = *state;
    for &[first, second] in ROUND_CONSTANTS.as_chunks().0 {
        round(words, state, &mut other, first);
        round(words, &other, state, second);
    }
}

#[cfg_attr(not(saber_unoptimized), inline(always))]
fn round<W: Words>(w: W, a: &[W::Word; 25], out: &mut [W::Word; 25], constant: u64) {
    let parity =
        five!(|X| w.xor(w.xor(w.xor(a[X], a[X + 5]), w.xor(a[X + 10], a[X + 15])), a[X + 20]));
    let theta = five!(|X| {
        w.xor(parity[const { lane(X + 4, 0) }], w.rotate(parity[const { lane(X + 1, 0) }], 1))
    });

    // One row of the output at a time, which keeps few values live.
    five!(|Y| {
        let b = five!(|X| {
            // π brings this lane here, after θ and ρ.
            const COLUMN: usize = lane(X + 3 * Y, 0);
            const SOURCE: usize = lane(COLUMN, X);
            w.rotate(w.xor(a[SOURCE], theta[COLUMN]), const { ROTATIONS[SOURCE] })
        });
        five!(|X| {
            out[const { lane(X, Y) }] =
                w.chi(b[X], b[const { lane(X + 1, 0) }], b[const { lane(X + 2, 0) }]);
        });
    });
    out[0] = w.xor(out[0], w.splat(constant));
}
