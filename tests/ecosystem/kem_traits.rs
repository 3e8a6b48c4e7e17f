//! The traits of `kem` give what the crate's own methods give.

use std::convert::Infallible;

use getrandom::SysRng;
use kem::common::rand_core::{TryCryptoRng, TryRng, UnwrapErr};
use kem::common::typenum::Unsigned;
use kem::{
    Decapsulate, Encapsulate, FromSeed, Generate, InvalidKey, Kem, KeyExport, KeyInit, KeySizeUser,
    TryKeyInit,
};
use saber_kem::{
    Ciphertext, DecapsulationKey, EncapsulationKey, FireSaber, FireSaber90s, LightSaber,
    LightSaber90s, ParameterSet, PreparedDecapsulationKey, PreparedEncapsulationKey, Saber,
    Saber90s, SharedSecret, UFireSaber, UFireSaber90s, ULightSaber, ULightSaber90s, USaber,
    USaber90s,
};

use crate::{key, seed};

/// Gives 0, 1, 2 and so on, in draws of 32 bytes only, and fails once it has given `limit` bytes.
struct Counter {
    next: u8,
    limit: u8,
}

fn counter() -> UnwrapErr<Counter> {
    UnwrapErr(Counter { next: 0, limit: 96 })
}

impl TryRng for Counter {
    type Error = getrandom::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        panic!("a draw of one word")
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        self.try_next_u32().map(u64::from)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Self::Error> {
        assert_eq!(out.len(), 32);
        if self.next == self.limit {
            return Err(getrandom::Error::UNEXPECTED);
        }
        out.iter_mut().zip(self.next..).for_each(|(byte, value)| *byte = value);
        self.next += 32;
        Ok(())
    }
}

impl TryCryptoRng for Counter {}

/// Holds the traits on `E` and `D` to the methods of the plain keys.
fn check_keys<P, E, D>()
where
    P: ParameterSet + Kem<EncapsulationKey = EncapsulationKey<P>>,
    E: Encapsulate<Kem = P>,
    D: Decapsulate<Kem = P> + Generate + KeyInit,
{
    let own = key::<P>();
    let pk = own.encapsulation_key().as_ref();
    let (own_ct, own_secret) =
        own.encapsulation_key().encapsulate_deterministic(seed().first_chunk().unwrap());

    let ek = E::new_from_slice(pk).unwrap();
    assert_eq!(ek.to_bytes().as_slice(), pk);
    assert_eq!(E::new_from_slice(&pk[1..]).err(), Some(InvalidKey));
    let (ct, sent) = ek.encapsulate_with_rng(&mut counter());
    assert_eq!((ct.as_slice(), sent.as_slice()), (own_ct.as_ref(), own_secret.as_ref()));

    let mut altered = ct.clone();
    altered[0] ^= 1;
    let rejection = own.decapsulate(&Ciphertext::try_from(altered.as_slice()).unwrap());
    for dk in [
        D::new_from_slice(&seed()).unwrap(),
        D::generate_from_rng(&mut counter()),
        D::try_generate_from_rng(&mut counter().0).unwrap(),
    ] {
        assert_eq!(dk.encapsulation_key(), own.encapsulation_key());
        assert_eq!(dk.try_decapsulate(&ct), Ok::<_, Infallible>(sent.clone()));
        assert_eq!(dk.decapsulate(&altered).as_slice(), rejection.as_ref());
        assert!(dk.decapsulate_slice(&ct[1..]).is_err());
    }
    for limit in [0, 32, 64] {
        let result = D::try_generate_from_rng(&mut Counter { next: 0, limit });
        assert_eq!(result.err(), Some(getrandom::Error::UNEXPECTED));
    }
}

fn check_set<P>()
where
    P: ParameterSet
        + Kem<DecapsulationKey = DecapsulationKey<P>, EncapsulationKey = EncapsulationKey<P>>,
    EncapsulationKey<P>: KeySizeUser,
{
    check_keys::<P, EncapsulationKey<P>, DecapsulationKey<P>>();
    check_keys::<P, PreparedEncapsulationKey<P>, PreparedDecapsulationKey<P>>();
    let pair = (key::<P>(), key::<P>().encapsulation_key().clone());
    assert_eq!(P::generate_keypair_from_rng(&mut counter()), pair);
    assert_eq!(<P as FromSeed>::from_seed(&seed().into()), pair);
}

// The impls are generic but for the sizes. So two sets run here, since each costs seconds to
// compile, and `benches/peers` runs all twelve.
#[test]
fn the_traits_agree_with_the_methods() {
    check_set::<Saber>();
    check_set::<ULightSaber90s>();
}

#[test]
fn every_set_is_a_kem_of_its_own_sizes() {
    fn check<P: ParameterSet + Kem<DecapsulationKey: KeyInit>>() {
        assert_eq!(P::EncapsulationKey::key_size(), P::ENCAPSULATION_KEY_SIZE);
        assert_eq!(P::DecapsulationKey::key_size(), 96);
        assert_eq!(P::CiphertextSize::USIZE, P::CIPHERTEXT_SIZE);
        assert_eq!(P::SharedKeySize::USIZE, 32);
    }
    macro_rules! sets {
        ($($set:ident)*) => { $(check::<$set>();)* };
    }
    sets!(LightSaber Saber FireSaber LightSaber90s Saber90s FireSaber90s);
    sets!(ULightSaber USaber UFireSaber ULightSaber90s USaber90s UFireSaber90s);
}

/// The types are the test: every trait is in scope.
#[test]
fn a_call_on_a_concrete_key_is_to_its_own_method() {
    let (dk, ek) = Saber::generate_keypair();
    let (ct, sent): (Ciphertext<Saber>, SharedSecret) = ek.encapsulate();
    assert_eq!(dk.decapsulate(&ct), sent);

    let (boxed_dk, boxed_ek) = (Box::new(dk.prepare()), Box::new(ek.prepare()));
    let (ct, sent): (Ciphertext<Saber>, SharedSecret) =
        boxed_ek.encapsulate_with_rng(&mut UnwrapErr(SysRng));
    assert_eq!(boxed_dk.decapsulate(&ct), sent);
    assert_eq!(boxed_dk.to_bytes().as_ref().len(), Saber::DECAPSULATION_KEY_SIZE);
    assert_eq!(KeyExport::to_bytes(&*boxed_ek), ek.to_bytes());
    assert_eq!(<EncapsulationKey<Saber> as TryKeyInit>::new(&ek.to_bytes()), Ok(ek));
}
