//! The edge cases in `kats/`, on every multiplier. The bad keys are in `import`. The engines' own
//! multipliers are private, so `src/mul/tests.rs` gives them the inner products.

use saber_kem::mul::{Multiplier, Poly};
use saber_kem::pke::Message;

use crate::support::backend::agreed;
use crate::support::rsp::records;
use crate::support::{Scheme, erased};

fn decaps(set: &Scheme) {
    for record in records(set.name, "decaps", 12) {
        for (name, mut kem) in (set.kems)() {
            let ss = agreed(kem.decaps(&record.bytes("sk"), &record.bytes("ct")));
            assert_eq!(ss, record.bytes("ss"), "{name}: {}", record.label);
        }
    }
}

fn encaps(set: &Scheme) {
    for record in records(set.name, "encaps", 4) {
        let coins = record.bytes("coins").try_into().unwrap();
        for (name, mut kem) in (set.kems)() {
            let sent = agreed(kem.encaps(&record.bytes("pk"), &coins));
            assert_eq!(sent, ["ct", "ss"].map(|f| record.bytes(f)), "{name}: {}", record.label);
        }
    }
}

/// The same records pin the PKE, given the m and r that the KEM derives.
fn encrypt(set: &Scheme) {
    for record in records(set.name, "encaps", 4) {
        let (pk, m) = (record.bytes("pk"), set.f(&record.bytes("coins")));
        let k_and_r = set.g(&[m, set.f(&pk)].concat());
        for (name, mut pke) in (set.pkes)() {
            let ct = pke.encrypt(&pk, &Message::from(m), k_and_r.last_chunk().unwrap());
            assert_eq!(ct, record.bytes("ct"), "{name}: {}", record.label);
        }
    }
}

fn decrypt(set: &Scheme) {
    for record in records(set.name, "decrypt", 18) {
        for (name, mut pke) in (set.pkes)() {
            let m = pke.decrypt(&record.bytes("sk"), &record.bytes("ct"));
            assert_eq!(m.as_ref(), record.bytes("m"), "{name}: {}", record.label);
        }
    }
}

fn pke_keys_are_those_inside_a_kem_key(set: &Scheme) {
    let [a, r] = [0, 32].map(|start| std::array::from_fn(|i| start + i as u8));
    let kem_key = set.key();
    for (name, mut pke) in (set.pkes)() {
        assert_eq!(pke.generate(&a, &r), kem_key[..set.sk_size - 64], "{name}");
    }
}

fn inner_products(set: &Scheme) {
    let (bits, l) = (set.q_bits(), set.bounds.terms());
    let unpack = |bytes: &[u8]| -> [u16; 256] {
        let bit = |k: usize| u16::from(bytes[k / 8] >> (k % 8) & 1);
        std::array::from_fn(|i| (0..bits).map(|k| bit(i * bits + k) << k).sum())
    };
    for record in records(set.name, "inner-product", 11) {
        let [a, s, first, whole] = ["a", "s", "first", "sum"]
            .map(|field| record.bytes(field).chunks(32 * bits).map(unpack).collect::<Vec<_>>());
        assert_eq!((a.len(), s.len()), (l, l));
        for (name, mut multiplier) in erased::all() {
            for (terms, expected) in [(1, first[0]), (l, whole[0])] {
                let (mut public, mut secret, mut sum, mut out) = Default::default();
                let Ok(()) = multiplier.begin(set.bounds);
                for (a, s) in a.iter().zip(&s).take(terms) {
                    let s = (set.secret_poly)(&s.map(|c| c as i8)).unwrap();
                    let Ok(()) = multiplier.transform_public(&Poly::from(*a), &mut public);
                    let Ok(()) = multiplier.transform_secret(&s, &mut secret);
                    let Ok(()) = multiplier.accumulate(&mut sum, &public, &secret);
                }
                let Ok(()) = multiplier.finish(&mut sum, &mut out);
                let found = out.coefficients().map(|c| c % (1 << bits));
                assert_eq!(found, expected, "{name}: {}", record.label);
            }
        }
    }
}

for_each_scheme!(
    decaps,
    encaps,
    encrypt,
    decrypt,
    pke_keys_are_those_inside_a_kem_key,
    inner_products
);
