//! Unsigned arithmetic mod 2^w − 2^(w − 10) + 1, for w = 24 or 23. Residues are below the prime.

use crate::mul::modular::{inverse, pow};
use crate::oracle::models::ntt::{P23, P24, powers};
use crate::params::N;

// The widths of the datapath, which are those that the larger prime needs.
pub(super) const RESIDUE_BITS: usize = 24;
pub(super) const PRODUCT_BITS: usize = 48;
pub(super) const FOLDED_BITS: usize = 29;

/// The bits that one fold removes.
const GAP: u32 = 10;

// Each has its least root of x^256 + 1.
pub(super) static SABER: Prime = Prime::new(P24, 74_335);
pub(super) static DILITHIUM: Prime = Prime::new(P23, 1753);

/// All that the datapath's mode selects.
pub(super) struct Prime {
    pub(super) p: u32,
    w: u32,
    /// Block b of the layer that has 2^n blocks uses entry 2^n + b.
    pub(super) forward: [i64; N],
    pub(super) inverse: [i64; N],
}

impl Prime {
    const fn new(p: i64, root: i64) -> Self {
        let w = p.ilog2() + 1;
        assert!(p == (1 << w) - (1 << (w - GAP)) + 1, "the reduction needs this shape");
        assert!(pow(root, N as i64, p) == p - 1, "the 256th power of the root must be −1");
        Self {
            p: p as u32,
            w,
            forward: powers(1, root, p),
            inverse: powers(1, inverse(root, p), p),
        }
    }

    /// A value congruent to `x`, by 2^w ≡ 2^(w − 10) − 1.
    fn fold(&self, x: u64) -> u64 {
        let (high, low) = (x >> self.w, x & ((1 << self.w) - 1));
        (high << (self.w - GAP)) - high + low
    }

    /// From below 2^2w, through 2^(2w − 10), to below 2^(2w − 20) + 2^w.
    pub(super) fn fold_twice(&self, product: u64) -> u32 {
        self.fold(self.fold(product)) as u32
    }

    /// The residue of what [`Self::fold_twice`] gives. A third fold leaves less than 2p.
    pub(super) fn reduce(&self, folded: u32) -> u32 {
        self.correct(self.fold(folded.into()) as u32)
    }

    /// The residue of a value below 2p.
    fn correct(&self, x: u32) -> u32 {
        if x >= self.p { x - self.p } else { x }
    }

    pub(super) fn add(&self, x: u32, y: u32) -> u32 {
        self.correct(x + y)
    }

    pub(super) fn subtract(&self, x: u32, y: u32) -> u32 {
        self.correct(x + self.p - y)
    }

    pub(super) fn halve(&self, x: u32) -> u32 {
        (x >> 1) + (x & 1) * self.p.div_ceil(2)
    }

    /// The residue of a small signed value.
    pub(super) fn residue(&self, x: i16) -> u32 {
        self.correct(self.p.wrapping_add_signed(x.into()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn check(prime: &Prime, product: u64) {
        let folded = prime.fold_twice(product);
        assert!(folded < 1 << FOLDED_BITS, "{product}");
        assert_eq!(u64::from(prime.reduce(folded)), product % u64::from(prime.p), "{product}");
    }

    #[test]
    fn reduction_agrees_with_the_remainder_at_its_extremes() {
        for prime in [&SABER, &DILITHIUM] {
            let (p, top) = (u64::from(prime.p), 1 << prime.w);
            let edges = [0, 1, 2, p / 2, p - 2, p - 1, p, p + 1, top - 2, top - 1];
            for (x, y) in edges.into_iter().flat_map(|x| edges.map(|y| (x, y))) {
                check(prime, x * y);
                check(prime, x * top + y);
            }
        }
    }

    proptest! {
        #[test]
        fn reduction_agrees_with_the_remainder(words in prop::collection::vec(any::<u64>(), 200)) {
            for prime in [&SABER, &DILITHIUM] {
                for word in &words {
                    check(prime, word >> (64 - 2 * prime.w));
                }
            }
        }
    }
}
