//! The multipliers for small cores: a six-layer NTT mod one 25-bit prime, in 32-bit arithmetic.
//!
//! [`Ntt32`] keeps secrets and sums transformed. [`Compact`] keeps them as coefficients, and so
//! repeats two transforms for each product in less than half the memory.

#[cfg(test)]
mod bounds;
#[cfg(all(saber_dsp, feature = "_internals"))]
pub(crate) mod comparison;
#[cfg(any(not(saber_dsp), feature = "_internals"))]
#[cfg_attr(saber_mulh, allow(dead_code, reason = "`Highs` takes its place"))]
mod halves;
#[cfg(any(test, all(saber_dsp, feature = "_internals")))]
mod long;
#[cfg(any(not(saber_dsp), feature = "_internals"))]
mod loops;
mod passes;
#[cfg(test)]
mod range;
mod tables;
mod transform;
mod word;

use core::convert::Infallible;
use core::mem::MaybeUninit;

#[cfg(any(not(saber_dsp), feature = "_internals"))]
#[cfg(any(not(saber_mulh), test))]
pub(crate) use self::halves::Halves;
#[cfg(any(saber_mulh, test))]
pub(crate) use self::loops::{Loops, Products};
pub(crate) use self::passes::{Passes, Spectrum};
#[cfg(any(saber_dsp, saber_mulh, test))]
pub(crate) use self::tables::{P, Twiddle};
use self::transform::Nibbles;
#[cfg(saber_dsp)]
pub(crate) use self::{
    passes::Quarter,
    tables::{Family, GAMMAS},
};
use super::arithmetic::{Arithmetic, Preparable, Source, replay};
use super::words::Words;
use super::{Poly, SecretPoly};
use crate::params::{N, Width};
use crate::ring::Kernels;
use crate::wipe::wipe;
use crate::zeros;

/// The fast one: three times 1 KiB of operands.
#[cfg_attr(not(any(saber_small_core, test)), allow(dead_code, reason = "other CPUs have `Ntt16`"))]
pub(crate) struct Ntt32<X>(pub(crate) X);

impl<X: Passes> Arithmetic for Ntt32<X> {
    type Secret = Words<Spectrum<X::Word>>;
    type Accumulator = Words<Spectrum<X::Word>>;
    type Error = Infallible;
    type Scratch = Spectrum<X::Word>;

    fn transform_secret(
        &mut self,
        s: &SecretPoly,
        out: &mut Self::Secret,
    ) -> Result<(), Infallible> {
        transform::secret::<X>(s, &mut out.0);
        Ok(())
    }

    #[inline(never)]
    fn accumulate_packed<W: Width>(
        &mut self,
        _: impl Kernels,
        sum: &mut Self::Accumulator,
        a: Source,
        s: &Self::Secret,
    ) -> Result<(), Infallible> {
        let mut place = MaybeUninit::uninit();
        let public: &mut Words<_> = zeros::init(&mut place);
        transform::public::<X, W>(a, &mut public.0);
        self.accumulate(sum, public, s);
        Ok(())
    }

    fn finish(&mut self, sum: &mut Self::Accumulator, out: &mut Poly) -> Result<(), Infallible> {
        transform::inverse::<X, false>(&mut sum.0, &mut out.0);
        Ok(())
    }
}

impl<X: Passes> Preparable for Ntt32<X> {
    type Public = Words<Spectrum<X::Word>>;

    #[inline]
    fn transform_stored<W: Width>(
        &mut self,
        _: impl Kernels,
        a: &W::Packed,
        out: &mut Self::Public,
    ) {
        transform::public::<X, W>(&mut replay(a.as_ref()), &mut out.0);
    }

    #[inline]
    fn accumulate(&mut self, sum: &mut Self::Accumulator, a: &Self::Public, s: &Self::Secret) {
        X::add_leaf_products(&mut sum.0, &a.0, &s.0);
    }
}

/// The small one: a secret takes 128 bytes and a sum 512.
pub(crate) struct Compact<X>(pub(crate) X);

impl<X: Passes> Compact<X> {
    /// Multiplies `a` by `s`, of which only a quarter is ever transformed at once.
    #[inline(never)]
    fn multiply(a: &mut Spectrum<X::Word>, s: &Nibbles) {
        let mut place = MaybeUninit::uninit();
        let quarter = zeros::init(&mut place);
        for (i, a) in a.as_chunks_mut().0.iter_mut().enumerate() {
            transform::secret_quarter::<X>(s, i, quarter);
            X::multiply_leaves(a, quarter, i);
        }
        wipe(quarter);
    }
}

impl<X: Passes> Arithmetic for Compact<X> {
    type Secret = Words<Nibbles>;
    type Accumulator = Words<[u16; N]>;
    type Error = Infallible;
    type Scratch = Spectrum<X::Word>;

    fn transform_secret(
        &mut self,
        s: &SecretPoly,
        out: &mut Self::Secret,
    ) -> Result<(), Infallible> {
        transform::to_nibbles(s, &mut out.0);
        Ok(())
    }

    #[inline(never)]
    fn accumulate_packed<W: Width>(
        &mut self,
        _: impl Kernels,
        sum: &mut Self::Accumulator,
        a: Source,
        s: &Self::Secret,
    ) -> Result<(), Infallible> {
        let mut place = MaybeUninit::uninit();
        let product = zeros::init(&mut place);
        transform::public::<X, W>(a, product);
        Self::multiply(product, &s.0);
        transform::inverse::<X, true>(product, &mut sum.0);
        wipe(product);
        Ok(())
    }

    fn finish(&mut self, sum: &mut Self::Accumulator, out: &mut Poly) -> Result<(), Infallible> {
        out.0 = sum.0;
        Ok(())
    }
}
