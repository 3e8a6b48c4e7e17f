//! A parameter set as a value, with what the specification says of it.

use saber_kem::in_place::DecapsulationKeyRef;
use saber_kem::mul::{Bounds, SecretPoly};
use saber_kem::pke::DecryptionKey;
use saber_kem::{DecapsulationKey, ImportError};
use sha2::{Digest, Sha256, Sha512};
use sha3::{Sha3_256, Sha3_512};

use super::Set;
use super::backend::{self, Kem, List, Pke};

type Import = fn(&[u8]) -> Option<ImportError>;

pub struct Scheme {
    pub name: &'static str,
    pub pk_size: usize,
    pub sk_size: usize,
    pub ct_size: usize,
    pub bounds: Bounds,
    pub secret_poly: fn(&[i8; 256]) -> Option<SecretPoly>,
    pub kems: fn() -> List<dyn Kem>,
    pub pkes: fn() -> List<dyn Pke>,
    /// The error, if any, of an owned secret key, and of a borrowed one.
    pub key_errors: [Import; 2],
    pub pke_key_error: Import,
}

impl Scheme {
    pub fn of<P: Set>() -> Self {
        Self {
            name: P::NAME,
            pk_size: P::ENCAPSULATION_KEY_SIZE,
            sk_size: P::DECAPSULATION_KEY_SIZE,
            ct_size: P::CIPHERTEXT_SIZE,
            bounds: Bounds::of::<P>(),
            secret_poly: SecretPoly::new::<P>,
            kems: backend::kems::<P>,
            pkes: backend::pkes::<P>,
            key_errors: [
                |sk| DecapsulationKey::<P>::try_from(sk).err(),
                |sk| DecapsulationKeyRef::<P>::try_from(sk).err(),
            ],
            pke_key_error: |sk| DecryptionKey::<P>::try_from(sk).err(),
        }
    }

    pub fn is_nineties(&self) -> bool {
        self.name.ends_with("-90s")
    }

    /// εq
    pub fn q_bits(&self) -> usize {
        if self.name.starts_with('u') { 12 } else { 13 }
    }

    /// The bytes of s, at the start of a secret key.
    pub fn secret_size(&self) -> usize {
        self.sk_size - self.pk_size - 64
    }

    pub fn public_key<'a>(&self, sk: &'a [u8]) -> &'a [u8] {
        &sk[self.secret_size()..][..self.pk_size]
    }

    /// The secret key of [`seed`](super::seed).
    pub fn key(&self) -> Vec<u8> {
        (self.kems)()[0].1.keygen(&super::seed())
    }

    pub fn f(&self, input: &[u8]) -> [u8; 32] {
        if self.is_nineties() { Sha256::digest(input) } else { Sha3_256::digest(input) }.into()
    }

    pub fn g(&self, input: &[u8]) -> [u8; 64] {
        if self.is_nineties() { Sha512::digest(input) } else { Sha3_512::digest(input) }.into()
    }
}
