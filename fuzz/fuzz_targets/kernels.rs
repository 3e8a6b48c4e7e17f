//! The packing, sampling, comparison and hashing of this CPU's engine, against the portable ones.

#![no_main]

mod library;

use libfuzzer_sys::fuzz_target;
use saber_kem_fuzz::choices::Choices;
use saber_kem_fuzz::corpus;

use self::arch::{Baseline, Engine};
use self::hash::{FAhead, Follower, Hashes, Idle, Xof};
#[expect(clippy::wildcard_imports, reason = "see the module")]
use self::library::*;
use self::params::{Bits, Bytes, N, Plain, Width};
use self::ring::{Kernels, Poly, SecretPoly};

/// Several blocks of any sponge, and more than a FireSaber ciphertext.
const MAX_WORDS: usize = 200;

fuzz_target!(init: start(), |input: &[u8]| {
    arch::with_engine!(|engine| {
        let choices = &mut Choices(input);
        match choices.below(11) {
            0 => check_packing::<Bits<1>>(engine, choices),
            1 => check_packing::<Bits<3>>(engine, choices),
            2 => check_packing::<Bits<4>>(engine, choices),
            3 => check_packing::<Bits<6>>(engine, choices),
            4 => check_packing::<Bits<10>>(engine, choices),
            5 => check_packing::<Bits<13>>(engine, choices),
            6 => check_sampling::<Bits<6>>(engine, choices),
            7 => check_sampling::<Bits<8>>(engine, choices),
            8 => check_sampling::<Bits<10>>(engine, choices),
            9 => check_packing::<Bits<12>>(engine, choices),
            _ => assert_eq!(
                hash_in_turns(engine.hashes(), Choices(choices.0)),
                hash_in_turns(Baseline.hashes(), Choices(choices.0)),
            ),
        }
    });
});

fn start() {
    assert_ne!(arch::engine_name(), Baseline.name(), "this CPU has no tuned engine to compare");
    eprintln!("INFO: the engine is {}", arch::engine_name());
    corpus::seed(|| (0..11).map(|kernel| [&[kernel], &corpus::noise(1400)[..]].concat()).collect());
}

/// Holds a packed polynomial at any alignment. It ends where its allocation does, so that
/// the sanitizer sees any access beyond it.
fn buffer<W: Width>(choices: &mut Choices) -> Box<[u8]> {
    let mut buffer = vec![0; choices.below(32) + size_of::<W::Packed>()].into_boxed_slice();
    choices.fill(packed::<W>(&mut buffer).as_mut());
    buffer
}

fn packed<W: Width>(buffer: &mut [u8]) -> &mut W::Packed {
    let start = buffer.len() - size_of::<W::Packed>();
    Bytes::take_mut(&mut &mut buffer[start..]).expect("that is its size")
}

fn check_packing<W: Width>(engine: impl Kernels, choices: &mut Choices) {
    let (bit, mut buffer) = (choices.below(N * W::BITS), buffer::<W>(choices));
    let packed = packed::<W>(&mut buffer);

    // Outputs start out different, so that a place that neither writes is seen too.
    let (mut tuned, mut portable) = (Poly([u16::MAX; N]), Poly::default());
    engine.unpack::<W>(packed, &mut tuned);
    Baseline.unpack::<W>(packed, &mut portable);
    assert_eq!(tuned.0, portable.0, "unpack");

    let mut other = *packed;
    assert_eq!(engine.difference::<W>(packed, &other), 0, "equal polynomials differ");
    other.as_mut()[bit / 8] ^= 1 << (bit % 8);
    assert_ne!(engine.difference::<W>(packed, &other), 0, "bit {bit} is not compared");
    // Random operands almost never have differences that could cancel. The same bit of two words does.
    let second = (bit + 32 * (1 + choices.below(8 * W::BITS - 1))) % (N * W::BITS);
    other.as_mut()[second / 8] ^= 1 << (second % 8);
    assert_ne!(engine.difference::<W>(packed, &other), 0, "bits {bit} and {second} cancel");

    // The bits above the width are arbitrary.
    let poly = Poly([(); N].map(|()| u16::from_le_bytes(choices.array())));
    let mut portable = W::Packed::ZERO;
    engine.pack::<W>(&poly, packed);
    Baseline.pack::<W>(&poly, &mut portable);
    assert_eq!(packed.as_ref(), portable.as_ref(), "pack");

    let is_equal = engine.difference::<W>(packed, &other) == 0;
    assert_eq!(is_equal, packed.as_ref() == other.as_ref(), "comparison");
}

fn check_sampling<Mu: Width>(engine: impl Kernels, choices: &mut Choices) {
    let mut buffer = buffer::<Mu>(choices);
    let (mut tuned, mut portable) = (SecretPoly([i8::MAX; N]), SecretPoly::default());
    engine.sample::<Mu>(packed::<Mu>(&mut buffer), &mut tuned);
    Baseline.sample::<Mu>(packed::<Mu>(&mut buffer), &mut portable);
    assert_eq!(tuned.0, portable.0);
}

/// Every output of a run of hashes. The input decides their order, their lengths, and so how far
/// the work beside each of them gets.
fn hash_in_turns(hashes: impl Hashes, mut choices: Choices) -> Vec<Vec<u8>> {
    let turns: Vec<_> =
        (0..choices.below(12)).map(|_| (choices.below(5), 8 * choices.below(MAX_WORDS))).collect();
    let (seed, mut message) = (choices.array(), vec![0; 8 * choices.below(MAX_WORDS)]);
    choices.fill(&mut message);

    let total = turns.iter().filter(|(kind, _)| *kind == 0).map(|(_, length)| length).sum();
    let (mut ahead, mut plain) = (hashes.xof_ahead(&seed, total), hashes.xof(&seed));
    let mut follower = hashes.f_ahead(message.len());
    let (mut f, mut g, mut known, mut outputs) = ([0; 32], [[0; 32]; 2], 0, Vec::new());
    for (kind, length) in turns {
        let (part, mut stream) = (&message[..length.min(message.len())], vec![0; length]);
        known = known.max(part.len());
        let mut following = follower.following(&message[..known]);
        match kind {
            0 => ahead.read(&mut stream, &mut following),
            1 => plain.read(&mut stream, &mut (&mut ahead, following)),
            2 => hashes.f(part, &mut f, &mut ahead),
            3 => hashes.f(part, &mut f, &mut Idle),
            _ => hashes.g(part, &mut g, &mut (&mut ahead, following)),
        }
        outputs.extend([stream, f.to_vec(), g.concat()]);
    }
    follower.finish(&message, &mut f);
    outputs.push(f.to_vec());
    outputs
}
