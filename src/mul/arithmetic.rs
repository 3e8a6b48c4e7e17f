//! What the scheme asks of a multiplier.
//!
//! It is [`Multiplier`] with public operands taken as bytes. That lets a multiplier for small
//! targets unpack straight into its own form, a few bytes at a time.

use zeroize::Zeroize;

use super::{Bounds, Multiplier, Poly, SecretPoly};
use crate::params::{Plain, Width};
use crate::ring::Kernels;

/// Fills its argument, whose length is a multiple of 8, with the next bytes of a packed polynomial.
pub(crate) type Source<'a> = &'a mut dyn FnMut(&mut [u8]);

/// A [`Source`] of `bytes`.
#[inline]
pub(crate) fn replay(mut bytes: &[u8]) -> impl FnMut(&mut [u8]) {
    move |out| {
        debug_assert!(out.len() <= bytes.len());
        if let Some(next) = bytes.split_off(..out.len()) {
            out.copy_from_slice(next);
        }
    }
}

/// Sums of products, under the contract of [`Multiplier`].
pub(crate) trait Arithmetic {
    type Secret: Default + Zeroize;
    type Accumulator: Default + Zeroize;
    type Error;
    /// As large as what [`Self::accumulate_packed`] keeps on the stack.
    type Scratch;

    fn begin(&mut self, _: Bounds) -> Result<(), Self::Error> {
        Ok(())
    }

    fn transform_secret(
        &mut self,
        s: &SecretPoly,
        out: &mut Self::Secret,
    ) -> Result<(), Self::Error>;

    /// `sum += a·s`, where `a` is packed at the width `W`.
    fn accumulate_packed<W: Width>(
        &mut self,
        kernels: impl Kernels,
        sum: &mut Self::Accumulator,
        a: Source,
        s: &Self::Secret,
    ) -> Result<(), Self::Error>;

    fn finish(&mut self, sum: &mut Self::Accumulator, out: &mut Poly) -> Result<(), Self::Error>;
}

/// Arithmetic whose transformed public operands a prepared key can keep.
pub(crate) trait Preparable: Arithmetic {
    type Public: Default;

    fn transform_packed<W: Width>(
        &mut self,
        kernels: impl Kernels,
        a: Source,
        out: &mut Self::Public,
    ) -> Result<(), Self::Error>;

    fn accumulate(
        &mut self,
        sum: &mut Self::Accumulator,
        a: &Self::Public,
        s: &Self::Secret,
    ) -> Result<(), Self::Error>;

    /// [`Arithmetic::accumulate_packed`], by way of a whole transformed operand.
    #[inline(never)]
    fn transform_and_accumulate<W: Width>(
        &mut self,
        kernels: impl Kernels,
        sum: &mut Self::Accumulator,
        a: Source,
        s: &Self::Secret,
    ) -> Result<(), Self::Error> {
        let mut public = Self::Public::default();
        self.transform_packed::<W>(kernels, a, &mut public)?;
        self.accumulate(sum, &public, s)
    }
}

impl<M: Multiplier> Arithmetic for M {
    type Secret = M::Secret;
    type Accumulator = M::Accumulator;
    type Error = M::Error;
    type Scratch = (M::Public, Poly, [u8; 32 * 13]);

    #[inline]
    fn begin(&mut self, bounds: Bounds) -> Result<(), M::Error> {
        Multiplier::begin(self, bounds)
    }

    #[inline]
    fn transform_secret(&mut self, s: &SecretPoly, out: &mut M::Secret) -> Result<(), M::Error> {
        Multiplier::transform_secret(self, s, out)
    }

    #[inline]
    fn accumulate_packed<W: Width>(
        &mut self,
        kernels: impl Kernels,
        sum: &mut M::Accumulator,
        a: Source,
        s: &M::Secret,
    ) -> Result<(), M::Error> {
        self.transform_and_accumulate::<W>(kernels, sum, a, s)
    }

    #[inline]
    fn finish(&mut self, sum: &mut M::Accumulator, out: &mut Poly) -> Result<(), M::Error> {
        Multiplier::finish(self, sum, out)
    }
}

impl<M: Multiplier> Preparable for M {
    type Public = M::Public;

    #[inline]
    fn transform_packed<W: Width>(
        &mut self,
        kernels: impl Kernels,
        a: Source,
        out: &mut M::Public,
    ) -> Result<(), M::Error> {
        let (mut packed, mut poly) = (W::Packed::ZERO, Poly::default());
        a(packed.as_mut());
        kernels.unpack::<W>(&packed, &mut poly);
        self.transform_public(&poly, out)
    }

    #[inline]
    fn accumulate(
        &mut self,
        sum: &mut M::Accumulator,
        a: &M::Public,
        s: &M::Secret,
    ) -> Result<(), M::Error> {
        Multiplier::accumulate(self, sum, a, s)
    }
}
