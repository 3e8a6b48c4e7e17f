//! What `docs/migration.md` says of `rusty-saber`, in the one set that it is built for.

use rusty_saber::api::{CRYPTO_CIPHERTEXTBYTES, CRYPTO_PUBLICKEYBYTES, CRYPTO_SECRETKEYBYTES};
use rusty_saber::kem::{crypto_kem_dec, crypto_kem_enc, crypto_kem_keypair};
use rusty_saber::rng::{AesState, RNGState};
#[cfg(feature = "firesaber")]
use saber_kem::FireSaber as Set;
#[cfg(feature = "lightsaber")]
use saber_kem::LightSaber as Set;
#[cfg(not(any(feature = "lightsaber", feature = "firesaber")))]
use saber_kem::Saber as Set;
use saber_kem::{Ciphertext, DecapsulationKey};

/// Its secret key, a ciphertext of its own, and their shared secret.
fn exchange() -> (Vec<u8>, Vec<u8>, [u8; 32]) {
    let mut rng = AesState::new();
    rng.randombytes_init([7; 48]);
    let (mut pk, mut sk) = (vec![0; CRYPTO_PUBLICKEYBYTES], vec![0; CRYPTO_SECRETKEYBYTES]);
    crypto_kem_keypair(&mut pk, &mut sk, &mut rng).unwrap();
    let (mut ct, mut sent) = (vec![0; CRYPTO_CIPHERTEXTBYTES], [0; 32]);
    crypto_kem_enc(&mut ct, &mut sent, &mut pk, &mut rng).unwrap();
    (sk, ct, sent)
}

fn theirs(sk: &[u8], ct: &[u8]) -> [u8; 32] {
    let mut secret = [0; 32];
    crypto_kem_dec(&mut secret, ct, sk).unwrap();
    secret
}

fn ours(sk: &[u8], ct: &[u8]) -> [u8; 32] {
    let dk = DecapsulationKey::<Set>::try_from(sk).unwrap();
    *dk.decapsulate(&Ciphertext::try_from(ct).unwrap()).as_bytes()
}

#[test]
fn its_keys_and_honest_ciphertexts_carry_over() {
    let (sk, ct, sent) = exchange();
    assert_eq!(ours(&sk, &ct), sent);

    let dk = DecapsulationKey::<Set>::try_from(&sk[..]).unwrap();
    let (ct, sent) = dk.encapsulation_key().encapsulate();
    assert_eq!(&theirs(&sk, ct.as_ref()), sent.as_bytes());
}

#[test]
fn it_rejects_with_bytes_of_s_in_place_of_z() {
    let (mut sk, mut ct, _) = exchange();
    ct[0] ^= 1;
    let rejection = theirs(&sk, &ct);
    assert_ne!(ours(&sk, &ct), rejection);

    let (start, z) = (CRYPTO_PUBLICKEYBYTES + 32, CRYPTO_SECRETKEYBYTES - 32);
    let end_of_s = CRYPTO_SECRETKEYBYTES - CRYPTO_PUBLICKEYBYTES - 64;
    assert!(start + 32 <= end_of_s);
    sk.copy_within(start..start + 32, z);
    assert_eq!(ours(&sk, &ct), rejection);
}
