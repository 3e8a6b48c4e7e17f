//! The proof that the transform never overflows: the real code, run on intervals.
//!
//! Each lane holds a bound on its magnitude over all inputs, and each operation maps bounds to
//! bounds as [`Lanes`] specifies. No step looks at the data, so one run covers every input.

use core::array::from_fn;
use core::cell::Cell;

use super::portable::exchanged;
use super::tables::PRIMES;
use super::transform::{self, Public, Rows, Secret, Sum};
use super::{Factors, Lanes, Modulus, OnePrime, Row, Twice, WideRow};
use crate::mul::modular::montgomery_bound;
use crate::mul::{PUBLIC_BOUND, Poly, SecretPoly, product_bound};
use crate::params::SETS;

/// The largest magnitudes that a run reached.
#[derive(Default)]
struct Peaks {
    narrowed: Cell<i64>,
    reduced: Cell<i64>,
    /// In the inverse transform, before a reduction.
    sum: Cell<i64>,
    /// Of the inverse transform, mod the first prime.
    residue: Cell<i64>,
    true_digit: Cell<i64>,
    computed_digit: Cell<i64>,
}

fn raise(peak: &Cell<i64>, bounds: &[i64]) {
    peak.set(bounds.iter().copied().fold(peak.get(), i64::max));
}

#[derive(Clone, Copy)]
struct Intervals<'a> {
    secret_bound: i8,
    terms: usize,
    peaks: &'a Peaks,
}

type Bounds = Row<i64>;

fn short(lane: impl FnMut(usize) -> i64) -> Bounds {
    let row = Row(from_fn(lane));
    assert!(row.0.iter().all(|&bound| bound <= i16::MAX.into()), "a 16-bit lane overflows");
    row
}

fn times(row: &Bounds, by: &Factors, modulus: &Modulus) -> Bounds {
    short(|i| {
        // The low halves cancel, as the bound assumes, only if this holds.
        assert_eq!(by.quotient.0[i].wrapping_mul(modulus.p.0[0]), by.value.0[i]);
        montgomery_bound(row.0[i] * i64::from(by.value.0[i]).abs(), 16, modulus.p.0[0].into())
    })
}

impl Lanes for Intervals<'_> {
    type Short = i64;
    type Long = i64;
    type Span = OnePrime;

    fn load_public(self, row: &mut Bounds, _: &[u16; 16]) {
        *row = short(|_| PUBLIC_BOUND);
    }

    fn load_secret(self, row: &mut Bounds, _: &[i8; 16]) {
        *row = short(|_| self.secret_bound.into());
    }

    fn multiply(self, row: &mut Bounds, by: &Factors, modulus: &Modulus) {
        *row = times(row, by, modulus);
    }

    fn reduce(self, row: &mut Bounds, modulus: &Modulus) {
        let p = i64::from(modulus.p.0[0]);
        let error = ((1 << 15) - p * i64::from(modulus.reciprocal.0[0])).abs();
        *row = short(|i| (row.0[i] * error + (p << 14)) >> 15);
        raise(&self.peaks.reduced, &row.0);
    }

    fn cooley_tukey(self, u: &mut Bounds, v: &mut Bounds, zeta: &Factors, modulus: &Modulus) {
        let product = times(v, zeta, modulus);
        *u = short(|i| u.0[i] + product.0[i]);
        *v = *u;
    }

    fn gentleman_sande(self, u: &mut Bounds, v: &mut Bounds, zeta: &Factors, modulus: &Modulus) {
        *u = short(|i| u.0[i] + v.0[i]);
        *v = times(u, zeta, modulus);
        raise(&self.peaks.sum, &u.0);
    }

    fn add_pair_products(self, sum: &mut WideRow<i64>, a: &Bounds, b: &Bounds) {
        for (i, sum) in sum.0.iter_mut().enumerate() {
            *sum += a.0[2 * i] * b.0[2 * i] + a.0[2 * i + 1] * b.0[2 * i + 1];
            assert!(*sum <= i32::MAX.into(), "a 32-bit lane overflows");
        }
    }

    fn narrow(self, row: &mut Bounds, wide: [&WideRow<i64>; 2], modulus: &Modulus) {
        assert_eq!(modulus.p.0[0].wrapping_mul(modulus.inverse.0[0]), 1);
        *row = short(|i| montgomery_bound(wide[i % 2].0[i / 2], 16, modulus.p.0[0].into()));
        raise(&self.peaks.narrowed, &row.0);
    }

    fn exchange<const BLOCK: usize>(self, a: &mut Bounds, b: &mut Bounds) {
        (a.0, b.0) = exchanged::<_, 16, BLOCK>(a.0, b.0);
    }

    fn combine(self, _: &mut [u16; 16], low: &Bounds, high: &Bounds, radix: i16) {
        let largest_sum = self.terms as i64 * product_bound(self.secret_bound);
        for (&low, &computed) in low.0.iter().zip(&high.0) {
            let true_digit = (largest_sum + low) / i64::from(radix);
            assert!(
                true_digit + computed < PRIMES[1].modulus.p.0[0].into(),
                "the CRT is ambiguous"
            );
            raise(&self.peaks.true_digit, &[true_digit]);
        }
        raise(&self.peaks.residue, &low.0);
        raise(&self.peaks.computed_digit, &high.0);
    }
}

/// Runs a whole sum. Returns the peaks of a public operand, a secret and the sum.
fn run(secret_bound: i8, terms: usize, peaks: &Peaks) -> [i64; 3] {
    let lanes = Intervals { secret_bound, terms, peaks };
    let operands = run_on(lanes, terms);
    assert_eq!(run_on(Twice(lanes), terms), operands, "with both primes in a vector");
    operands
}

fn run_on(lanes: impl Lanes<Short = i64, Long = i64>, terms: usize) -> [i64; 3] {
    let (mut a, mut s, mut sum) = (Public::default(), Secret::default(), Sum::default());
    transform::public(lanes, &Poly::default(), &mut a);
    transform::secret(lanes, &SecretPoly::default(), &mut Rows::default(), &mut s);
    for _ in 0..terms {
        transform::accumulate::<_, false>(lanes, &mut sum, &a, &s);
    }
    transform::finish(lanes, &sum, &mut Rows::default(), &mut Poly::default());

    [
        a.iter().flat_map(|both| both.0).flat_map(|row| row.0).max(),
        s.iter().flatten().flat_map(|both| both.0).flat_map(|row| row.0).max(),
        sum.iter().flatten().flat_map(|both| both.0).flat_map(|row| row.0).max(),
    ]
    .map(Option::unwrap)
}

#[test]
fn no_set_overflows_and_the_stated_bounds_hold() {
    for set in SETS {
        let peaks = Peaks::default();
        let [public, secret, sum] = run(set.secret_bound, set.l, &peaks);
        for (name, derived, stated) in [
            ("public operand", public, 27_000),
            ("secret operand", secret, 4_200),
            ("sum of products", sum, 1_800_000_000),
            ("narrowed", peaks.narrowed.get(), 30_000),
            ("reduced", peaks.reduced.get(), 4_500),
            ("inverse butterfly", peaks.sum.get(), 30_000),
            ("residue", peaks.residue.get(), 7_400),
            ("true digit", peaks.true_digit.get(), 2_521),
            ("computed digit", peaks.computed_digit.get(), 3_800),
        ] {
            assert!(derived <= stated, "{}, {name}: {derived} > {stated}", set.name);
        }
    }
}

#[test]
#[should_panic(expected = "a 32-bit lane overflows")]
fn the_proof_fails_for_too_many_terms() {
    run(1, 8, &Peaks::default());
}

#[test]
#[should_panic(expected = "the CRT is ambiguous")]
fn the_proof_fails_for_too_wide_a_secret() {
    run(5, 4, &Peaks::default());
}
