//! Keys and ciphertexts pass to and from `pqcrypto-saber`, and both reject with the same secret.

use pqcrypto_traits::kem::{Ciphertext as _, PublicKey as _, SecretKey as _, SharedSecret as _};
use saber_kem::{Ciphertext, DecapsulationKey, EncapsulationKey, ParameterSet};

const KEYS: usize = 16;

/// One set of `pqcrypto-saber`, on bytes.
trait Theirs: ParameterSet {
    /// The public key and the secret key.
    fn keypair() -> (Vec<u8>, Vec<u8>);
    /// The ciphertext and the shared secret.
    fn encapsulate(pk: &[u8]) -> (Vec<u8>, Vec<u8>);
    fn decapsulate(ct: &[u8], sk: &[u8]) -> Vec<u8>;
}

/// Both sides encapsulate to `pk`, and both decapsulate with `sk`. Returns the two ciphertexts.
fn exchange_both_ways<P: Theirs>(pk: &[u8], sk: &[u8]) -> [Vec<u8>; 2] {
    let ek = EncapsulationKey::<P>::try_from(pk).unwrap();
    let dk = DecapsulationKey::<P>::try_from(sk).unwrap();
    assert_eq!(dk.encapsulation_key(), &ek);
    assert_eq!(dk.to_bytes().as_ref(), sk);

    let (ct, secret) = ek.encapsulate();
    [(ct.as_ref().to_vec(), secret.as_ref().to_vec()), P::encapsulate(pk)].map(|(ct, sent)| {
        assert_eq!(agreed_secret(&dk, &ct), sent);
        ct
    })
}

/// What both sides get from `ct`.
fn agreed_secret<P: Theirs>(dk: &DecapsulationKey<P>, ct: &[u8]) -> Vec<u8> {
    let sk = dk.to_bytes();
    let theirs = P::decapsulate(ct, sk.as_ref());
    let ours = dk.decapsulate(&Ciphertext::try_from(ct).unwrap());
    assert_eq!(ours.as_ref(), theirs, "sk = {:02x?}, ct = {ct:02x?}", sk.as_ref());
    theirs
}

fn check<P: Theirs>(keypair: impl Fn() -> (Vec<u8>, Vec<u8>)) {
    let mut foreign = vec![0xFF; P::CIPHERTEXT_SIZE];
    for round in 0..KEYS {
        let (pk, sk) = keypair();
        let ciphertexts = exchange_both_ways::<P>(&pk, &sk);

        let dk = DecapsulationKey::<P>::try_from(&sk[..]).unwrap();
        let ct = &ciphertexts[round % 2];
        let sent = agreed_secret(&dk, ct);
        // From the first byte of b' to the last of c_m.
        for at in (round..ct.len()).step_by(200).chain([ct.len() - 1 - round]) {
            let mut altered = ct.clone();
            altered[at] ^= 1 << (at % 8);
            assert_ne!(agreed_secret(&dk, &altered), sent);
        }
        assert_ne!(agreed_secret(&dk, &foreign), sent);
        assert_ne!(agreed_secret(&dk, &vec![0; ct.len()]), sent);
        foreign.clone_from(ct);
    }
}

fn our_keypair<P: ParameterSet>() -> (Vec<u8>, Vec<u8>) {
    let dk = DecapsulationKey::<P>::generate();
    (dk.encapsulation_key().as_ref().to_vec(), dk.to_bytes().as_ref().to_vec())
}

macro_rules! sets {
    ($($module:ident $set:ident)*) => {$(
        mod $module {
            use pqcrypto_saber::$module as them;
            use saber_kem::$set;

            use super::*;

            impl Theirs for $set {
                fn keypair() -> (Vec<u8>, Vec<u8>) {
                    let (pk, sk) = them::keypair();
                    (pk.as_bytes().to_vec(), sk.as_bytes().to_vec())
                }

                fn encapsulate(pk: &[u8]) -> (Vec<u8>, Vec<u8>) {
                    let (ss, ct) = them::encapsulate(&them::PublicKey::from_bytes(pk).unwrap());
                    (ct.as_bytes().to_vec(), ss.as_bytes().to_vec())
                }

                fn decapsulate(ct: &[u8], sk: &[u8]) -> Vec<u8> {
                    let ct = them::Ciphertext::from_bytes(ct).unwrap();
                    let sk = them::SecretKey::from_bytes(sk).unwrap();
                    them::decapsulate(&ct, &sk).as_bytes().to_vec()
                }
            }

            #[test]
            fn with_their_keys() {
                check::<$set>($set::keypair);
            }

            #[test]
            fn with_our_keys() {
                check::<$set>(our_keypair::<$set>);
            }
        }
    )*};
}

sets!(lightsaber LightSaber saber Saber firesaber FireSaber);
