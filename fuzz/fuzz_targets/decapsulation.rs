//! Decapsulation of honest, slightly altered and arbitrary ciphertexts, on every engine and
//! multiplier, with a prepared key, and in a batch.

#![no_main]

use libfuzzer_sys::fuzz_target;
use saber_kem::in_place::{DecapsulationKeyRef, SmallStack};
use saber_kem::mul::Bounds;
use saber_kem::pke::DecryptionKey;
use saber_kem::{
    Ciphertext, DecapsulationKey, FireSaber, LightSaber, ParameterSet, Saber, Seed, ULightSaber90s,
    batch, internals,
};
use saber_kem_fuzz::choices::Choices;
use saber_kem_fuzz::multipliers::{self, Erased};
use saber_kem_fuzz::{corpus, hashes};

/// One set stands for both variants. `multipliers` has the arithmetic of the others.
const SETS: [fn(&mut Choices); 4] =
    [check::<LightSaber>, check::<Saber>, check::<FireSaber>, check::<ULightSaber90s>];

fuzz_target!(init: corpus::seed(seeds), |input: &[u8]| {
    let mut choices = Choices(input);
    choices.pick(&SETS)(&mut choices);
});

fn check<P: ParameterSet>(choices: &mut Choices) {
    let (is_arbitrary, flips) = (choices.flag(), choices.below(4));
    let bits: Vec<_> = (0..flips).map(|_| choices.below(8 * P::CIPHERTEXT_SIZE)).collect();
    let (seed, coins) = (choices.array::<96>(), choices.array());
    let dk = DecapsulationKey::<P>::from_seed(&Seed::from(seed));
    let (honest, sent) = dk.encapsulation_key().encapsulate_deterministic(&coins);

    let mut bytes = honest.as_ref().to_vec();
    if is_arbitrary {
        choices.fill(&mut bytes);
    }
    for bit in bits {
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
    let ct = Ciphertext::try_from(&bytes[..]).expect("its length has not changed");

    // No fuzzer will come upon a second valid ciphertext, so any other gets F(z ‖ F(ct)).
    let f = |input: &[u8]| hashes::f(P::NAME.ends_with("-90s"), input);
    let rejection = f(&[&seed[64..], &f(&bytes)].concat());
    let expected = if ct == honest { *sent.as_bytes() } else { rejection };
    for engine in internals::engines() {
        assert!(internals::use_engine(engine));
        assert_eq!(dk.decapsulate(&ct).as_bytes(), &expected, "{engine}");
        assert_eq!(dk.prepare().decapsulate(&ct).as_bytes(), &expected, "prepared, on {engine}");
        check_batch(&dk, (&honest, sent.as_bytes()), (&ct, &expected), &coins);
    }
    let sk = dk.to_bytes();
    let borrowed = DecapsulationKeyRef::try_from(sk.as_ref()).expect("it was exported");
    assert_eq!(borrowed.decapsulate((&ct).into(), SmallStack).as_bytes(), &expected, "small");

    // A rejection hides what the multiplier made of the ciphertext, so the messages must agree too.
    let s = &sk.as_ref()[..P::DECAPSULATION_KEY_SIZE - P::ENCAPSULATION_KEY_SIZE - 64];
    let s = DecryptionKey::try_from(s).expect("a secret key starts with it");
    let mut message = (ct == honest).then(|| f(&coins));
    multipliers::for_each(|name, sum| {
        let multiplier = &mut Erased(sum, Bounds::of::<P>());
        let Ok(m) = s.decrypt_with_multiplier(&ct, multiplier);
        assert_eq!(m.as_bytes(), message.get_or_insert(*m.as_bytes()), "the message, on {name}");
        let Ok(ss) = dk.decapsulate_with_multiplier(&ct, multiplier);
        assert_eq!(ss.as_bytes(), &expected, "the secret, on {name}");
    });
}

/// A ciphertext and its secret.
type Sent<'a, P> = (&'a Ciphertext<P>, &'a [u8; 32]);

/// `plan` decides the length of the batch, and which of the two each lane has.
fn check_batch<P: ParameterSet>(dk: &DecapsulationKey<P>, a: Sent<P>, b: Sent<P>, plan: &[u8; 32]) {
    let lanes = plan[1..][..usize::from(plan[0] % 10)].iter().map(|i| [a, b][usize::from(i & 1)]);
    let received = batch::decapsulate(lanes.clone().map(|(ct, _)| (dk, ct)));
    assert!(received.map(|ss| *ss.as_bytes()).eq(lanes.map(|(_, ss)| *ss)), "in a batch");
}

fn seeds() -> Vec<Vec<u8>> {
    // Honest, with one bit inverted, and arbitrary.
    let kinds = [([0, 0], 128), ([0, 1], 130), ([1, 0], 128 + FireSaber::CIPHERTEXT_SIZE)];
    let of_set = |set| kinds.map(|(kind, size)| [&[set], &kind[..], &corpus::noise(size)].concat());
    (0..SETS.len() as u8).flat_map(of_set).collect()
}
