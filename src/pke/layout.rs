//! Where the parts of a public key and of a ciphertext lie.
//!
//! The sizes are constants, so the compiler removes the checks.

use crate::params::{Bits, Ep, ParameterSet, Parameters, Width};

/// A polynomial mod q, packed.
pub(crate) type PackedQ<P> = <<P as Parameters>::Eq as Width>::Packed;
/// A polynomial mod p, packed.
pub(crate) type PackedP = <Ep as Width>::Packed;
/// `c_m`, packed.
pub(crate) type PackedT<P> = <<P as Parameters>::Et as Width>::Packed;

/// A seed has the size of a polynomial of one-bit coefficients.
type SeedWidth = Bits<1>;

/// b and `seed_A`.
#[inline]
pub(crate) fn public_key<P: ParameterSet>(
    pk: &P::EncapsulationKeyBuffer,
) -> (&[PackedP], &[u8; 32]) {
    let (b, rest) = Ep::split(pk.as_ref());
    (b, &SeedWidth::split(rest).0[0])
}

#[inline]
pub(crate) fn public_key_mut<P: ParameterSet>(
    pk: &mut P::EncapsulationKeyBuffer,
) -> (&mut [PackedP], &mut [u8; 32]) {
    let (b, rest) = Ep::split_mut(pk.as_mut());
    (b, &mut SeedWidth::split_mut(rest).0[0])
}

/// b' and `c_m`.
#[inline]
pub(crate) fn ciphertext<P: ParameterSet>(ct: &P::CiphertextBuffer) -> (&[PackedP], &PackedT<P>) {
    let (b, rest) = Ep::split(ct.as_ref());
    (b, &P::Et::split(rest).0[0])
}

#[inline]
pub(crate) fn ciphertext_mut<P: ParameterSet>(
    ct: &mut P::CiphertextBuffer,
) -> (&mut [PackedP], &mut PackedT<P>) {
    let (b, rest) = Ep::split_mut(ct.as_mut());
    (b, &mut P::Et::split_mut(rest).0[0])
}
