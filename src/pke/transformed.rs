//! Keys whose polynomials are already in the default multiplier's form.

use super::context::Context;
use super::layout::{self, PackedP};
use super::operands::{PublicOperands, SecretOperands};
use crate::arch::{Engine, NativePublic as Public, NativeSecret as Secret};
use crate::hash::Background;
use crate::mul::arithmetic::{Arithmetic, Preparable, replay};
use crate::params::{Ep, ParameterSet, Plain, Width};
use crate::wipe::Wiped;

/// A and b.
#[derive(Clone, Copy)]
pub(crate) struct TransformedPublic<P: ParameterSet> {
    a: P::Stored<P::Stored<Public>>,
    b: P::Stored<Public>,
}

impl<P: ParameterSet> TransformedPublic<P> {
    pub(crate) const ZERO: Self = Self { a: Plain::ZERO, b: Plain::ZERO };

    pub(crate) fn load<E: Engine, M: Preparable<Public = Public>>(
        &mut self,
        cx: &mut Context<P, E, M>,
        matrix: &P::PackedMatrix,
        pk: &P::EncapsulationKeyBuffer,
    ) -> Result<(), M::Error> {
        let entries = self.a.as_mut().iter_mut().flat_map(AsMut::as_mut);
        for (a, packed) in entries.zip(P::Eq::split(matrix.as_ref()).0) {
            cx.multiplier.transform_packed::<P::Eq>(cx.engine, &mut replay(packed.as_ref()), a)?;
        }
        for (b, packed) in self.b.as_mut().iter_mut().zip(layout::public_key::<P>(pk).0) {
            cx.multiplier.transform_packed::<Ep>(cx.engine, &mut replay(packed), b)?;
        }
        Ok(())
    }
}

impl<P: ParameterSet> Background for &TransformedPublic<P> {}

impl<P: ParameterSet, M: Preparable<Public = Public>> PublicOperands<P, M>
    for &TransformedPublic<P>
{
    #[inline]
    fn accumulate_a<E: Engine>(
        &mut self,
        cx: &mut Context<P, E, M>,
        sum: &mut M::Accumulator,
        (i, j): (usize, usize),
        s: &M::Secret,
        _: &mut impl Background,
    ) -> Result<(), M::Error> {
        cx.multiplier.accumulate(sum, &self.a.as_ref()[i].as_ref()[j], s)
    }

    #[inline]
    fn accumulate_b<E: Engine>(
        &self,
        cx: &mut Context<P, E, M>,
        sum: &mut M::Accumulator,
        j: usize,
        s: &M::Secret,
    ) -> Result<(), M::Error> {
        cx.multiplier.accumulate(sum, &self.b.as_ref()[j], s)
    }
}

/// s.
pub(crate) struct TransformedSecret<P: ParameterSet>(Wiped<P::Stored<Secret>>);

impl<P: ParameterSet> TransformedSecret<P> {
    pub(crate) const ZERO: Self = Self(Wiped::ZERO);

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.0.as_mut().copy_from_slice(other.0.as_ref());
    }

    pub(crate) fn load<E: Engine, M: Arithmetic<Secret = Secret>>(
        &mut self,
        cx: &mut Context<P, E, M>,
        sk: &P::PkeSecretKey,
    ) -> Result<(), M::Error> {
        for (s, packed) in self.0.as_mut().iter_mut().zip(P::Eq::split(sk.as_ref()).0) {
            cx.load_secret(packed, s)?;
        }
        Ok(())
    }
}

impl<P: ParameterSet, M: Arithmetic<Secret = Secret>> SecretOperands<P, M>
    for TransformedSecret<P>
{
    #[inline]
    fn accumulate<E: Engine>(
        &self,
        cx: &mut Context<P, E, M>,
        sum: &mut M::Accumulator,
        b: &[PackedP],
    ) -> Result<(), M::Error> {
        for (b, s) in b.iter().zip(self.0.as_ref()) {
            cx.accumulate::<Ep>(sum, &mut replay(b), s)?;
        }
        Ok(())
    }
}
