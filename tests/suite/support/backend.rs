//! Every way to run an operation, behind one trait. It takes and gives bytes, so a test that uses
//! it is compiled once for all the sets.

use std::marker::PhantomData;

use saber_kem::in_place::{DecapsulationKeyRef, EncapsulationKeyRef, Fast, Mode, SmallStack};
use saber_kem::pke::{DecryptionKey, EncryptionKey, Message};
use saber_kem::{DecapsulationKey, EncapsulationKey, ImportError, ParameterSet, Seed};

use super::Set;
use super::erased::{self, Erased};

/// The KEM on one multiplier or in one mode.
pub trait Kem {
    /// Returns sk.
    fn keygen(&mut self, seed: &Seed) -> Vec<u8>;
    /// Returns ct and ss, from a plain key and then from a prepared one, if there is such a thing.
    fn encaps(&mut self, pk: &[u8], coins: &[u8; 32]) -> Vec<[Vec<u8>; 2]>;
    /// Returns ss from each kind of key likewise.
    fn decaps(&mut self, sk: &[u8], ct: &[u8]) -> Vec<Vec<u8>>;
}

/// The PKE on one multiplier.
pub trait Pke {
    /// Returns sk ‖ pk.
    fn generate(&mut self, a: &[u8; 32], r: &[u8; 32]) -> Vec<u8>;
    fn encrypt(&mut self, pk: &[u8], m: &Message, r: &[u8; 32]) -> Vec<u8>;
    fn decrypt(&mut self, sk: &[u8], ct: &[u8]) -> Message;
}

pub type List<T> = Vec<(&'static str, Box<T>)>;

/// The engine's own multiplier comes first.
pub fn kems<P: Set>() -> List<dyn Kem> {
    let mut all: List<dyn Kem> = owned::<P>().map(|(name, keys)| (name, keys as _)).collect();
    all.push(("in place, fast", Box::new(InPlace(Fast, PhantomData::<P>))));
    all.push(("in place, small stack", Box::new(InPlace(SmallStack, PhantomData::<P>))));
    all
}

pub fn pkes<P: Set>() -> List<dyn Pke> {
    owned::<P>().map(|(name, keys)| (name, keys as _)).collect()
}

fn owned<P>() -> impl Iterator<Item = (&'static str, Box<Owned<P>>)> {
    let named = erased::all().map(|(name, multiplier)| (name, Some(multiplier)));
    let all = [(saber_kem::engine_name(), None)].into_iter().chain(named);
    all.map(|(name, multiplier)| (name, Box::new(Owned(multiplier, PhantomData))))
}

/// The result that every kind of key gave.
#[track_caller]
pub fn agreed<T: PartialEq>(mut results: Vec<T>) -> T {
    assert!(results.iter().all(|result| *result == results[0]), "a prepared key differs");
    results.remove(0)
}

fn import<'a, T: TryFrom<&'a [u8], Error = ImportError>>(bytes: &'a [u8]) -> T {
    T::try_from(bytes).unwrap()
}

/// Owned keys, on a named multiplier or else on the engine's.
struct Owned<P>(Option<Erased>, PhantomData<P>);

impl<P: ParameterSet> Kem for Owned<P> {
    fn keygen(&mut self, seed: &Seed) -> Vec<u8> {
        let Ok(dk) = match &mut self.0 {
            Some(m) => DecapsulationKey::<P>::from_seed_with_multiplier(seed, m),
            None => Ok(DecapsulationKey::from_seed(seed)),
        };
        dk.to_bytes().as_ref().to_vec()
    }

    fn encaps(&mut self, pk: &[u8], coins: &[u8; 32]) -> Vec<[Vec<u8>; 2]> {
        let ek: EncapsulationKey<P> = import(pk);
        let prepared = ek.prepare();
        let results = match &mut self.0 {
            Some(m) => [
                ek.encapsulate_deterministic_with_multiplier(coins, m).unwrap(),
                prepared.encapsulate_deterministic_with_multiplier(coins, m).unwrap(),
            ],
            None => {
                [ek.encapsulate_deterministic(coins), prepared.encapsulate_deterministic(coins)]
            }
        };
        results.iter().map(|(ct, ss)| [ct.as_ref().to_vec(), ss.as_ref().to_vec()]).collect()
    }

    fn decaps(&mut self, sk: &[u8], ct: &[u8]) -> Vec<Vec<u8>> {
        let (dk, ct): (DecapsulationKey<P>, _) = (import(sk), &import(ct));
        let prepared = dk.prepare();
        let results = match &mut self.0 {
            Some(m) => [
                dk.decapsulate_with_multiplier(ct, m).unwrap(),
                prepared.decapsulate_with_multiplier(ct, m).unwrap(),
            ],
            None => [dk.decapsulate(ct), prepared.decapsulate(ct)],
        };
        results.iter().map(|ss| ss.as_ref().to_vec()).collect()
    }
}

impl<P: ParameterSet> Pke for Owned<P> {
    fn generate(&mut self, a: &[u8; 32], r: &[u8; 32]) -> Vec<u8> {
        let Ok((sk, pk)) = match &mut self.0 {
            Some(m) => DecryptionKey::<P>::generate_deterministic_with_multiplier(a, r, m),
            None => Ok(DecryptionKey::generate_deterministic(a, r)),
        };
        [sk.as_bytes(), pk.as_ref()].concat()
    }

    fn encrypt(&mut self, pk: &[u8], message: &Message, r: &[u8; 32]) -> Vec<u8> {
        let pk: EncryptionKey<P> = import(pk);
        let Ok(ct) = match &mut self.0 {
            Some(m) => pk.encrypt_deterministic_with_multiplier(message, r, m),
            None => Ok(pk.encrypt_deterministic(message, r)),
        };
        ct.as_ref().to_vec()
    }

    fn decrypt(&mut self, sk: &[u8], ct: &[u8]) -> Message {
        let (sk, ct): (DecryptionKey<P>, _) = (import(sk), &import(ct));
        match &mut self.0 {
            Some(m) => sk.decrypt_with_multiplier(ct, m).unwrap(),
            None => sk.decrypt(ct),
        }
    }
}

/// The firmware's API. It has no prepared keys and no PKE.
struct InPlace<P, S>(S, PhantomData<P>);

impl<P: Set, S: Mode> Kem for InPlace<P, S> {
    fn keygen(&mut self, seed: &Seed) -> Vec<u8> {
        DecapsulationKeyRef::<P>::from_seed(seed, &mut { P::EMPTY_KEY }, self.0).as_bytes().to_vec()
    }

    fn encaps(&mut self, pk: &[u8], coins: &[u8; 32]) -> Vec<[Vec<u8>; 2]> {
        let (ek, mut ct): (EncapsulationKeyRef<P>, _) = (import(pk), P::EMPTY_CIPHERTEXT);
        let ss = ek.encapsulate_deterministic(coins, &mut ct, self.0);
        vec![[ct.as_ref().to_vec(), ss.as_ref().to_vec()]]
    }

    fn decaps(&mut self, sk: &[u8], ct: &[u8]) -> Vec<Vec<u8>> {
        let dk: DecapsulationKeyRef<P> = import(sk);
        vec![dk.decapsulate(import(ct), self.0).as_ref().to_vec()]
    }
}
