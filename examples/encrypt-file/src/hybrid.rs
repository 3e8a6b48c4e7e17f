//! Saber and X25519 as one KEM, whose key is safe as long as either of them holds.

use anyhow::{Context, Result, ensure};
use hkdf::HkdfExtract;
use saber_kem::{Ciphertext, DecapsulationKey, EncapsulationKey, ParameterSet, Saber, Seed};
use sha2::Sha256;
use subtle::ConstantTimeEq;
use x25519_dalek::{self as x25519, EphemeralSecret, StaticSecret};
use zeroize::Zeroizing;

/// Keeps this program's keys apart from any other's. Choose your own.
const DOMAIN: &[u8] = b"saber-kem example: encrypt-file, version 1";

/// Saber's ciphertext, X25519's ephemeral key, and a tag that tells whether a key fits.
pub const CAPSULE_SIZE: usize = Saber::CIPHERTEXT_SIZE + 32 + 32;

pub type Key = Zeroizing<[u8; 32]>;

pub struct PublicKey {
    saber: EncapsulationKey<Saber>,
    x25519: x25519::PublicKey,
}

impl PublicKey {
    pub fn to_bytes(&self) -> Vec<u8> {
        [self.saber.as_ref(), self.x25519.as_bytes()].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (saber, x25519) = bytes.split_last_chunk().context("it is too short")?;
        Ok(Self { saber: saber.try_into()?, x25519: (*x25519).into() })
    }

    /// Makes a fresh key, and the capsule that carries it to this recipient.
    pub fn encapsulate(&self) -> Result<(Vec<u8>, Key)> {
        let (ct, saber_secret) = self.saber.encapsulate();
        let ephemeral = EphemeralSecret::random();
        let ephemeral_key = x25519::PublicKey::from(&ephemeral);
        let x25519_secret = ephemeral.diffie_hellman(&self.x25519);
        ensure!(x25519_secret.was_contributory(), "the recipient's X25519 key is not a valid one");

        let ciphertexts = [ct.as_ref(), ephemeral_key.as_bytes()].concat();
        let secrets = [saber_secret.as_bytes(), x25519_secret.as_bytes()];
        let (key, tag) = combine(secrets, &ciphertexts, &self.to_bytes());
        Ok(([&ciphertexts[..], &tag].concat(), key))
    }
}

pub struct SecretKey {
    saber: DecapsulationKey<Saber>,
    x25519: StaticSecret,
}

impl SecretKey {
    /// A new key as it is stored: Saber's seed, then X25519's secret. Both are just random bytes.
    pub fn generate_bytes() -> Result<Zeroizing<[u8; Seed::SIZE + 32]>> {
        let mut bytes = Zeroizing::new([0; _]);
        getrandom::fill(&mut *bytes).context("the system has no randomness")?;
        Ok(bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (seed, x25519) = bytes.split_last_chunk().context("it is too short")?;
        Ok(Self { saber: DecapsulationKey::from_seed(&seed.try_into()?), x25519: (*x25519).into() })
    }

    pub fn public_key(&self) -> PublicKey {
        PublicKey { saber: self.saber.encapsulation_key().clone(), x25519: (&self.x25519).into() }
    }

    /// Recovers the key that `capsule` carries.
    pub fn decapsulate(&self, capsule: &[u8; CAPSULE_SIZE]) -> Result<Key> {
        let (ciphertexts, tag) = capsule.split_at(CAPSULE_SIZE - 32);
        let (ct, ephemeral_key) = ciphertexts.split_at(Saber::CIPHERTEXT_SIZE);

        // Neither fails on a wrong ciphertext: each gives a wrong secret, and so a wrong tag.
        let saber_secret = self.saber.decapsulate(&Ciphertext::try_from(ct)?);
        let x25519_secret =
            self.x25519.diffie_hellman(&<[u8; 32]>::try_from(ephemeral_key)?.into());

        let secrets = [saber_secret.as_bytes(), x25519_secret.as_bytes()];
        let (key, expected) = combine(secrets, ciphertexts, &self.public_key().to_bytes());
        ensure!(
            bool::from(expected.ct_eq(tag)),
            "it was encrypted to another key, or its header was altered"
        );
        Ok(key)
    }
}

/// Derives a key and a tag from both secrets, and binds them to both ciphertexts and both public
/// keys. Every input has a fixed length, so no two sets of inputs run together into the same bytes.
fn combine(secrets: [&[u8; 32]; 2], ciphertexts: &[u8], public_keys: &[u8]) -> (Key, [u8; 32]) {
    let mut extract = HkdfExtract::<Sha256>::new(Some(DOMAIN));
    for input in [secrets[0], secrets[1], ciphertexts, public_keys] {
        extract.input_ikm(input);
    }
    let (_, kdf) = extract.finalize();
    let (mut key, mut tag) = (Key::default(), [0; 32]);
    for (label, output) in [(b"key", &mut *key), (b"tag", &mut tag)] {
        kdf.expand(label, output).expect("HKDF can give 32 bytes");
    }
    (key, tag)
}
