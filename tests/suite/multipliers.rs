//! The conformance check catches the faults that multipliers have had. That this crate's own pass
//! it is in `src/mul/tests.rs`.

use std::convert::Infallible;

use saber_kem::ParameterSet;
use saber_kem::mul::{Bounds, ConformanceError, Multiplier, Poly, SecretPoly, check_conformance};
use zeroize::Zeroize;

use crate::support::erased;

/// What an NTT mod `prime` computes, by way of integers.
#[derive(Clone, Copy)]
struct Model {
    prime: i32,
    /// Public coefficients from here on stand for negative numbers.
    negative_from: u16,
    /// x^256
    wrap: i32,
    /// The least and the greatest secret that the datapath has room for.
    range: (i8, i8),
}

const EXACT: Model = Model { prime: 25_166_081, negative_from: 4096, wrap: -1, range: (-5, 5) };

#[derive(Default)]
struct Integers(Vec<i32>);

impl Zeroize for Integers {
    fn zeroize(&mut self) {
        self.0.as_mut_slice().zeroize();
    }
}

impl Multiplier for Model {
    type Public = Integers;
    type Secret = Integers;
    type Accumulator = Integers;
    type Error = Infallible;

    fn transform_public(&mut self, a: &Poly, out: &mut Integers) -> Result<(), Infallible> {
        let lift = |c: u16| i32::from(c) - if c >= self.negative_from { 8192 } else { 0 };
        out.0 = a.coefficients().map(lift).to_vec();
        Ok(())
    }

    fn transform_secret(&mut self, s: &SecretPoly, out: &mut Integers) -> Result<(), Infallible> {
        out.0 = s.coefficients().map(|c| c.clamp(self.range.0, self.range.1).into()).to_vec();
        Ok(())
    }

    fn accumulate(
        &mut self,
        sum: &mut Integers,
        a: &Integers,
        s: &Integers,
    ) -> Result<(), Infallible> {
        sum.0.resize(512, 0);
        for (i, a) in a.0.iter().enumerate() {
            sum.0[i..].iter_mut().zip(&s.0).for_each(|(c, s)| *c += a * s);
        }
        Ok(())
    }

    fn finish(&mut self, sum: &mut Integers, out: &mut Poly) -> Result<(), Infallible> {
        let half = self.prime / 2;
        let centred = |c: i32| (c + half).rem_euclid(self.prime) - half;
        *out = Poly::from(std::array::from_fn(|i| {
            centred(sum.0[i] + self.wrap * sum.0[256 + i]) as u16
        }));
        Ok(())
    }
}

fn faulty_multipliers_are_caught<P: ParameterSet>() {
    assert_eq!(check_conformance::<P, _>(&mut { EXACT }), Ok(()));
    for (fault, mut model) in [
        ("the 23-bit prime", Model { prime: 8_380_417, ..EXACT }),
        ("the 24-bit prime", Model { prime: 16_760_833, ..EXACT }),
        ("an unsigned lift", Model { negative_from: 8192, ..EXACT }),
        ("a cyclic product", Model { wrap: 1, ..EXACT }),
        ("a narrow secret", Model { range: (-2, 2), ..EXACT }),
    ] {
        let result = check_conformance::<P, _>(&mut model);
        assert!(matches!(result, Err(ConformanceError::Mismatch { .. })), "{fault}");
    }
}

for_sets!([LightSaber Saber FireSaber] faulty_multipliers_are_caught);

/// A uSaber secret is −2 to 1, and no more may be asked of a multiplier, nor less.
fn uniform_secrets_have_their_own_range<P: ParameterSet>() {
    assert_eq!(Bounds::of::<P>().secret_range(), -2..=1);
    for (name, mut multiplier) in erased::all() {
        assert_eq!(check_conformance::<P, _>(&mut multiplier), Ok(()), "{name}");
    }
    assert_eq!(check_conformance::<P, _>(&mut Model { range: (-2, 1), ..EXACT }), Ok(()));
    for range in [(-1, 1), (-2, 0)] {
        let result = check_conformance::<P, _>(&mut Model { range, ..EXACT });
        assert!(matches!(result, Err(ConformanceError::Mismatch { .. })), "{range:?}");
    }
}

for_sets!([ULightSaber USaber UFireSaber] uniform_secrets_have_their_own_range);

#[test]
fn a_mismatch_says_where() {
    // Two products of 4095 and 4 reach 8,386,560 at x^255, just past half the prime.
    let error = check_conformance::<saber_kem::Saber, _>(&mut Model { prime: 16_760_833, ..EXACT })
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "wrong sum of 2 product(s), public coefficients all 4095, secret coefficients all at the \
         maximum: coefficient 255 is 6143, not 6144"
    );
}
