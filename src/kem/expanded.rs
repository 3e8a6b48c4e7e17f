//! What a prepared key works out once, and how the scheme reads it.
//!
//! The default multiplier finds every polynomial transformed. A caller's multiplier is spared the
//! XOF, but does its own transforms.

use crate::arch::{NativePublic, NativeSecret};
use crate::hash::Hasher;
use crate::mul::arithmetic::Preparable;
use crate::params::{Ep, PackedP, ParameterSet, Width};
use crate::plain::Plain;
use crate::platform::{Context, Fast, Outcome, Platform, Secret, Sum};
use crate::scheme::layout;
use crate::scheme::operands::{PublicKey, SecretKey};

/// What follows from a public key, other than F(pk).
#[derive(Clone, Copy)]
pub(super) struct Expanded<P: ParameterSet> {
    a: P::Stored<P::Stored<NativePublic>>,
    b: P::Stored<NativePublic>,
    packed_a: P::PackedMatrix,
}

impl<P: ParameterSet> Expanded<P> {
    pub(super) const ZERO: Self = Self { a: Plain::ZERO, b: Plain::ZERO, packed_a: Plain::ZERO };

    pub(super) fn load(&mut self, cx: &mut Context<P, Fast>, pk: &P::EncapsulationKeyBuffer) {
        let Ok(()) = cx.xof(layout::public_key::<P>(pk).1, self.packed_a.as_mut());
        self.transform(cx, pk);
    }

    /// As [`Self::load`], and F(pk) too, which can run beside the matrix.
    pub(super) fn load_and_hash(
        &mut self,
        cx: &mut Context<P, Fast>,
        pk: &P::EncapsulationKeyBuffer,
        pk_hash: &mut [u8; 32],
    ) {
        {
            let matrix = &mut pk.matrix(cx);
            let Ok(()) = pk.digest(cx, pk_hash);
            let Ok(()) = cx.hasher.read(matrix, self.packed_a.as_mut());
        }
        self.transform(cx, pk);
    }

    fn transform(&mut self, cx: &mut Context<P, Fast>, pk: &P::EncapsulationKeyBuffer) {
        let entries = self.a.as_mut().iter_mut().flat_map(AsMut::as_mut);
        for (out, packed) in entries.zip(P::Eq::split(self.packed_a.as_ref()).0) {
            cx.arithmetic.transform_stored::<P::Eq>(cx.kernels, packed, out);
        }
        for (out, packed) in self.b.as_mut().iter_mut().zip(layout::public_key::<P>(pk).0) {
            cx.arithmetic.transform_stored::<Ep>(cx.kernels, packed, out);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct PreparedPublic<'a, P: ParameterSet> {
    pub(super) pk: &'a P::EncapsulationKeyBuffer,
    pub(super) pk_hash: &'a [u8; 32],
    pub(super) expanded: &'a Expanded<P>,
}

impl<P: ParameterSet, X: Platform> PublicKey<P, X> for PreparedPublic<'_, P> {
    type Matrix = ();

    fn matrix(self, _: &mut Context<P, X>) {}

    fn digest(self, _: &mut Context<P, X>, out: &mut [u8; 32]) -> Outcome<X> {
        *out = *self.pk_hash;
        Ok(())
    }

    #[inline]
    fn add_a(
        self,
        cx: &mut Context<P, X>,
        sum: &mut Sum<X>,
        (): &mut (),
        (i, j): (usize, usize),
        s: &Secret<X>,
    ) -> Outcome<X> {
        let packed = &P::Eq::split(self.expanded.packed_a.as_ref()).0[P::L * i + j];
        X::add_prepared::<P, P::Eq>(cx, sum, (packed, &self.expanded.a.as_ref()[i].as_ref()[j]), s)
    }

    #[inline]
    fn add_b(
        self,
        cx: &mut Context<P, X>,
        sum: &mut Sum<X>,
        j: usize,
        s: &Secret<X>,
    ) -> Outcome<X> {
        let packed = &layout::public_key::<P>(self.pk).0[j];
        X::add_prepared::<P, Ep>(cx, sum, (packed, &self.expanded.b.as_ref()[j]), s)
    }
}

#[derive(Clone, Copy)]
pub(super) struct PreparedSecret<'a, P: ParameterSet> {
    pub(super) packed: &'a P::PkeSecretKey,
    pub(super) transformed: &'a [NativeSecret],
}

impl<P: ParameterSet, X: Platform> SecretKey<P, X> for PreparedSecret<'_, P> {
    #[inline]
    fn add_products(self, cx: &mut Context<P, X>, sum: &mut Sum<X>, b: &[PackedP]) -> Outcome<X> {
        match X::prepared_secret(self.transformed) {
            Some(s) => b.iter().zip(s).try_for_each(|(b, s)| cx.add_product::<Ep>(sum, b, s)),
            None => self.packed.add_products(cx, sum, b),
        }
    }
}
