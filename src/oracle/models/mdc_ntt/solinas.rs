//! Signed arithmetic mod q = 2^23 − 2^13 + 1. Every residue is within ±(q − 1)/2.

use crate::oracle::models::ntt::{P23, limit};

const Q: i32 = P23 as i32;
const LIMIT: i32 = limit(P23) as i32;

// The widths of the multiplier's registers, in two's complement.
pub(super) const PRODUCT_BITS: usize = 45;
pub(super) const FOLDED_BITS: usize = 26;
pub(super) const COARSE_BITS: usize = 25;
pub(super) const RESIDUE_BITS: usize = 23;

/// The cycles that a [`Multiplier`] takes.
pub(super) const LATENCY: usize = 4;

/// A value congruent to the 45-bit `t`, by 2^23 ≡ 2^13 − 1. It is in −1,041,409..=26,182,659, which
/// reaches 3.12 q.
fn fold(t: i64) -> i32 {
    let field = |start: u32, bits: u32| (t >> start) as i32 & ((1 << bits) - 1);
    let (t0, t1, t2, t3) = (field(0, 13), field(13, 10), field(23, 10), field(33, 10));
    let t4 = (t >> 43) as i32;
    (-(t4 << 20) + (t4 << 13) - (t4 << 10) - t4)
        + ((t3 << 13) - (t3 << 10) - t3)
        + ((t2 << 13) - t2)
        + (t1 << 13)
        + t0
}

/// Brings a fold within ±1.5 q.
fn coarse(folded: i32) -> i32 {
    if folded > Q + LIMIT { folded - 2 * Q } else { folded }
}

/// The residue of a value within ±1.5 q, such as the sum or difference of two residues.
pub(super) fn adjust(x: i32) -> i32 {
    if x > LIMIT {
        x - Q
    } else if x < -LIMIT {
        x + Q
    } else {
        x
    }
}

/// A modular multiplier: one register for each of its four stages.
#[derive(Clone, Copy, Default)]
pub(super) struct Multiplier {
    pub(super) product: i64,
    pub(super) folded: i32,
    pub(super) coarse: i32,
    pub(super) reduced: i32,
}

impl Multiplier {
    /// Takes in x·y, and gives what its last stage held before the edge.
    pub(super) fn clock(&mut self, x: i32, y: i32) -> i32 {
        let next = Self {
            product: i64::from(x) * i64::from(y),
            folded: fold(self.product),
            coarse: coarse(self.folded),
            reduced: adjust(self.coarse),
        };
        core::mem::replace(self, next).reduced
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use proptest::prelude::*;

    use super::*;
    use crate::oracle::models::ntt::centre;

    fn residue(t: i64) -> i32 {
        centre(t.rem_euclid(P23), P23) as i32
    }

    #[test]
    fn fold_agrees_with_the_remainder_at_its_extremes() {
        // The fold is linear in each field, so its extremes are among these corners.
        let fields = [0x1FFF, 0x3FF << 13, 0x3FF << 23, 0x3FF << 33];
        let mut folds = Vec::new();
        for t4 in -2..=1 {
            for corner in 0..16 {
                let low: i64 = (0..4).map(|k| fields[k] * (corner >> k & 1)).sum();
                let t = (t4 << 43) + low;
                assert_eq!(adjust(coarse(fold(t))), residue(t), "{t}");
                folds.push(fold(t));
            }
        }
        assert_eq!(folds.iter().min(), Some(&-1_041_409));
        assert_eq!(folds.iter().max(), Some(&26_182_659));
    }

    #[test]
    fn every_fold_is_brought_to_its_residue() {
        for folded in -1_041_409..=26_182_659 {
            assert!(coarse(folded).abs() < 1 << (COARSE_BITS - 1));
            assert_eq!(adjust(coarse(folded)), residue(folded.into()));
        }
    }

    fn operand() -> impl Strategy<Value = i32> {
        prop_oneof![8 => -LIMIT..=LIMIT, 1 => Just(LIMIT), 1 => Just(-LIMIT)]
    }

    proptest! {
        #[test]
        fn products_agree_with_the_remainder(
            pairs in prop::collection::vec([operand(), operand()], 200),
        ) {
            let mut multiplier = Multiplier::default();
            let outputs: Vec<_> = pairs.iter().map(|&[x, y]| multiplier.clock(x, y)).collect();
            for (&[x, y], &output) in pairs.iter().zip(&outputs[LATENCY..]) {
                prop_assert_eq!(output, residue(i64::from(x) * i64::from(y)));
            }
        }
    }
}
