//! A wrong ciphertext yields exactly F(z ‖ F(ct)).

use saber_kem::{Ciphertext, ParameterSet};
use sha3::{Digest, Sha3_256};

use crate::support::key;

fn every_flipped_bit_is_rejected<P: ParameterSet>() {
    let dk = key::<P>();
    let (prepared, sk) = (dk.prepare(), dk.to_bytes());
    let z = sk.as_ref().last_chunk::<32>().unwrap();
    let (valid, _) = dk.encapsulation_key().encapsulate_deterministic(&[9; 32]);

    for bit in 0..8 * P::CIPHERTEXT_SIZE {
        let mut bytes = valid.as_ref().to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let expected = Sha3_256::digest([z, &Sha3_256::digest(&bytes)[..]].concat());
        let ct = Ciphertext::try_from(&bytes[..]).unwrap();
        assert_eq!(dk.decapsulate(&ct).as_ref(), &expected[..], "bit {bit}");
        assert_eq!(prepared.decapsulate(&ct).as_ref(), &expected[..], "bit {bit}, prepared");
    }
}

for_each_set!(every_flipped_bit_is_rejected);
