//! The constants, computed at compile time. Nodes are numbered as in [`modular::twiddles`].

use crate::mul::modular::{self, barrett_quotient, montgomery_form};

/// 2^25 − 2^18 + 1. Half of it holds every sum, and 2^32/P is close to a whole number.
pub(crate) const P: i32 = (1 << 25) - (1 << 18) + 1;

/// The factors x^4 − γ.
const LEAVES: usize = 64;

const ZETAS: [i64; LEAVES] = modular::twiddles(P as i64);
const INVERSES: [i64; LEAVES] = modular::inverses(ZETAS, P as i64);

/// A constant, ready for Barrett multiplication.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Twiddle {
    /// Of magnitude below P/2.
    pub(crate) value: i32,
    /// `value`·2^32/P, rounded.
    pub(crate) quotient: i32,
}

impl Twiddle {
    pub(super) const ONE: Self = Self::new(1);

    const fn new(constant: i64) -> Self {
        let value = montgomery_form(constant, 0, P as i64);
        let quotient = barrett_quotient(value, P as i64);
        assert!(quotient.abs() + (1 << 15) <= i32::MAX as i64, "splitting it would overflow");
        Self { value: value as i32, quotient: quotient as i32 }
    }

    /// Undoes the inverse transform's factor 64, and a division by 2^bits.
    pub(super) const fn scale(bits: u32) -> Self {
        Self::new(modular::inverse(LEAVES as i64, P as i64) << bits)
    }
}

/// The twiddles of two layers: a node's, and its two children's.
pub(crate) type Family = [Twiddle; 3];

const fn family(zetas: &[i64; LEAVES], node: usize) -> Family {
    [Twiddle::new(zetas[node]), Twiddle::new(zetas[2 * node]), Twiddle::new(zetas[2 * node + 1])]
}

/// The constant c of a node, which is x^n − c.
const fn modulus_of(node: usize) -> i64 {
    if node & 1 == 0 { ZETAS[node >> 1] } else { -ZETAS[node >> 1] }
}

/// Layers 1 and 2.
pub(super) static FORWARD_ROOT: [Family; 1] = [family(&ZETAS, 1)];
pub(super) static INVERSE_ROOT: [Family; 1] = [family(&INVERSES, 1)];

/// The four factors x^64 − ω that those layers leave.
pub(super) static QUARTERS: [Constants; 4] =
    [Constants::new(4), Constants::new(5), Constants::new(6), Constants::new(7)];

pub(super) struct Constants {
    /// ω, ω² and ω³.
    pub(super) powers: [i32; 3],
    pub(super) forward: Layers,
    pub(super) inverse: Layers,
    /// By leaf.
    pub(super) gammas: [Twiddle; 16],
}

pub(super) struct Layers {
    /// Layers 3 and 4.
    pub(super) middle: [Family; 1],
    /// Layers 5 and 6.
    pub(super) last: [Family; 4],
}

impl Constants {
    const fn new(node: usize) -> Self {
        let (mut powers, mut gammas) = ([0; 3], [Twiddle::ONE; 16]);
        let mut i = 0;
        while i < 3 {
            powers[i] = Twiddle::new(modular::pow(modulus_of(node), i as i64 + 1, P as i64)).value;
            i += 1;
        }
        let mut leaf = 0;
        while leaf < 16 {
            gammas[leaf] = Twiddle::new(modulus_of(16 * node + leaf));
            leaf += 1;
        }
        Self {
            powers,
            forward: Layers::new(&ZETAS, node),
            inverse: Layers::new(&INVERSES, node),
            gammas,
        }
    }
}

impl Layers {
    const fn new(zetas: &[i64; LEAVES], node: usize) -> Self {
        let n = 4 * node;
        Self {
            middle: [family(zetas, node)],
            last: [
                family(zetas, n),
                family(zetas, n + 1),
                family(zetas, n + 2),
                family(zetas, n + 3),
            ],
        }
    }
}
