//! The full NTT mod P = 2^24 − 2^14 + 1.
//!
//! An NTT multiplies over the integers only while every coefficient stays within ±P/2. One product
//! always does, but a sum of l products need not. So the accumulator tracks the worst case of what
//! it holds, and goes back to coefficients before another product could pass the limit. That
//! depends on the parameter set alone, never on the data.
//!
//! Two of Saber's products pass the limit by a thousandth. So a public operand's constant term stays
//! out of the NTT, and multiplies the secret directly. Then they fit.

mod transform;

use core::convert::Infallible;

use zeroize::Zeroize;

use self::transform::{
    EXACT_LIMIT, MAX_PENDING, SCALE, Square, add, forward, inverse, multiply, reduce,
};
use super::operand::{Operand, PUBLIC, SECRET, SUM};
use super::times::Times;
use super::{Bounds, Multiplier, PUBLIC_BOUND, Poly, SecretPoly, centred};
use crate::params::{N, SETS};
use crate::plain::Plain;
use crate::simd::vectorised;

/// How far the secret bounds of the products in one sum may add up. Each unit of them adds at most
/// N − 1 public coefficients to a coefficient over the integers.
///
/// Counting in these units takes no multiply, which some cores must not use.
#[expect(clippy::integer_division_remainder_used, reason = "compile time only")]
const MAX_WEIGHT: i32 = (EXACT_LIMIT / ((N as i64 - 1) * PUBLIC_BOUND)) as i32;

/// The largest secret magnitude of any set. Every set must fit the transform's limits.
const WIDEST_SECRET: i8 = {
    let (mut widest, mut i) = (0, 0);
    while i < SETS.len() {
        assert!(SETS[i].secret_bound as i32 <= MAX_WEIGHT);
        assert!(SETS[i].l as i64 <= MAX_PENDING);
        if SETS[i].secret_bound > widest {
            widest = SETS[i].secret_bound;
        }
        i += 1;
    }
    widest
};

/// The full eight-layer NTT mod 2^24 − 2^14 + 1, the prime of the unified Dilithium and Saber
/// processor of Aikata, Mert and others.
///
/// That prime cannot hold a worst-case sum of products. This multiplier is exact all the same,
/// because it transforms back before a sum could outgrow it.
///
/// It multiplies 32 bits by 32 into 64, which takes **a time that depends on the secret** on
/// Cortex-M3, and is a library call on Cortex-M0 and M23. Do not use it there, or on any other core
/// whose long multiplies you do not trust.
///
/// ```
/// use saber_kem::mul::{Ntt24, check_conformance};
///
/// assert!(check_conformance::<saber_kem::FireSaber, _>(&mut Ntt24::new()).is_ok());
/// ```
#[derive(Clone, Debug)]
pub struct Ntt24 {
    /// The secret bound of the set in use.
    weight: i32,
}

impl Ntt24 {
    /// Creates the multiplier.
    #[must_use]
    pub const fn new() -> Self {
        Self { weight: WIDEST_SECRET as i32 }
    }
}

impl Default for Ntt24 {
    fn default() -> Self {
        Self::new()
    }
}

/// An operand's transform, and what of it the constant term's product needs.
#[derive(Clone, Copy)]
#[repr(C)]
#[expect(missing_debug_implementations, reason = "it is seen only inside an `Operand`")]
pub struct Transformed<T> {
    values: Square,
    direct: T,
}

impl<T: Plain> Plain for Transformed<T> {
    const ZERO: Self = Self { values: Plain::ZERO, direct: T::ZERO };
}

/// A sum in two parts.
#[derive(Debug, Default)]
pub struct SplitSum {
    /// The latest products, in the NTT domain.
    pending: Operand<Ntt24, SUM, Square>,
    /// The sum of their secret bounds: at most [`MAX_WEIGHT`].
    pending_weight: i32,
    /// The rest, as coefficients mod 2^16.
    settled: Operand<Ntt24, SUM, [u16; N]>,
}

impl SplitSum {
    #[rustfmt::skip]
    fn settle(&mut self) {
        vectorised(self, #[inline(always)] |shuffles, sum| {
            inverse(shuffles, &mut sum.pending.0);
            for (c, pending) in sum.settled.0.iter_mut().zip(sum.pending.0.as_flattened_mut()) {
                *c = c.wrapping_add(reduce(core::mem::take(pending)) as u16);
            }
        });
        self.pending_weight = 0;
    }
}

impl Zeroize for SplitSum {
    fn zeroize(&mut self) {
        self.pending.zeroize();
        self.pending_weight = 0;
        self.settled.zeroize();
    }
}

impl Multiplier for Ntt24 {
    type Public = Operand<Self, PUBLIC, Transformed<u16>>;
    type Secret = Operand<Self, SECRET, Transformed<[i8; N]>>;
    type Accumulator = SplitSum;
    type Error = Infallible;

    fn begin(&mut self, bounds: Bounds) -> Result<(), Infallible> {
        self.weight = bounds.secret_bound.into();
        Ok(())
    }

    fn transform_public(&mut self, a: &Poly, out: &mut Self::Public) -> Result<(), Infallible> {
        let Transformed { values, direct } = &mut out.0;
        lift(&a.0, |a| centred(a).into(), values);
        (values[0][0], *direct) = (0, a.0[0]);
        transform(values);
        Ok(())
    }

    fn transform_secret(
        &mut self,
        s: &SecretPoly,
        out: &mut Self::Secret,
    ) -> Result<(), Infallible> {
        let Transformed { values, direct } = &mut out.0;
        lift(&s.0, |s| i32::from(s).times(SCALE), values);
        *direct = s.0;
        transform(values);
        Ok(())
    }

    #[rustfmt::skip]
    fn accumulate(
        &mut self,
        sum: &mut SplitSum,
        a: &Self::Public,
        s: &Self::Secret,
    ) -> Result<(), Infallible> {
        if sum.pending_weight + self.weight > MAX_WEIGHT {
            sum.settle();
        }
        sum.pending_weight += self.weight;
        let (a, s) = (&a.0, &s.0);
        vectorised(sum, #[inline(always)] |_, sum| {
            let terms = a.values.as_flattened().iter().zip(s.values.as_flattened());
            for (c, (&a, &s)) in sum.pending.0.as_flattened_mut().iter_mut().zip(terms) {
                *c = add(*c, multiply(a, s));
            }
            for (c, &s) in sum.settled.0.iter_mut().zip(&s.direct) {
                *c = c.wrapping_add(a.direct.times(s as u16));
            }
        });
        Ok(())
    }

    fn finish(&mut self, sum: &mut SplitSum, out: &mut Poly) -> Result<(), Infallible> {
        sum.settle();
        out.0 = sum.settled.0;
        Ok(())
    }
}

#[rustfmt::skip]
fn lift<T: Copy>(coefficients: &[T; N], widen: impl Fn(T) -> i32, out: &mut Square) {
    vectorised(out, #[inline(always)] |_, out| {
        for (value, &c) in out.as_flattened_mut().iter_mut().zip(coefficients) {
            *value = widen(c);
        }
    });
}

#[rustfmt::skip]
#[expect(clippy::redundant_closure, reason = "nothing forces a function's own `call_once` inline")]
fn transform(values: &mut Square) {
    vectorised(values, #[inline(always)] |shuffles, values| forward(shuffles, values));
}

#[cfg(test)]
mod tests {
    use super::transform::P;
    use super::*;
    use crate::params::{FireSaber, LightSaber, Saber};

    /// How many products wait for one inverse transform.
    fn batch(multiplier: &mut Ntt24) -> i32 {
        let mut sum = SplitSum::default();
        let pending = [(); 4].map(|()| {
            let Ok(()) = multiplier.accumulate(&mut sum, &Operand::default(), &Operand::default());
            sum.pending_weight / multiplier.weight
        });
        pending.into_iter().fold(0, i32::max)
    }

    /// Transforming back too often would still be exact, and only slower.
    #[test]
    fn products_wait_for_as_long_as_the_prime_allows() {
        let sets = [Bounds::of::<LightSaber>(), Bounds::of::<Saber>(), Bounds::of::<FireSaber>()];
        let mut multiplier = Ntt24::new();
        assert_eq!(multiplier.weight, 5, "it must be exact with no `begin`");
        let batches = sets.map(|bounds| {
            let Ok(()) = multiplier.begin(bounds);
            batch(&mut multiplier)
        });
        assert_eq!(batches, [1, 2, 2]);
    }

    /// A result is reduced to a little over P/2, so a little under P/2 is certain.
    #[test]
    fn the_limit_is_just_below_half_the_prime() {
        assert!((P / 2 * 255 / 256..P / 2).contains(&EXACT_LIMIT), "{EXACT_LIMIT}");
    }
}
