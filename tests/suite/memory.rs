//! The caller's buffers may lie anywhere: at any alignment, and against a page that faults.
//! `src/arch/tests.rs` does the same to each kernel.

use std::cell::Cell;

use saber_kem::in_place::{
    CiphertextRef, DecapsulationKeyRef, EncapsulationKeyRef, Fast, Mode, SmallStack,
};
use saber_kem::{Saber, Seed, batch, engine_name};

use crate::batch::rng;
use crate::support::guarded::{Guarded, Place};
use crate::support::{Set, key};

fn check<P: Set>(mode: impl Mode) {
    let (seed, mut sk, mut ct) = (Seed::from([1; 96]), P::EMPTY_KEY, P::EMPTY_CIPHERTEXT);
    let ek = DecapsulationKeyRef::<P>::from_seed(&seed, &mut sk, mode).encapsulation_key();
    let secret = ek.encapsulate_deterministic(&[2; 32], &mut ct, mode);
    let mut pk = P::EMPTY_PUBLIC_KEY;
    pk.as_mut().copy_from_slice(ek.as_bytes());

    let [mut a, mut b, mut c, mut d] = [(); 4].map(|()| Guarded::new());
    for place in Place::all() {
        let context = format!("{} {mode:?} {place:?}", engine_name());
        let placed_sk = a.put(place, P::EMPTY_KEY);
        DecapsulationKeyRef::<P>::from_seed(b.put(place, seed.clone()), placed_sk, mode);
        assert_eq!(placed_sk.as_ref(), sk.as_ref(), "{context}");

        let placed_ct = b.put(place, P::EMPTY_CIPHERTEXT);
        let ek = EncapsulationKeyRef::<P>::new(c.put(place, pk));
        let sent = ek.encapsulate_deterministic(d.put(place, [2; 32]), placed_ct, mode);
        assert_eq!((placed_ct.as_ref(), &sent), (ct.as_ref(), &secret), "{context}");

        let dk = DecapsulationKeyRef::<P>::try_from(placed_sk.as_ref()).unwrap();
        assert_eq!(dk.decapsulate(CiphertextRef::new(placed_ct), mode), secret, "{context}");
    }
}

fn buffers_may_lie_anywhere<P: Set>() {
    check::<P>(Fast);
    check::<P>(SmallStack);
}

for_sets!([LightSaber Saber FireSaber USaber; UFireSaber90s] buffers_may_lie_anywhere);

#[test]
fn the_inputs_of_a_batch_may_lie_anywhere() {
    let (dk, draws) = (key::<Saber>(), &Cell::new(0));
    let [mut a, mut b, mut c] = [(); 3].map(|()| Guarded::new());
    for place in Place::all() {
        let (dk, ek) = (&*a.put(place, dk.clone()), &*b.put(place, dk.encapsulation_key().clone()));
        // With AVX-512, that is a group in eight lanes and one in four.
        let sent: Vec<_> =
            batch::try_encapsulate_with_rng([ek; 11], &mut rng(draws, &[])).flatten().collect();
        let (ct, secret) = (&*c.put(place, sent[3].0.clone()), &sent[3].1);
        assert_eq!(batch::decapsulate([(dk, ct); 11]).filter(|ss| ss == secret).count(), 11);
    }
}
