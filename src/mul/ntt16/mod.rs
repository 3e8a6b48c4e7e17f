//! The default multiplier: six-layer NTTs mod 4993 and 6529, in signed 16-bit arithmetic.
//!
//! Both primes are 1 mod 128, so x^256 + 1 splits into 64 factors x^4 − γ. Half their product,
//! 16.3 million, holds every sum, and the Chinese remainder theorem recovers it mod 2^16.
//!
//! [`transform`] has the algorithm, written once over the operations of [`Lanes`]. Each engine
//! runs it on its own instructions, and `bounds` runs it on intervals to prove that nothing
//! overflows. Every engine has the same operands, bit for bit.

#[cfg(test)]
mod bounds;
mod lanes;
mod portable;
mod tables;
mod transform;

use core::convert::Infallible;

pub(crate) use self::lanes::{Factors, Lanes, Modulus, Row, WideRow};
pub(crate) use self::portable::PortableLanes;
use super::words::Words;
use super::{Multiplier, Poly, SecretPoly};

type Public = Words<transform::Public<i16>>;
type Secret = Words<transform::Secret<i16>>;
type Accumulator = Words<transform::Sum<i32>>;

/// The multiplier, on the instructions that `L` stands for.
pub(crate) struct Ntt16<L>(pub(crate) L);

impl<L: Lanes<Short = i16, Long = i32>> Multiplier for Ntt16<L> {
    type Public = Public;
    type Secret = Secret;
    type Accumulator = Accumulator;
    type Error = Infallible;

    #[inline]
    fn transform_public(&mut self, a: &Poly, out: &mut Public) -> Result<(), Infallible> {
        self.0.enabled(
            &mut out.0,
            #[inline(always)]
            |lanes, out| transform::public(lanes, a, out),
        );
        Ok(())
    }

    #[inline]
    fn transform_secret(&mut self, s: &SecretPoly, out: &mut Secret) -> Result<(), Infallible> {
        self.0.enabled(
            &mut out.0,
            #[inline(always)]
            |lanes, out| transform::secret(lanes, s, out),
        );
        Ok(())
    }

    #[inline]
    fn accumulate(
        &mut self,
        sum: &mut Accumulator,
        a: &Public,
        s: &Secret,
    ) -> Result<(), Infallible> {
        self.0.enabled(
            &mut sum.0,
            #[inline(always)]
            |lanes, sum| transform::accumulate(lanes, sum, &a.0, &s.0),
        );
        Ok(())
    }

    #[inline]
    fn finish(&mut self, sum: &mut Accumulator, out: &mut Poly) -> Result<(), Infallible> {
        self.0.enabled(
            out,
            #[inline(always)]
            |lanes, out| transform::finish(lanes, &sum.0, out),
        );
        Ok(())
    }
}
