//! A platform at work on one operation.

use super::{Buffer, Platform};
use crate::hash::Hasher;
use crate::mul::arithmetic::Arithmetic;
use crate::params::{PackedQ, ParameterSet, Parameters, Width};
use crate::plain::Plain;
use crate::ring::{Kernels, Poly, SecretPoly, sample};
use crate::wipe::Wiped;

/// A secret polynomial, in the form that the platform multiplies.
pub(crate) type Secret<X> = <<X as Platform>::Arithmetic as Arithmetic>::Secret;
/// A sum of products in progress.
pub(crate) type Sum<X> = <<X as Platform>::Arithmetic as Arithmetic>::Accumulator;
/// A place in the output of an XOF. The matrix is one, and yields its entries row by row.
pub(crate) type Xof<P, X> = <<X as Platform>::Hasher<P> as Hasher<<X as Platform>::Error>>::Xof;
pub(crate) type Outcome<X, T = ()> = Result<T, <X as Platform>::Error>;
/// The output of the XOF that one secret polynomial is sampled from.
type Coins<P> = <<P as Parameters>::Mu as Width>::Packed;

/// The parts of a platform. Its methods are the steps that take more than one of them.
///
/// Each step with a buffer has a frame of its own, so that the buffers share their stack.
pub(crate) struct Context<P: ParameterSet, X: Platform> {
    pub(crate) kernels: X::Kernels,
    pub(crate) hasher: X::Hasher<P>,
    pub(crate) arithmetic: X::Arithmetic,
}

impl<P: ParameterSet, X: Platform> Context<P, X> {
    /// `out` = XOF(seed, its length)
    #[inline(never)]
    pub(crate) fn xof(&mut self, seed: &[u8; 32], out: &mut [u8]) -> Outcome<X> {
        let mut xof = self.hasher.start_xof(seed);
        self.hasher.read(&mut xof, out)
    }

    /// matrix(seed)
    #[inline]
    pub(crate) fn matrix(&mut self, seed: &[u8; 32]) -> Xof<P, X> {
        self.hasher.start_matrix(seed, size_of::<P::PackedMatrix>())
    }

    /// secret(r) comes next.
    #[inline(always)]
    pub(crate) fn expect_secret(&mut self, r: &[u8; 32]) {
        self.hasher.expect_xof(r, P::L * size_of::<Coins<P>>());
    }

    /// `s` = secret(r), ready to be multiplied.
    #[inline(never)]
    pub(crate) fn secret(&mut self, r: &[u8; 32], s: &mut [Secret<X>]) -> Outcome<X> {
        let mut xof = self.hasher.start_xof(r);
        let mut coins = Buffer::<X, Wiped<Coins<P>>>::default();
        let mut sampled = Buffer::<X, SecretPoly>::default();
        for s_j in s {
            self.hasher.read(&mut xof, coins.as_mut())?;
            sample::secret::<P>(self.kernels, &coins, &mut sampled);
            self.arithmetic.transform_secret(&sampled, s_j)?;
        }
        Ok(())
    }

    /// Puts the coins of each polynomial of secret(r) at the start of its place.
    #[inline(never)]
    pub(crate) fn secret_coins(&mut self, r: &[u8; 32], places: &mut [PackedQ<P>]) -> Outcome<X> {
        let mut xof = self.hasher.start_xof(r);
        for place in places {
            self.hasher.read(&mut xof, P::Mu::split_mut(place.as_mut()).0[0].as_mut())?;
        }
        Ok(())
    }

    /// Samples a secret polynomial from the coins in `place`, and packs it there. `out` gets it too,
    /// ready to be multiplied.
    #[inline(never)]
    pub(crate) fn sample_in_place(
        &mut self,
        place: &mut PackedQ<P>,
        out: &mut Secret<X>,
    ) -> Outcome<X> {
        let mut s = Buffer::<X, SecretPoly>::default();
        sample::secret::<P>(self.kernels, &P::Mu::split(place.as_ref()).0[0], &mut s);
        self.pack_secret(&s, place);
        self.arithmetic.transform_secret(&s, out)
    }

    /// Unpacks a secret polynomial whose range has been checked, ready to be multiplied.
    #[inline(never)]
    pub(crate) fn load_secret(&mut self, packed: &PackedQ<P>, out: &mut Secret<X>) -> Outcome<X> {
        let mut residues = Buffer::<X, Poly>::default();
        let mut s = Buffer::<X, SecretPoly>::default();
        self.kernels.unpack::<P::Eq>(packed, &mut residues);
        s.lift(&residues);
        self.arithmetic.transform_secret(&s, out)
    }

    /// `sum += a·s`, where `a` is packed at the width `W`.
    #[inline]
    pub(crate) fn add_product<W: Width>(
        &mut self,
        sum: &mut Sum<X>,
        a: &W::Packed,
        s: &Secret<X>,
    ) -> Outcome<X> {
        self.arithmetic.accumulate_stored::<W>(self.kernels, sum, a, s)
    }

    /// `sum += a·s`, where `a` is the next entry of the matrix. No more of it is ever unpacked.
    #[inline]
    pub(crate) fn add_next_entry(
        &mut self,
        sum: &mut Sum<X>,
        matrix: &mut Xof<P, X>,
        s: &Secret<X>,
    ) -> Outcome<X> {
        if X::READS_ENTRIES_FIRST {
            let mut entry = PackedQ::<P>::ZERO;
            self.hasher.read(matrix, entry.as_mut())?;
            return self.add_product::<P::Eq>(sum, &entry, s);
        }
        let mut hashed = Ok(());
        let a = &mut |out: &mut [u8]| {
            if hashed.is_ok() {
                hashed = self.hasher.read(matrix, out);
            }
        };
        let multiplied = self.arithmetic.accumulate_packed::<P::Eq>(self.kernels, sum, a, s);
        hashed.and(multiplied)
    }

    /// Gives the value of `sum` to `then`.
    #[inline(never)]
    pub(crate) fn finish(
        &mut self,
        sum: &mut Sum<X>,
        then: impl FnOnce(X::Kernels, &mut Poly),
    ) -> Outcome<X> {
        let mut value = Buffer::<X, Poly>::default();
        self.arithmetic.finish(sum, &mut value)?;
        then(self.kernels, &mut value);
        Ok(())
    }

    #[inline(never)]
    fn pack_secret(&self, s: &SecretPoly, packed: &mut PackedQ<P>) {
        let mut residues = Buffer::<X, Poly>::default();
        s.write_residues(residues.coefficients_mut());
        self.kernels.pack::<P::Eq>(&residues, packed);
    }
}
