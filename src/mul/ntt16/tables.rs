//! The constants of the transform, computed at compile time.

use super::rows::{Factors, Modulus, Row};
use crate::mul::modular::{self, barrett_quotient, inverse_mod_2_32, montgomery_form};

/// The factors x^4 − γ.
const LEAVES: usize = 64;

pub(super) const P1: i64 = 4993;
const P2: i64 = 6529;

pub(super) static PRIMES: [Prime; 2] = [Prime::new(P1), Prime::new(P2)];

pub(super) static BLOCKS: [Block; 4] =
    [Block::new(P1, 0), Block::new(P1, 1), Block::new(P2, 0), Block::new(P2, 1)];

pub(super) static GARNER: Garner =
    Garner { modulus: modulus(P2), inverse: uniform(modular::inverse(P1, P2), P2) };

/// The constants of layer 1.
pub(crate) struct Prime<R = Row> {
    pub(super) modulus: Modulus<R>,
    pub(super) forward: Factors<R>,
    pub(super) inverse: Factors<R>,
}

/// The constants of the later layers, for one half of a polynomial's rows.
pub(crate) struct Block<R = Row> {
    pub(super) modulus: Modulus<R>,
    pub(super) forward: Twiddles<R>,
    pub(super) inverse: Twiddles<R>,
    /// Undoes the inverse transform's factor 64, and the 2^−16 of narrowing.
    pub(super) scale: Factors<R>,
    /// The γ of each leaf, by pair of rows.
    pub(super) gamma: [Factors<R>; 4],
}

pub(super) struct Twiddles<R = Row> {
    pub(super) second: [Factors<R>; 1],
    pub(super) third: [Factors<R>; 2],
    /// Layers 4, 5 and 6.
    pub(super) later: [[Factors<R>; 4]; 3],
}

/// For the Chinese remainder theorem: P2, and 1/P1 mod P2.
pub(crate) struct Garner<R = Row> {
    pub(super) modulus: Modulus<R>,
    pub(super) inverse: Factors<R>,
}

impl Prime {
    const fn new(p: i64) -> Self {
        let zeta = modular::twiddles::<LEAVES>(p)[1];
        Self {
            modulus: modulus(p),
            forward: uniform(zeta, p),
            inverse: uniform(modular::inverse(zeta, p), p),
        }
    }
}

impl Block {
    const fn new(p: i64, half: usize) -> Self {
        let zetas = modular::twiddles::<LEAVES>(p);
        let mut gammas = [0; LEAVES >> 1];
        let mut leaf = 0;
        while leaf < gammas.len() {
            let parent = zetas[16 * (2 + half) + (leaf >> 1)];
            gammas[leaf] = if leaf & 1 == 0 { parent } else { -parent };
            leaf += 1;
        }
        Self {
            modulus: modulus(p),
            forward: Twiddles::new(&zetas, 2 + half, p),
            inverse: Twiddles::new(&modular::inverses(zetas, p), 2 + half, p),
            scale: uniform(modular::inverse(LEAVES as i64, p) << 16, p),
            gamma: spread(&gammas, 0, 2, p),
        }
    }
}

impl Twiddles {
    /// Those of the node `root` and its descendants.
    const fn new(zetas: &[i64; LEAVES], root: usize, p: i64) -> Self {
        Self {
            second: spread(zetas, root, 16, p),
            third: spread(zetas, 2 * root, 16, p),
            later: [
                spread(zetas, 4 * root, 16, p),
                spread(zetas, 8 * root, 8, p),
                spread(zetas, 16 * root, 4, p),
            ],
        }
    }
}

impl<R> Twiddles<R> {
    /// For one of the block's four pairs of rows, in one of layers 2 to 6.
    #[inline(always)]
    pub(super) fn of<const LAYER: usize>(&self, pair: usize) -> &Factors<R> {
        match LAYER {
            2 => &self.second[0],
            3 => &self.third[pair >> 1],
            _ => &self.later[LAYER - 4][pair],
        }
    }
}

const fn modulus(p: i64) -> Modulus {
    Modulus {
        p: Row([p as i16; 16]),
        inverse: Row([inverse_mod_2_32(p as i32) as i16; 16]),
        reciprocal: Row([barrett_quotient(1, p << 17) as i16; 16]),
    }
}

const fn uniform(constant: i64, p: i64) -> Factors {
    spread::<1>(&[constant], 0, 16, p)[0]
}

/// Fills `ROWS` rows with the constants from `first` on, giving each `span` lanes.
const fn spread<const ROWS: usize>(
    constants: &[i64],
    first: usize,
    span: usize,
    p: i64,
) -> [Factors; ROWS] {
    let mut rows = [Factors { value: Row([0; 16]), quotient: Row([0; 16]) }; ROWS];
    let mut lane = 0;
    while lane < 16 * ROWS {
        let value = montgomery_form(constants[first + (lane >> span.ilog2())], 16, p) as i16;
        let row = &mut rows[lane >> 4];
        row.value.0[lane & 15] = value;
        row.quotient.0[lane & 15] = value.wrapping_mul(inverse_mod_2_32(p as i32) as i16);
        lane += 1;
    }
    rows
}
