//! What the scheme asks of a multiplier.
//!
//! It is [`Multiplier`] with public operands taken as bytes. That lets a multiplier for small
//! targets unpack straight into its own form, a few bytes at a time.

use core::convert::Infallible;

use zeroize::Zeroize;

use super::{Bounds, Multiplier, Poly, SecretPoly};
use crate::params::Width;
use crate::plain::Plain;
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

    /// Whether a caller's [`Multiplier`] does the work.
    const IS_CALLERS: bool = false;

    /// Comes first in each part of an operation.
    fn begin(&mut self) -> Result<(), Self::Error> {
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

    /// The same for an `a` that lies whole in memory, where it can be read with no copy.
    #[inline(always)]
    fn accumulate_stored<W: Width>(
        &mut self,
        kernels: impl Kernels,
        sum: &mut Self::Accumulator,
        a: &W::Packed,
        s: &Self::Secret,
    ) -> Result<(), Self::Error> {
        self.accumulate_packed::<W>(kernels, sum, &mut replay(a.as_ref()), s)
    }

    fn finish(&mut self, sum: &mut Self::Accumulator, out: &mut Poly) -> Result<(), Self::Error>;

    /// Makes a finished sum ready for the next, which must have a product.
    #[inline]
    fn empty(sum: &mut Self::Accumulator) {
        sum.zeroize();
    }
}

/// An engine's own arithmetic, whose transformed public operands a prepared key can keep.
pub(crate) trait Preparable: Arithmetic<Error = Infallible> {
    type Public: Default;

    fn transform_stored<W: Width>(
        &mut self,
        kernels: impl Kernels,
        a: &W::Packed,
        out: &mut Self::Public,
    );

    fn accumulate(&mut self, sum: &mut Self::Accumulator, a: &Self::Public, s: &Self::Secret);
}

/// A caller's multiplier, for one operation.
pub(crate) struct Plugged<'a, M> {
    multiplier: &'a mut M,
    /// What it has yet to be told. An operation begins only once.
    bounds: Option<Bounds>,
}

impl<'a, M> Plugged<'a, M> {
    #[inline]
    pub(crate) fn new(multiplier: &'a mut M, bounds: Bounds) -> Self {
        Self { multiplier, bounds: Some(bounds) }
    }
}

impl<M: Multiplier> Arithmetic for Plugged<'_, M> {
    type Secret = M::Secret;
    type Accumulator = M::Accumulator;
    type Error = M::Error;
    type Scratch = (M::Public, Poly, [u8; 32 * 13]);

    const IS_CALLERS: bool = true;

    #[inline]
    fn begin(&mut self) -> Result<(), M::Error> {
        self.bounds.take().map_or(Ok(()), |bounds| self.multiplier.begin(bounds))
    }

    #[inline]
    fn transform_secret(&mut self, s: &SecretPoly, out: &mut M::Secret) -> Result<(), M::Error> {
        self.multiplier.transform_secret(s, out)
    }

    #[inline(never)]
    fn accumulate_packed<W: Width>(
        &mut self,
        kernels: impl Kernels,
        sum: &mut M::Accumulator,
        a: Source,
        s: &M::Secret,
    ) -> Result<(), M::Error> {
        let mut public = M::Public::default();
        {
            let (mut packed, mut poly) = (W::Packed::ZERO, Poly::default());
            a(packed.as_mut());
            kernels.unpack::<W>(&packed, &mut poly);
            self.multiplier.transform_public(&poly, &mut public)?;
        }
        self.multiplier.accumulate(sum, &public, s)
    }

    #[inline]
    fn finish(&mut self, sum: &mut M::Accumulator, out: &mut Poly) -> Result<(), M::Error> {
        self.multiplier.finish(sum, out)
    }

    /// A caller's empty sum is its default, which may not be its zero. That is made in this frame, so
    /// that the operation's own does not grow.
    #[inline(never)]
    fn empty(sum: &mut M::Accumulator) {
        sum.zeroize();
        *sum = M::Accumulator::default();
    }
}
