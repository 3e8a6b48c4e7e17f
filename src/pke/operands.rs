//! Where the scheme gets a key's polynomials: from its encoding, or from a prepared key.

use zeroize::Zeroizing;

use super::context::Context;
use super::layout::{self, PackedP};
use crate::arch::Engine;
use crate::hash::{Background, Hashes, State, Xof};
use crate::mul::arithmetic::{Arithmetic, replay};
use crate::params::{Ep, ParameterSet, Width};

/// The polynomials of a public key.
///
/// The entries of A are asked for once each, row by row, as the XOF yields them.
pub(crate) trait PublicOperands<P: ParameterSet, M: Arithmetic>: Background {
    /// `sum += A[i][j]·s`
    fn accumulate_a<E: Engine>(
        &mut self,
        cx: &mut Context<P, E, M>,
        sum: &mut M::Accumulator,
        index: (usize, usize),
        s: &M::Secret,
        beside: &mut impl Background,
    ) -> Result<(), M::Error>;

    /// `sum += b[j]·s`
    fn accumulate_b<E: Engine>(
        &self,
        cx: &mut Context<P, E, M>,
        sum: &mut M::Accumulator,
        j: usize,
        s: &M::Secret,
    ) -> Result<(), M::Error>;
}

/// The polynomials of a secret key.
pub(crate) trait SecretOperands<P: ParameterSet, M: Arithmetic> {
    /// `sum += Σ b[j]·s[j]`
    fn accumulate<E: Engine>(
        &self,
        cx: &mut Context<P, E, M>,
        sum: &mut M::Accumulator,
        b: &[PackedP],
    ) -> Result<(), M::Error>;
}

/// The stream of bytes that A is unpacked from.
#[inline]
pub(crate) fn matrix_xof<P: ParameterSet, H: Hashes>(hashes: H, seed_a: &[u8; 32]) -> H::XofAhead {
    hashes.xof_ahead(seed_a, size_of::<P::PackedMatrix>())
}

/// `sum += a·s`, where `a` is the next entry of A. No more of A than that is ever unpacked.
#[inline]
pub(super) fn accumulate_next<P: ParameterSet, E: Engine, M: Arithmetic>(
    cx: &mut Context<P, E, M>,
    sum: &mut M::Accumulator,
    matrix: &mut impl Xof,
    s: &M::Secret,
    beside: &mut impl Background,
) -> Result<(), M::Error> {
    cx.accumulate::<P::Eq>(sum, &mut |out| matrix.read(out, beside), s)
}

/// A public key as bytes, with A streamed from `X`.
pub(crate) struct Streamed<'a, P: ParameterSet, X> {
    matrix: X,
    pk: &'a P::EncapsulationKeyBuffer,
}

/// The operands of `pk`, with A expanded from its seed as it is needed.
#[inline]
pub(crate) fn from_seed<P: ParameterSet, H: Hashes>(
    hashes: H,
    pk: &P::EncapsulationKeyBuffer,
) -> Streamed<'_, P, H::XofAhead> {
    let seed_a = layout::public_key::<P>(pk).1;
    Streamed { matrix: matrix_xof::<P, H>(hashes, seed_a), pk }
}

/// The operands of `pk`, whose `matrix` has been expanded already.
#[inline]
pub(crate) fn from_matrix<'a, P: ParameterSet>(
    matrix: &'a P::PackedMatrix,
    pk: &'a P::EncapsulationKeyBuffer,
) -> Streamed<'a, P, Replay<impl FnMut(&mut [u8])>> {
    Streamed { matrix: Replay(replay(matrix.as_ref())), pk }
}

impl<P: ParameterSet, X: Background> Background for Streamed<'_, P, X> {
    #[inline]
    fn next_state(&mut self) -> Option<&mut State> {
        self.matrix.next_state()
    }
}

impl<P: ParameterSet, M: Arithmetic, X: Xof + Background> PublicOperands<P, M>
    for Streamed<'_, P, X>
{
    #[inline]
    fn accumulate_a<E: Engine>(
        &mut self,
        cx: &mut Context<P, E, M>,
        sum: &mut M::Accumulator,
        _: (usize, usize),
        s: &M::Secret,
        beside: &mut impl Background,
    ) -> Result<(), M::Error> {
        accumulate_next(cx, sum, &mut self.matrix, s, beside)
    }

    #[inline]
    fn accumulate_b<E: Engine>(
        &self,
        cx: &mut Context<P, E, M>,
        sum: &mut M::Accumulator,
        j: usize,
        s: &M::Secret,
    ) -> Result<(), M::Error> {
        cx.accumulate::<Ep>(sum, &mut replay(&layout::public_key::<P>(self.pk).0[j]), s)
    }
}

/// An XOF's output, read again from memory.
pub(crate) struct Replay<F>(F);

impl<F: FnMut(&mut [u8])> Xof for Replay<F> {
    #[inline]
    fn read(&mut self, out: &mut [u8], _: &mut impl Background) {
        self.0(out);
    }
}

impl<F> Background for Replay<F> {}

/// A secret key as bytes, whose range has been checked.
pub(crate) struct PackedSecret<'a, P: ParameterSet>(pub(crate) &'a P::PkeSecretKey);

impl<P: ParameterSet, M: Arithmetic> SecretOperands<P, M> for PackedSecret<'_, P> {
    #[inline]
    fn accumulate<E: Engine>(
        &self,
        cx: &mut Context<P, E, M>,
        sum: &mut M::Accumulator,
        b: &[PackedP],
    ) -> Result<(), M::Error> {
        let mut s = Zeroizing::<M::Secret>::default();
        for (b, packed) in b.iter().zip(P::Eq::split(self.0.as_ref()).0) {
            cx.load_secret(packed, &mut s)?;
            cx.accumulate::<Ep>(sum, &mut replay(b), &s)?;
        }
        Ok(())
    }
}
