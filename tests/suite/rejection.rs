//! A wrong ciphertext yields exactly F(z ‖ F(ct)).

use saber_kem::in_place::{DecapsulationKeyRef, SmallStack};
use saber_kem::{Ciphertext, ParameterSet};
use sha3::{Digest, Sha3_256};

use crate::support::key;

fn every_flipped_bit_is_rejected<P: ParameterSet>() {
    let dk = key::<P>();
    let (prepared, sk) = (dk.prepare(), dk.to_bytes());
    let z = sk.as_ref().last_chunk::<32>().unwrap();
    let (valid, _) = dk.encapsulation_key().encapsulate_deterministic(&[9; 32]);
    let borrowed = DecapsulationKeyRef::<P>::try_from(sk.as_ref()).unwrap();

    for bit in 0..8 * P::CIPHERTEXT_SIZE {
        let mut bytes = valid.as_ref().to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let expected = Sha3_256::digest([z, &Sha3_256::digest(&bytes)[..]].concat());
        let ct = Ciphertext::try_from(&bytes[..]).unwrap();
        assert_eq!(dk.decapsulate(&ct).as_ref(), &expected[..], "bit {bit}");
        assert_eq!(prepared.decapsulate(&ct).as_ref(), &expected[..], "bit {bit}, prepared");
        // This mode is slow here, and has the portable comparison whatever the engine.
        if bit % 8 == bit / 8 % 8 {
            let received = borrowed.decapsulate((&ct).into(), SmallStack);
            assert_eq!(received.as_ref(), &expected[..], "bit {bit}, small stack");
        }
    }
}

/// The lowest bit of a coefficient leaves the message as it was, so the re-encryption differs in
/// just these two bits. A comparison that joined its differences by XOR would accept them.
fn two_flips_do_not_cancel<P: ParameterSet>() {
    let dk = key::<P>();
    let (valid, _) = dk.encapsulation_key().encapsulate_deterministic(&[9; 32]);
    let z = *dk.to_bytes().as_ref().last_chunk::<32>().unwrap();
    // In one polynomial, and at the same place in the next.
    for distance in [20, 160, 320] {
        let mut bytes = valid.as_ref().to_vec();
        bytes[0] ^= 1;
        bytes[distance] ^= 1;
        let expected = Sha3_256::digest([&z, &Sha3_256::digest(&bytes)[..]].concat());
        let ct = Ciphertext::try_from(&bytes[..]).unwrap();
        assert_eq!(dk.decapsulate(&ct).as_ref(), &expected[..], "{distance} bytes apart");
    }
}

for_each_set!(every_flipped_bit_is_rejected, two_flips_do_not_cancel);
