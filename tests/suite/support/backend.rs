//! Every way to run an operation, behind one trait.

use std::convert::Infallible;

use saber_kem::in_place::{DecapsulationKeyRef, EncapsulationKeyRef, Fast, Mode, SmallStack};
use saber_kem::mul::{Karatsuba, Multiplier, Ntt24, Schoolbook, ToomCook};
use saber_kem::pke::{DecryptionKey, EncryptionKey, Message};
use saber_kem::{Ciphertext, DecapsulationKey, EncapsulationKey, ParameterSet, Seed, SharedSecret};

use super::Set;
use super::drbg::Drbg;

/// An encapsulation's result.
pub type Sent<P> = (Ciphertext<P>, SharedSecret);

/// The operations on one multiplier. Those that return two results ran on a plain key and on a
/// prepared one, where there is such a thing.
pub trait Backend<P: ParameterSet> {
    fn generate(&mut self, rng: &mut Drbg) -> DecapsulationKey<P>;
    fn derive(&mut self, seed: &Seed) -> DecapsulationKey<P>;
    fn encapsulate_with_rng(
        &mut self,
        ek: &EncapsulationKey<P>,
        prepared: bool,
        rng: &mut Drbg,
    ) -> Sent<P>;
    fn encapsulate(&mut self, ek: &EncapsulationKey<P>, coins: &[u8; 32]) -> [Sent<P>; 2];
    fn decapsulate(&mut self, dk: &DecapsulationKey<P>, ct: &Ciphertext<P>) -> [SharedSecret; 2];
    fn pke_keygen(&mut self, a: &[u8; 32], r: &[u8; 32]) -> (DecryptionKey<P>, EncryptionKey<P>);
    fn encrypt(&mut self, pk: &EncryptionKey<P>, m: &Message, r: &[u8; 32]) -> Ciphertext<P>;
    fn decrypt(&mut self, sk: &DecryptionKey<P>, ct: &Ciphertext<P>) -> Message;
}

pub fn all<P: Set>() -> [(&'static str, Box<dyn Backend<P>>); 7] {
    [
        (saber_kem::engine_name(), Box::new(Native)),
        ("in place, fast", Box::new(InPlace(Fast))),
        ("in place, small stack", Box::new(InPlace(SmallStack))),
        ("schoolbook", Box::new(Named(Schoolbook::new()))),
        ("karatsuba", Box::new(Named(Karatsuba::new()))),
        ("toom-cook", Box::new(Named(ToomCook::new()))),
        ("ntt24", Box::new(Named(Ntt24::new()))),
    ]
}

/// The engine's own multiplier.
struct Native;

impl<P: ParameterSet> Backend<P> for Native {
    fn generate(&mut self, rng: &mut Drbg) -> DecapsulationKey<P> {
        DecapsulationKey::try_generate_from_rng(rng).unwrap()
    }

    fn derive(&mut self, seed: &Seed) -> DecapsulationKey<P> {
        DecapsulationKey::from_seed(seed)
    }

    fn encapsulate_with_rng(
        &mut self,
        ek: &EncapsulationKey<P>,
        prepared: bool,
        rng: &mut Drbg,
    ) -> Sent<P> {
        if prepared {
            ek.prepare().try_encapsulate_with_rng(rng)
        } else {
            ek.try_encapsulate_with_rng(rng)
        }
        .unwrap()
    }

    fn encapsulate(&mut self, ek: &EncapsulationKey<P>, coins: &[u8; 32]) -> [Sent<P>; 2] {
        [ek.encapsulate_deterministic(coins), ek.prepare().encapsulate_deterministic(coins)]
    }

    fn decapsulate(&mut self, dk: &DecapsulationKey<P>, ct: &Ciphertext<P>) -> [SharedSecret; 2] {
        [dk.decapsulate(ct), dk.prepare().decapsulate(ct)]
    }

    fn pke_keygen(&mut self, a: &[u8; 32], r: &[u8; 32]) -> (DecryptionKey<P>, EncryptionKey<P>) {
        DecryptionKey::generate_deterministic(a, r)
    }

    fn encrypt(&mut self, pk: &EncryptionKey<P>, m: &Message, r: &[u8; 32]) -> Ciphertext<P> {
        pk.encrypt_deterministic(m, r)
    }

    fn decrypt(&mut self, sk: &DecryptionKey<P>, ct: &Ciphertext<P>) -> Message {
        sk.decrypt(ct)
    }
}

/// The firmware's API. It has no prepared keys and no PKE, so the engine's stand in.
struct InPlace<S>(S);

impl<P: Set, S: Mode> Backend<P> for InPlace<S> {
    fn generate(&mut self, rng: &mut Drbg) -> DecapsulationKey<P> {
        let mut buffer = P::EMPTY_KEY;
        let Ok(dk) = DecapsulationKeyRef::<P>::try_generate_from_rng(rng, &mut buffer, self.0);
        dk.as_bytes().try_into().unwrap()
    }

    fn derive(&mut self, seed: &Seed) -> DecapsulationKey<P> {
        let mut buffer = P::EMPTY_KEY;
        DecapsulationKeyRef::<P>::from_seed(seed, &mut buffer, self.0)
            .as_bytes()
            .try_into()
            .unwrap()
    }

    fn encapsulate_with_rng(
        &mut self,
        ek: &EncapsulationKey<P>,
        _: bool,
        rng: &mut Drbg,
    ) -> Sent<P> {
        let mut ct = P::EMPTY_CIPHERTEXT;
        let Ok(ss) = EncapsulationKeyRef::from(ek).try_encapsulate_with_rng(rng, &mut ct, self.0);
        (ct.as_ref().try_into().unwrap(), ss)
    }

    fn encapsulate(&mut self, ek: &EncapsulationKey<P>, coins: &[u8; 32]) -> [Sent<P>; 2] {
        let mut ct = P::EMPTY_CIPHERTEXT;
        let ss = EncapsulationKeyRef::from(ek).encapsulate_deterministic(coins, &mut ct, self.0);
        [ss.clone(), ss].map(|ss| (ct.as_ref().try_into().unwrap(), ss))
    }

    fn decapsulate(&mut self, dk: &DecapsulationKey<P>, ct: &Ciphertext<P>) -> [SharedSecret; 2] {
        let bytes = dk.to_bytes();
        let ss =
            DecapsulationKeyRef::try_from(bytes.as_ref()).unwrap().decapsulate(ct.into(), self.0);
        [ss.clone(), ss]
    }

    fn pke_keygen(&mut self, a: &[u8; 32], r: &[u8; 32]) -> (DecryptionKey<P>, EncryptionKey<P>) {
        Native.pke_keygen(a, r)
    }

    fn encrypt(&mut self, pk: &EncryptionKey<P>, m: &Message, r: &[u8; 32]) -> Ciphertext<P> {
        Native.encrypt(pk, m, r)
    }

    fn decrypt(&mut self, sk: &DecryptionKey<P>, ct: &Ciphertext<P>) -> Message {
        Native.decrypt(sk, ct)
    }
}

struct Named<M>(M);

impl<P: ParameterSet, M: Multiplier<Error = Infallible>> Backend<P> for Named<M> {
    fn generate(&mut self, rng: &mut Drbg) -> DecapsulationKey<P> {
        DecapsulationKey::try_generate_with_multiplier(rng, &mut self.0).unwrap()
    }

    fn derive(&mut self, seed: &Seed) -> DecapsulationKey<P> {
        DecapsulationKey::from_seed_with_multiplier(seed, &mut self.0).unwrap()
    }

    fn encapsulate_with_rng(
        &mut self,
        ek: &EncapsulationKey<P>,
        prepared: bool,
        rng: &mut Drbg,
    ) -> Sent<P> {
        if prepared {
            ek.prepare().try_encapsulate_with_multiplier(rng, &mut self.0).unwrap()
        } else {
            ek.try_encapsulate_with_multiplier(rng, &mut self.0).unwrap()
        }
    }

    fn encapsulate(&mut self, ek: &EncapsulationKey<P>, coins: &[u8; 32]) -> [Sent<P>; 2] {
        [
            ek.encapsulate_deterministic_with_multiplier(coins, &mut self.0).unwrap(),
            ek.prepare().encapsulate_deterministic_with_multiplier(coins, &mut self.0).unwrap(),
        ]
    }

    fn decapsulate(&mut self, dk: &DecapsulationKey<P>, ct: &Ciphertext<P>) -> [SharedSecret; 2] {
        [
            dk.decapsulate_with_multiplier(ct, &mut self.0).unwrap(),
            dk.prepare().decapsulate_with_multiplier(ct, &mut self.0).unwrap(),
        ]
    }

    fn pke_keygen(&mut self, a: &[u8; 32], r: &[u8; 32]) -> (DecryptionKey<P>, EncryptionKey<P>) {
        DecryptionKey::generate_deterministic_with_multiplier(a, r, &mut self.0).unwrap()
    }

    fn encrypt(&mut self, pk: &EncryptionKey<P>, m: &Message, r: &[u8; 32]) -> Ciphertext<P> {
        pk.encrypt_deterministic_with_multiplier(m, r, &mut self.0).unwrap()
    }

    fn decrypt(&mut self, sk: &DecryptionKey<P>, ct: &Ciphertext<P>) -> Message {
        sk.decrypt_with_multiplier(ct, &mut self.0).unwrap()
    }
}
