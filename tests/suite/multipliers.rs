//! The conformance check catches the faults that multipliers have had. That this crate's own pass
//! it is in `src/mul/tests.rs`.

use std::convert::Infallible;

use saber_kem::ParameterSet;
use saber_kem::mul::{ConformanceError, Multiplier, Poly, SecretPoly, check_conformance};
use zeroize::Zeroize;

/// What an NTT mod `prime` computes, by way of integers.
#[derive(Clone, Copy)]
struct Model {
    prime: i32,
    /// Public coefficients from here on stand for negative numbers.
    negative_from: u16,
    /// x^256
    wrap: i32,
    /// The largest secret magnitude that the datapath has room for.
    magnitude: i8,
}

const EXACT: Model = Model { prime: 25_166_081, negative_from: 4096, wrap: -1, magnitude: 5 };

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
        out.0 = s.coefficients().map(|c| c.clamp(-self.magnitude, self.magnitude).into()).to_vec();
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
        ("a narrow secret", Model { magnitude: 2, ..EXACT }),
    ] {
        let result = check_conformance::<P, _>(&mut model);
        assert!(matches!(result, Err(ConformanceError::Mismatch { .. })), "{fault}");
    }
}

for_each_set!(faulty_multipliers_are_caught);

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
