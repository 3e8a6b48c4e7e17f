//! The default multiplier: six-layer NTTs mod 4993 and 6529, in signed 16-bit arithmetic.
//!
//! Both primes are 1 mod 128, so x^256 + 1 splits into 64 factors x^4 − γ. Half their product,
//! 16.3 million, holds every sum, and the Chinese remainder theorem recovers it mod 2^16.
//!
//! [`transform`] has the algorithm, written once over the operations of [`Lanes`]. Each engine
//! runs it on its own instructions, and `bounds` runs it on intervals to prove that nothing
//! overflows. Every engine computes the same lanes, up to their order within a row.

#[cfg(test)]
mod bounds;
mod lanes;
mod passes;
mod portable;
mod rows;
mod span;
mod steps;
mod tables;
pub(crate) mod transform;
#[cfg(test)]
mod twice;
#[cfg(any(saber_avx2, test))]
mod two_primes;

use core::convert::Infallible;
use core::mem::replace;

pub(crate) use self::lanes::Lanes;
pub(crate) use self::portable::PortableLanes;
pub(crate) use self::rows::{Factors, Modulus, Row, WideRow};
pub(crate) use self::span::OnePrime;
pub(crate) use self::steps::Steps;
#[cfg(test)]
pub(crate) use self::twice::Twice;
#[cfg(any(saber_avx2, test))]
pub(crate) use self::two_primes::TwoPrimes;
use super::arithmetic::{Arithmetic, Preparable, Source};
use super::words::Words;
use super::{Poly, SecretPoly};
use crate::params::Width;
use crate::plain::Plain;
use crate::ring::Kernels;
use crate::wipe::{Passing, Wiped};

type Public = Words<transform::Public<i16>>;
type Secret = Words<transform::Secret<i16>>;
type Accumulator = Words<Sum>;

/// The first product is written over the rows, so that nothing need clear them between two sums.
#[derive(Clone, Copy)]
pub(crate) struct Sum {
    pub(super) rows: transform::Sum<i32>,
    has_terms: bool,
}

impl Plain for Sum {
    const ZERO: Self = Self { rows: Plain::ZERO, has_terms: false };
}

impl Sum {
    #[inline]
    fn add(&mut self, lanes: impl Steps, a: &transform::Public<i16>, s: &Secret) {
        if replace(&mut self.has_terms, true) {
            lanes.accumulate::<false>(&mut self.rows, a, &s.0);
        } else {
            lanes.accumulate::<true>(&mut self.rows, a, &s.0);
        }
    }
}

/// The multiplier, on the instructions that `L` stands for.
///
/// It holds the working space of its steps, which is so cleared once in an operation,
/// and not once in each step.
pub(crate) struct Ntt16<L> {
    lanes: L,
    packed: [u8; 32 * 13],
    unpacked: Passing<Poly>,
    rows: Passing<Wiped<transform::Rows<i16>>>,
}

impl<L: Steps> Ntt16<L> {
    #[inline(always)]
    pub(crate) fn new(lanes: L) -> Self {
        Self { lanes, packed: Plain::ZERO, unpacked: Passing::default(), rows: Passing::default() }
    }

    #[inline]
    fn accumulate_unpacked(&mut self, sum: &mut Accumulator, s: &Secret) {
        self.lanes.public(&self.unpacked, &mut self.rows);
        sum.0.add(self.lanes, &self.rows, s);
    }
}

impl<L: Steps> Arithmetic for Ntt16<L> {
    type Secret = Secret;
    type Accumulator = Accumulator;
    type Error = Infallible;
    type Scratch = Self;

    #[inline]
    fn transform_secret(&mut self, s: &SecretPoly, out: &mut Secret) -> Result<(), Infallible> {
        self.lanes.secret(s, &mut self.rows, &mut out.0);
        Ok(())
    }

    #[inline]
    fn accumulate_packed<W: Width>(
        &mut self,
        kernels: impl Kernels,
        sum: &mut Accumulator,
        a: Source,
        s: &Secret,
    ) -> Result<(), Infallible> {
        const { assert!(W::BITS <= 13) };
        let packed = &mut W::split_mut(&mut self.packed).0[0];
        a(packed.as_mut());
        kernels.unpack_centred::<W>(packed, &mut self.unpacked);
        self.accumulate_unpacked(sum, s);
        Ok(())
    }

    /// A load that spans two stores of a fresh copy would wait for both to reach the cache.
    #[inline]
    fn accumulate_stored<W: Width>(
        &mut self,
        kernels: impl Kernels,
        sum: &mut Accumulator,
        a: &W::Packed,
        s: &Secret,
    ) -> Result<(), Infallible> {
        kernels.unpack_centred::<W>(a, &mut self.unpacked);
        self.accumulate_unpacked(sum, s);
        Ok(())
    }

    #[inline]
    fn finish(&mut self, sum: &mut Accumulator, out: &mut Poly) -> Result<(), Infallible> {
        self.lanes.finish(&sum.0.rows, &mut self.rows, out);
        Ok(())
    }

    #[inline]
    fn empty(sum: &mut Accumulator) {
        sum.0.has_terms = false;
    }
}

impl<L: Steps> Preparable for Ntt16<L> {
    type Public = Public;

    #[inline]
    fn transform_stored<W: Width>(&mut self, on: impl Kernels, a: &W::Packed, out: &mut Public) {
        on.unpack_centred::<W>(a, &mut self.unpacked);
        self.lanes.public(&self.unpacked, &mut out.0);
    }

    #[inline]
    fn accumulate(&mut self, sum: &mut Accumulator, a: &Public, s: &Secret) {
        sum.0.add(self.lanes, &a.0, s);
    }
}
