use kem::common::rand_core::CryptoRng;
use kem::{Decapsulate, Encapsulate, Kem, KeyExport, SharedKey, TryKeyInit};

fn exchange<K: Kem<DecapsulationKey: Decapsulate>>(rng: &mut impl CryptoRng) -> SharedKey<K> {
    let (dk, ek) = K::generate_keypair_from_rng(rng);
    let published = ek.to_bytes();

    let ek = K::EncapsulationKey::new(&published).expect("a valid key");
    let (ct, sent) = ek.encapsulate_with_rng(rng);

    assert_eq!(dk.decapsulate(&ct), sent);
    sent
}
