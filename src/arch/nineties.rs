//! Any engine, with the hashes of the 90s sets.

use super::Engine;
use crate::hash::Sha2AndAes;
use crate::params::Width;
use crate::ring::{Kernels, Poly, SecretPoly};

#[derive(Clone, Copy)]
pub(crate) struct Nineties<E>(pub(crate) E);

impl<E: Engine> Engine for Nineties<E> {
    type Hashes = Sha2AndAes;
    type Multiplier = E::Multiplier;

    fn name(self) -> &'static str {
        self.0.name()
    }

    #[inline]
    fn hashes(self) -> Sha2AndAes {
        Sha2AndAes
    }

    #[inline]
    fn multiplier(self) -> E::Multiplier {
        self.0.multiplier()
    }
}

impl<E: Kernels> Kernels for Nineties<E> {
    #[inline]
    fn pack<W: Width>(self, poly: &Poly, packed: &mut W::Packed) {
        self.0.pack::<W>(poly, packed);
    }

    #[inline]
    fn unpack<W: Width>(self, packed: &W::Packed, poly: &mut Poly) {
        self.0.unpack::<W>(packed, poly);
    }

    #[cfg(not(saber_cortex_m))]
    #[inline]
    fn unpack_centred<W: Width>(self, packed: &W::Packed, poly: &mut Poly) {
        self.0.unpack_centred::<W>(packed, poly);
    }

    #[inline]
    fn sample<Mu: Width>(self, coins: &Mu::Packed, secret: &mut SecretPoly) {
        self.0.sample::<Mu>(coins, secret);
    }

    #[inline]
    fn difference<W: Width>(self, a: &W::Packed, b: &W::Packed) -> u32 {
        self.0.difference::<W>(a, b)
    }
}
