//! A wrong ciphertext yields exactly F(z ‖ F(ct)).

use saber_kem::Ciphertext;
use saber_kem::in_place::{DecapsulationKeyRef, SmallStack};

use crate::support::backend::agreed;
use crate::support::{Scheme, Set, key};

fn rejection(set: &Scheme, sk: &[u8], ct: &[u8]) -> [u8; 32] {
    set.f(&[*sk.last_chunk().unwrap(), set.f(ct)].concat())
}

fn every_flipped_bit_is_rejected<P: Set>() {
    let (set, dk) = (Scheme::of::<P>(), key::<P>());
    let (prepared, sk) = (dk.prepare(), dk.to_bytes());
    let (valid, _) = dk.encapsulation_key().encapsulate_deterministic(&[9; 32]);
    let borrowed = DecapsulationKeyRef::<P>::try_from(sk.as_ref()).unwrap();

    for bit in 0..8 * P::CIPHERTEXT_SIZE {
        let mut bytes = valid.as_ref().to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let expected = rejection(&set, sk.as_ref(), &bytes);
        let ct = Ciphertext::try_from(&bytes[..]).unwrap();
        assert_eq!(dk.decapsulate(&ct).as_ref(), expected, "bit {bit}");
        assert_eq!(prepared.decapsulate(&ct).as_ref(), expected, "bit {bit}, prepared");
        // This mode is slow here, and has the portable comparison whatever the engine.
        if bit % 8 == bit / 8 % 8 {
            let received = borrowed.decapsulate((&ct).into(), SmallStack);
            assert_eq!(received.as_ref(), expected, "bit {bit}, small stack");
        }
    }
}

/// The lowest bit of a coefficient leaves the message as it was, so the re-encryption differs in
/// just these two bits. A comparison that joined its differences by XOR would accept them.
fn two_flips_do_not_cancel(set: &Scheme) {
    let sk = set.key();
    for (name, mut kem) in (set.kems)() {
        let [valid, _] = agreed(kem.encaps(set.public_key(&sk), &[9; 32]));
        // In one polynomial, and at the same place in the next.
        for distance in [20, 160, 320] {
            let mut ct = valid.clone();
            ct[0] ^= 1;
            ct[distance] ^= 1;
            let expected = rejection(set, &sk, &ct);
            assert_eq!(agreed(kem.decaps(&sk, &ct)), expected, "{name}, {distance} bytes apart");
        }
    }
}

// A variant's ciphertext has the layout of these, and so the same comparison.
for_sets!([LightSaber Saber FireSaber] every_flipped_bit_is_rejected);
for_each_scheme!(two_flips_do_not_cancel);
