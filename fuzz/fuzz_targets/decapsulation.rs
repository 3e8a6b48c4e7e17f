//! Decapsulation of honest, slightly altered and arbitrary ciphertexts, on every engine and
//! multiplier and with a prepared key.

#![no_main]

mod library;

use core::convert::Infallible;

use libfuzzer_sys::fuzz_target;
use saber_kem_fuzz::choices::Choices;
use saber_kem_fuzz::{corpus, hashes};

use self::arch::Engine;
use self::kem::layout::Fields;
use self::kem::{DecapsulationKey, Seed};
#[expect(clippy::wildcard_imports, reason = "see the module")]
use self::library::*;
use self::mul::arithmetic::Arithmetic;
use self::params::{Bytes, FireSaber, LightSaber, ParameterSet, Saber, ULightSaber90s};
use self::pke::context::Context;
use self::pke::operands::PackedSecret;

/// Each set is compiled for every multiplier, so one stands for both variants. `multipliers` has
/// the arithmetic of the others.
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
    let f = |input: &[u8]| hashes::f(P::NINETIES, input);
    let rejection = f(&[&seed[64..], &f(&bytes)].concat());
    let expected = if ct == honest { *sent.as_bytes() } else { rejection };
    assert_eq!(dk.prepare().decapsulate(&ct).as_bytes(), &expected, "a prepared key");

    // A rejection hides what the multiplier made of the ciphertext, so the messages must agree too.
    let sk = dk.to_bytes();
    let mut message = (ct == honest).then(|| f(&coins));
    for_each_multiplier!(|name, engine, multiplier| {
        let (m, ss) = arch::for_set!(P, engine, |engine| {
            decapsulate::<P>(engine, multiplier, sk.as_ref(), &bytes)
        });
        assert_eq!(&m, message.get_or_insert(m), "the message, on {name}");
        assert_eq!(ss, expected, "the secret, on {name}");
    });
}

/// The message that `ct` decrypts to, and the shared secret.
fn decapsulate<P: ParameterSet>(
    engine: impl Engine,
    multiplier: &mut impl Arithmetic<Error = Infallible>,
    sk: &[u8],
    ct: &[u8],
) -> ([u8; 32], [u8; 32]) {
    let Ok(mut cx) = Context::<P, _, _>::begin(engine, multiplier);
    let mut m = [0; 32];
    let Ok(()) = pke::scheme::decrypt(&mut cx, &PackedSecret(start(sk)), start(ct), &mut m);
    let Ok(ss) = kem::scheme::decaps_from_bytes(&mut cx, Fields::of(start(sk)), start(ct));
    (m, *ss.as_bytes())
}

fn start<B: Bytes>(mut bytes: &[u8]) -> &B {
    B::take(&mut bytes).expect("they are long enough")
}

fn seeds() -> Vec<Vec<u8>> {
    // Honest, with one bit inverted, and arbitrary.
    let kinds = [([0, 0], 128), ([0, 1], 130), ([1, 0], 128 + FireSaber::CIPHERTEXT_SIZE)];
    let of_set = |set| kinds.map(|(kind, size)| [&[set], &kind[..], &corpus::noise(size)].concat());
    (0..SETS.len() as u8).flat_map(of_set).collect()
}
