//! The KEM's public key.

use super::SharedSecret;
use super::methods::encapsulation_methods;
use super::scheme;
use crate::encoding::public_encoding;
use crate::mul::Multiplier;
use crate::params::{ParameterSet, Plain};
use crate::pke::ciphertext::Ciphertext;
use crate::pke::context::with_context;
use crate::pke::frames;
use crate::wipe::{Wiped, scrubbed};

/// The public key, with which anyone can send a secret to its owner.
///
/// ```
/// use saber_kem::{DecapsulationKey, EncapsulationKey, Saber};
///
/// # let mut rng = getrandom::SysRng;
/// # let dk = DecapsulationKey::<Saber>::try_generate_from_rng(&mut rng)?;
/// let bytes: &[u8] = dk.encapsulation_key().as_ref();
/// let ek = EncapsulationKey::<Saber>::try_from(bytes)?;
/// let (ct, secret) = ek.try_encapsulate_with_rng(&mut rng)?;
/// assert_eq!(dk.decapsulate(&ct), secret);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct EncapsulationKey<P: ParameterSet>(pub(crate) P::EncapsulationKeyBuffer);

public_encoding!(EncapsulationKey, EncapsulationKeyBuffer, public_key_size);

impl<P: ParameterSet> EncapsulationKey<P> {
    encapsulation_methods!("dk.encapsulation_key()");

    fn encaps_natively(&self, coins: &[u8; 32], ct: &mut P::CiphertextBuffer, ss: &mut [u8; 32]) {
        with_context!(P, |cx| scheme::encaps_from_bytes(cx, &self.0, coins, ct, ss));
    }

    fn encaps_on<M: Multiplier>(
        &self,
        multiplier: &mut M,
        coins: &[u8; 32],
        ct: &mut P::CiphertextBuffer,
        ss: &mut [u8; 32],
    ) -> Result<(), M::Error> {
        with_context!(P, multiplier, |cx| scheme::encaps_from_bytes(cx, &self.0, coins, ct, ss))
    }
}
