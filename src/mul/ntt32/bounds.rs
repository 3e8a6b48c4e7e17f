//! The proof that no step overflows and that every result is exact, by interval arithmetic. The
//! compiler runs it for each kind of [`Passes`] that a build uses.

use core::marker::PhantomData;

use super::passes::{DIGIT, Passes};
use super::tables::Twiddle;
use crate::mul::modular::montgomery_bound;
use crate::mul::{PUBLIC_BOUND, product_bound};
use crate::params::SETS;

const P: i64 = super::tables::P as i64;

pub(super) struct Proof<X>(PhantomData<X>);

impl<X: Passes> Proof<X> {
    pub(super) const HOLDS: () = {
        let mut i = 0;
        while i < SETS.len() {
            prove(X::SPLIT, SETS[i].secret_bound, SETS[i].l as i64);
            i += 1;
        }
    };
}

/// Follows a sum of `terms` products, and checks the figures that `transform` states.
const fn prove(split: bool, secret_bound: i8, terms: i64) {
    assert!(secret_bound <= 7, "a secret does not fit in a nibble");
    let public = forward(split, PUBLIC_BOUND, 6);
    let secret = forward(split, times_twiddle(split, secret_bound as i64 * (1 + 3 * (P >> 1))), 4);
    assert!(10 * public <= 46 * P && secret <= public && times_twiddle(split, secret) <= public);

    let product = dot(split, public);
    assert!(10 * product <= 37 * P);
    let sum = if split { reduced(split, terms * product) } else { terms * product };
    // An inverse layer doubles one output, and multiplies the other. So after four, a value has
    // either doubled four times, or has been multiplied and then doubled at most three times.
    let first_leaf = fits(sum << 4);
    let operand = if first_leaf > 32 * P { first_leaf } else { 32 * P };
    let others = times_twiddle(split, operand) << 3;
    assert!(reduced(split, first_leaf) <= others);
    let unreduced = fits(others << 2);
    assert!(unreduced <= operand, "no operand of a multiplication is larger than was assumed");

    // Congruent values that differ by less than P are equal.
    let largest_sum = terms * product_bound(secret_bound);
    assert!(reduced(split, unreduced) + largest_sum < P, "the result is ambiguous");
}

const fn fits(bound: i64) -> i64 {
    assert!(bound <= i32::MAX as i64, "a 32-bit value overflows");
    bound
}

const fn forward(split: bool, mut bound: i64, mut layers: u32) -> i64 {
    while layers > 0 {
        bound = fits(bound + times_twiddle(split, bound));
        layers -= 1;
    }
    bound
}

/// For any twiddle, whose quotient is off by at most 1/2.
const fn times_twiddle(split: bool, x: i64) -> i64 {
    barrett(split, x, 1 << 31, (P + 1) >> 1)
}

const fn reduced(split: bool, x: i64) -> i64 {
    let quotient = Twiddle::ONE.quotient as i64;
    barrett(split, x, quotient, (quotient * P - (1 << 32)).abs())
}

/// Bounds x·c − high(x, quotient)·P, where |quotient·P − c·2^32| ≤ `error`.
const fn barrett(split: bool, x: i64, quotient: i64, error: i64) -> i64 {
    let mut neglected = 0;
    if split {
        let quotient_low = if quotient < 1 << 15 { quotient } else { 1 << 15 };
        fits(x + (1 << 15));
        fits((1 << 15) + ((x >> 16) + 1) * quotient_low + (((quotient >> 16) + 1) << 15));
        neglected = quotient_low << 15;
    }
    ((fits(x) * error + ((1 << 31) + neglected) * P) >> 32) + 1
}

/// Bounds a coefficient of a leaf's product, for operands up to `x`.
const fn dot(split: bool, x: i64) -> i64 {
    if !split {
        return montgomery_bound(4 * x * x, 32, P);
    }
    let (low, high) = (1 << (DIGIT - 1), (x >> DIGIT) + 1);
    let middle = fits(8 * low * high + (fits(4 * low * low) >> DIGIT) + P);
    fits(4 * high * high + (middle >> DIGIT) + 1 + P)
}

#[cfg(test)]
mod tests {
    use super::prove;

    #[test]
    #[should_panic(expected = "the result is ambiguous")]
    fn the_proof_fails_for_too_wide_a_secret() {
        prove(false, 5, 4);
    }

    #[test]
    #[should_panic(expected = "a 32-bit value overflows")]
    fn the_proof_fails_for_too_many_terms() {
        prove(false, 1, 16);
    }

    /// Every bound is at least what a reduction can return, and splitting operands costs accuracy.
    #[test]
    fn no_bound_is_too_good_to_be_true() {
        let (x, p) = (4 * super::P, super::P);
        for bound in [super::times_twiddle, super::reduced, super::dot] {
            assert!(p / 2 < bound(false, x) && bound(false, x) < bound(true, x));
        }
        assert!(super::forward(false, x, 2) > x + p);
    }
}
