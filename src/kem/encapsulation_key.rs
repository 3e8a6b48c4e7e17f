//! The KEM's public key.

use super::SharedSecret;
use super::methods::encapsulation_methods;
use super::scheme::{self, KeyHash};
use crate::arch::Engine;
use crate::encoding::public_encoding;
use crate::mul::Multiplier;
use crate::params::{ParameterSet, Plain};
use crate::pke::ciphertext::Ciphertext;
use crate::pke::context::{Context, with_context};
use crate::pke::frames;
use crate::pke::operands;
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
pub struct EncapsulationKey<P: ParameterSet>(pub(super) P::PublicKey);

public_encoding!(EncapsulationKey, PublicKey, public_key_size);

impl<P: ParameterSet> EncapsulationKey<P> {
    encapsulation_methods!("dk.encapsulation_key()");

    fn encaps_natively(&self, coins: &[u8; 32], ct: &mut P::Ciphertext, ss: &mut [u8; 32]) {
        with_context!(P, |cx| self.encaps(cx, coins, ct, ss));
    }

    fn encaps_on<M: Multiplier>(
        &self,
        multiplier: &mut M,
        coins: &[u8; 32],
        ct: &mut P::Ciphertext,
        ss: &mut [u8; 32],
    ) -> Result<(), M::Error> {
        with_context!(P, multiplier, |cx| self.encaps(cx, coins, ct, ss))
    }

    /// F(pk) is left until now, and not computed on import, so that it can run beside the matrix.
    fn encaps<E: Engine, M: Multiplier>(
        &self,
        cx: &mut Context<P, E, M>,
        coins: &[u8; 32],
        ct: &mut P::Ciphertext,
        ss: &mut [u8; 32],
    ) -> Result<(), M::Error> {
        let key = &mut operands::from_seed::<P, _>(cx.engine.hashes(), &self.0);
        scheme::encaps(cx, key, KeyHash::Of(self.as_ref()), coins, ct, ss)
    }
}
