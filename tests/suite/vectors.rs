//! The edge cases in `kats/`, on every multiplier. The inner products are in `src/mul/tests.rs`,
//! which can reach the engines' multipliers too, and the bad keys are in `import`.

use saber_kem::pke::{DecryptionKey, EncryptionKey, Message};
use saber_kem::{Ciphertext, DecapsulationKey, EncapsulationKey};
use sha3::{Digest, Sha3_256, Sha3_512};

use crate::support::Set;
use crate::support::rsp::records;
use crate::support::{backend, key};

fn decaps<P: Set>() {
    for record in records(P::NAME, "decaps", 12) {
        let dk = DecapsulationKey::<P>::try_from(&record.bytes("sk")[..]).unwrap();
        let ct = Ciphertext::try_from(&record.bytes("ct")[..]).unwrap();
        for (name, mut backend) in backend::all() {
            for ss in backend.decapsulate(&dk, &ct) {
                assert_eq!(ss.as_ref(), record.bytes("ss"), "{name}: {}", record.label);
            }
        }
    }
}

fn encaps<P: Set>() {
    for record in records(P::NAME, "encaps", 4) {
        let ek = EncapsulationKey::<P>::try_from(&record.bytes("pk")[..]).unwrap();
        let coins = record.bytes("coins").try_into().unwrap();
        for (name, mut backend) in backend::all() {
            for (ct, ss) in backend.encapsulate(&ek, &coins) {
                assert_eq!(ct.as_ref(), record.bytes("ct"), "{name}: {}", record.label);
                assert_eq!(ss.as_ref(), record.bytes("ss"), "{name}: {}", record.label);
            }
        }
    }
}

/// The same records pin the PKE, given the m and r that the KEM derives.
fn encrypt<P: Set>() {
    for record in records(P::NAME, "encaps", 4) {
        let pk = EncryptionKey::<P>::try_from(&record.bytes("pk")[..]).unwrap();
        let m: [u8; 32] = Sha3_256::digest(record.bytes("coins")).into();
        let k_and_r = Sha3_512::digest([m, Sha3_256::digest(&pk).into()].concat());
        for (name, mut backend) in backend::all() {
            let ct = backend.encrypt(&pk, &Message::from(m), k_and_r.last_chunk().unwrap());
            assert_eq!(ct.as_ref(), record.bytes("ct"), "{name}: {}", record.label);
        }
    }
}

fn decrypt<P: Set>() {
    for record in records(P::NAME, "decrypt", 18) {
        let sk = DecryptionKey::<P>::try_from(&record.bytes("sk")[..]).unwrap();
        let ct = Ciphertext::try_from(&record.bytes("ct")[..]).unwrap();
        for (name, mut backend) in backend::all() {
            let m = backend.decrypt(&sk, &ct);
            assert_eq!(m.as_ref(), record.bytes("m"), "{name}: {}", record.label);
        }
    }
}

fn pke_keys_are_those_inside_a_kem_key<P: Set>() {
    let [a, r] = [0, 32].map(|start| std::array::from_fn(|i| start + i as u8));
    let kem_key = key::<P>().to_bytes();
    for (name, mut backend) in backend::all::<P>() {
        let (sk, pk) = backend.pke_keygen(&a, &r);
        let expected = &kem_key.as_ref()[..P::DECAPSULATION_KEY_SIZE - 64];
        assert_eq!([sk.as_bytes(), pk.as_ref()].concat(), expected, "{name}");
    }
}

for_each_set!(decaps, encaps, encrypt, decrypt, pke_keys_are_those_inside_a_kem_key);
