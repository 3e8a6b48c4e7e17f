//! The constants of both primes, laid out by lane at compile time.
//!
//! Nodes are numbered as in [`modular::twiddles`]. After four layers, row r is node 16 + r. The
//! last two layers work on pairs of rows, where a node spans 8, then 4, then 2 lanes of each row.

use super::{Factors, Modulus, Row};
use crate::mul::modular::{self, inverse_mod_2_32, montgomery_form};

/// The factors x^4 − γ.
const LEAVES: usize = 64;

const P1: i64 = 4993;
const P2: i64 = 6529;

pub(super) static PRIMES: [Prime; 2] = [Prime::new(P1), Prime::new(P2)];

/// 1/P1 mod P2, for the Chinese remainder theorem.
pub(super) static FIRST_PRIME_INVERSE: Factors = uniform(modular::inverse(P1, P2), P2);

pub(super) struct Prime {
    pub(super) modulus: Modulus,
    pub(super) forward: Twiddles,
    pub(super) inverse: Twiddles,
    /// Multiplying by it only reduces.
    pub(super) one: Factors,
    /// Undoes the inverse transform's factor 64, and the 2^−16 of narrowing.
    pub(super) scale: Factors,
    /// The γ of each leaf, by pair of rows.
    pub(super) gamma: [Factors; 8],
}

pub(super) struct Twiddles {
    /// Layers 1 to 4, by node.
    pub(super) rows: [Factors; 16],
    /// Layer 5, by pair of rows.
    pub(super) halves: [Factors; 8],
    /// Layer 6, by pair of rows.
    pub(super) quarters: [Factors; 8],
}

impl Prime {
    const fn new(p: i64) -> Self {
        let zetas = modular::twiddles::<LEAVES>(p);
        let mut gammas = [0; LEAVES];
        let mut leaf = 0;
        while leaf < LEAVES {
            let parent = zetas[(LEAVES + leaf) >> 1];
            gammas[leaf] = if leaf & 1 == 0 { parent } else { -parent };
            leaf += 1;
        }
        Self {
            modulus: Modulus { p: p as i16, inverse: inverse_mod_2_32(p as i32) as i16 },
            forward: Twiddles::new(&zetas, p),
            inverse: Twiddles::new(&modular::inverses(zetas, p), p),
            one: uniform(1, p),
            scale: uniform(modular::inverse(LEAVES as i64, p) << 16, p),
            gamma: spread(&gammas, 2, p),
        }
    }
}

impl Twiddles {
    const fn new(zetas: &[i64; LEAVES], p: i64) -> Self {
        Self {
            rows: spread(zetas, 16, p),
            halves: spread(zetas.split_at(16).1, 8, p),
            quarters: spread(zetas.split_at(32).1, 4, p),
        }
    }
}

const fn uniform(constant: i64, p: i64) -> Factors {
    spread::<1>(&[constant], 16, p)[0]
}

/// Fills `ROWS` rows with the first of `constants`, giving each `span` lanes.
const fn spread<const ROWS: usize>(constants: &[i64], span: usize, p: i64) -> [Factors; ROWS] {
    let mut rows = [Factors { value: Row([0; 16]), quotient: Row([0; 16]) }; ROWS];
    let mut lane = 0;
    while lane < 16 * ROWS {
        let value = montgomery_form(constants[lane >> span.ilog2()], 16, p) as i16;
        let row = &mut rows[lane >> 4];
        row.value.0[lane & 15] = value;
        row.quotient.0[lane & 15] = value.wrapping_mul(inverse_mod_2_32(p as i32) as i16);
        lane += 1;
    }
    rows
}
