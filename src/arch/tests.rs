//! Every engine that this CPU can run, against definitions that share no code with it.

use std::vec;
use std::vec::Vec;

use proptest::collection::vec as vec_of;
use proptest::prelude::*;
use sha3::{Digest, Sha3_256, Sha3_512};
use shake::{ExtendableOutput, Shake128, Update, XofReader};

use super::Engine;
use crate::hash::Hasher;
use crate::params::{Bits, N, Width};
use crate::plain::Plain;
use crate::ring::{Poly, SecretPoly};
use crate::testing::{for_each_engine, seeded};

fn bit(bytes: &[u8], k: usize) -> u16 {
    u16::from(bytes[k / 8] >> (k % 8) & 1)
}

fn packed_from<W: Width>(bytes: &[u8]) -> W::Packed {
    let mut packed = W::Packed::ZERO;
    packed.as_mut().copy_from_slice(&bytes[..32 * W::BITS]);
    packed
}

fn check_packing<W: Width>(engine: impl Engine, poly: &Poly, junk: &[u8]) {
    let mut packed = packed_from::<W>(junk);
    engine.pack::<W>(poly, &mut packed);
    for k in 0..N * W::BITS {
        assert_eq!(bit(packed.as_ref(), k), poly.0[k / W::BITS] >> (k % W::BITS) & 1, "bit {k}");
    }
    let mut unpacked = Poly([0xFFFF; N]);
    engine.unpack::<W>(&packed, &mut unpacked);
    assert_eq!(unpacked.0, poly.0.map(|c| c & W::MASK));
    let expected = unpacked.0.map(|c| if c < 4096 { c } else { c.wrapping_sub(8192) });
    engine.unpack_centred::<W>(&packed, &mut unpacked);
    assert_eq!(unpacked.0, expected);
}

fn check_sampling<Mu: Width>(engine: impl Engine, bytes: &[u8]) {
    let mut secret = SecretPoly([99; N]);
    engine.sample::<Mu>(&packed_from::<Mu>(bytes), &mut secret);
    let ones = |from| (from..from + Mu::BITS / 2).map(|k| bit(bytes, k) as i8).sum::<i8>();
    for (i, &c) in secret.0.iter().enumerate() {
        assert_eq!(c, ones(i * Mu::BITS) - ones(i * Mu::BITS + Mu::BITS / 2), "coefficient {i}");
    }
}

fn check_difference<W: Width>(engine: impl Engine) {
    let a = packed_from::<W>(&[0x5A; 416]);
    assert_eq!(engine.difference::<W>(&a, &a), 0);
    for k in 0..N * W::BITS {
        let mut b = a;
        b.as_mut()[k / 8] ^= 1 << (k % 8);
        assert_ne!(engine.difference::<W>(&a, &b), 0, "bit {k}");
    }
    // Differences must not cancel, as they would in an XOR or a sum.
    for (word, flip) in (0..8 * W::BITS - 1).flat_map(|word| [(word, 0x01), (word, 0x80)]) {
        for other in [word + 1, (word + 8) % (8 * W::BITS)].into_iter().filter(|&o| o != word) {
            let mut b = a;
            b.as_mut()[4 * word + 3] ^= flip;
            b.as_mut()[4 * other + 3] ^= flip;
            assert_ne!(engine.difference::<W>(&a, &b), 0, "words {word} and {other}");
        }
    }
}

fn shake(seed: &[u8; 32], length: usize) -> Vec<u8> {
    let mut out = vec![0; length];
    XofReader::read(&mut Shake128::default().chain(seed).finalize_xof(), &mut out);
    out
}

/// Every kind of hash runs while the matrix, or the message alone, is under way, in steps of any size.
fn check_hashes(
    mut hasher: impl Hasher,
    seed: &[u8; 32],
    message: &[u8],
    steps: &[usize],
    has_matrix: bool,
) {
    let total = 8 * steps.iter().sum::<usize>();
    let mut matrix = has_matrix.then(|| hasher.start_matrix(seed, total));
    let mut xof = hasher.start_xof(seed);
    let (mut f, mut g, mut known) = ([0; 32], [[0; 32]; 2], 0);
    let (mut from_matrix, mut from_xof) = (Vec::<u8>::new(), Vec::<u8>::new());

    hasher.start_message(message.len());
    for &words in steps {
        known = message.len().min(known + 8 * words);
        hasher.message_begins(&message[..known]);
        let Ok(()) = hasher.f(&message[..known], &mut f);
        let Ok(()) = hasher.g(&message[known..], &mut g);
        assert_eq!(f, Sha3_256::digest(&message[..known])[..]);
        assert_eq!(g.as_flattened(), &Sha3_512::digest(&message[known..])[..]);

        let mut out = vec![0; 8 * words];
        let Ok(()) = hasher.read(&mut xof, &mut out);
        from_xof.extend(&out);
        if let Some(matrix) = &mut matrix {
            let Ok(()) = hasher.read(matrix, &mut out);
        }
        from_matrix.extend(&out);
    }

    let Ok(()) = hasher.finish_message(message, &mut f);
    assert_eq!(f, Sha3_256::digest(message)[..]);

    // Nothing of that message gets into the next.
    hasher.start_message(400);
    let Ok(()) = hasher.g(message, &mut g);
    let Ok(()) = hasher.finish_message(&[7; 400], &mut f);
    assert_eq!(f, Sha3_256::digest([7; 400])[..]);
    assert_eq!([from_matrix, from_xof], [shake(seed, total), shake(seed, total)]);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn packing_is_as_specified_and_round_trips(poly in any::<[u16; N]>(), junk in any::<[u8; 416]>()) {
        let poly = Poly(poly);
        for_each_engine!(|engine| {
            check_packing::<Bits<1>>(engine, &poly, &junk);
            check_packing::<Bits<2>>(engine, &poly, &junk);
            check_packing::<Bits<8>>(engine, &poly, &junk);
            check_packing::<Bits<3>>(engine, &poly, &junk);
            check_packing::<Bits<4>>(engine, &poly, &junk);
            check_packing::<Bits<6>>(engine, &poly, &junk);
            check_packing::<Bits<10>>(engine, &poly, &junk);
            check_packing::<Bits<12>>(engine, &poly, &junk);
            check_packing::<Bits<13>>(engine, &poly, &junk);
        });
    }

    #[test]
    fn sampling_is_as_specified(bytes in any::<[u8; 320]>()) {
        for_each_engine!(|engine| {
            check_sampling::<Bits<6>>(engine, &bytes);
            check_sampling::<Bits<8>>(engine, &bytes);
            check_sampling::<Bits<10>>(engine, &bytes);
        });
    }

    #[test]
    fn interleaved_hashes_agree_with_sha3(
        seed in any::<[u8; 32]>(),
        message in vec_of(any::<[u8; 8]>(), 0..200),
        steps in vec_of(0..200usize, 1..8),
        has_matrix: bool,
    ) {
        for_each_engine!(|engine| check_hashes(engine.hasher(), &seed, message.as_flattened(), &steps, has_matrix));
    }
}

#[test]
fn padding_is_right_at_every_length() {
    let message = shake(&[0; 32], 3 * 136);
    for length in (0..=message.len()).step_by(8) {
        for has_matrix in [false, true] {
            let (message, steps) = (&message[..length], [0, length / 8, 100]);
            for_each_engine!(|engine| check_hashes(
                engine.hasher(),
                &[0; 32],
                message,
                &steps,
                has_matrix
            ));
        }
    }
}

/// It is safe Rust, so it runs on this CPU too.
#[test]
fn the_hashes_of_scalar32_agree_with_sha3() {
    let (hasher, message) = (super::scalar32::Scalar32.hasher(), shake(&[5; 32], 1472));
    check_hashes(hasher, &[6; 32], &message, &[0, 17, 21, 100], true);
}

#[test]
fn comparison_sees_every_bit() {
    for_each_engine!(|engine| {
        check_difference::<Bits<3>>(engine);
        check_difference::<Bits<4>>(engine);
        check_difference::<Bits<6>>(engine);
        check_difference::<Bits<10>>(engine);
    });
}

/// A load or a store that passed either end of an operand, or that needed alignment, would fault.
#[cfg(target_os = "linux")]
mod guarded {
    use super::*;
    use crate::mul::arithmetic::{Arithmetic, Preparable};
    use crate::mul::{Karatsuba, Multiplier, Ntt24, Schoolbook, ToomCook};
    use crate::testing::guarded::{Guarded, Place};
    use crate::testing::on_each_level;

    fn check_kernels<W: Width>(engine: impl Engine, place: Place, [a, b, c]: &mut [Guarded; 3]) {
        let expected = packed_from::<W>(&shake(&[1; 32], 416));
        let (packed, poly) = (a.put(place, expected), b.put(place, Poly::default()));
        let repacked = c.put(place, W::Packed::ZERO);
        engine.unpack::<W>(packed, poly);
        engine.pack::<W>(poly, repacked);
        assert_eq!(repacked.as_ref(), expected.as_ref());
        assert_eq!(engine.difference::<W>(packed, repacked), 0);
    }

    fn check_sampler<Mu: Width>(engine: impl Engine, place: Place, [a, b, _]: &mut [Guarded; 3]) {
        let (coins, mut expected) =
            (packed_from::<Mu>(&shake(&[2; 32], 320)), SecretPoly::default());
        let secret = b.put(place, SecretPoly::default());
        engine.sample::<Mu>(a.put(place, coins), secret);
        crate::ring::sample::binomial::<Mu>(&coins, &mut expected);
        assert_eq!(secret.0, expected.0);
    }

    fn check_hashing(mut hasher: impl Hasher, place: Place, [a, b, _]: &mut [Guarded; 3]) {
        let (input, digest) = (a.put(place, [3; 200]), b.put(place, [0; 32]));
        let Ok(()) = hasher.f(input, digest);
        assert_eq!(digest[..], Sha3_256::digest(input)[..]);
        let output = a.put(place, [0; 200]);
        let matrix = &mut hasher.start_matrix(digest, 200);
        let Ok(()) = hasher.read(matrix, output);
        assert_eq!(output[..], shake(digest, 200));
    }

    /// a·1 = a
    fn check_multiplier<E: Engine>(engine: E, place: Place, [a, b, c]: &mut [Guarded; 3]) {
        let (mut multiplier, packed) = (engine.multiplier(), shake(&[4; 32], 416));
        let (one, s) = (a.put(place, SecretPoly::default()), b.put(place, Default::default()));
        one.0[0] = 1;
        let Ok(()) = multiplier.transform_secret(one, s);
        let (public, sum) = (a.put(place, Default::default()), c.put(place, Default::default()));
        multiplier.transform_stored::<Bits<13>>(engine, packed[..].try_into().unwrap(), public);
        multiplier.accumulate(sum, public, s);
        let (product, mut repacked) = (a.put(place, Poly::default()), [0; 416]);
        let Ok(()) = multiplier.finish(sum, product);
        engine.pack::<Bits<13>>(product, &mut repacked);
        assert_eq!(repacked[..], packed);
    }

    /// The same, for a named multiplier.
    fn check_named<M>(mut multiplier: M, place: Place, [a, b, c]: &mut [Guarded; 3])
    where
        M: Multiplier<Error = core::convert::Infallible>,
    {
        let expected = Poly(core::array::from_fn(|i| 31 * i as u16 + 7));
        let (one, s) = (a.put(place, SecretPoly::default()), b.put(place, Default::default()));
        one.0[0] = 1;
        let Ok(()) = multiplier.transform_secret(one, s);
        let public = a.put(place, Default::default());
        let Ok(()) = multiplier.transform_public(c.put(place, expected.clone()), public);
        let sum = c.put(place, Default::default());
        let Ok(()) = multiplier.accumulate(sum, public, s);
        let product = a.put(place, Poly::default());
        let Ok(()) = multiplier.finish(sum, product);
        assert_eq!(product.0.map(|c| c % 8192), expected.0);
    }

    #[test]
    fn named_multipliers_stay_within_their_operands() {
        let memory = &mut [(); 3].map(|()| Guarded::new());
        for place in Place::all() {
            on_each_level(|| {
                check_named(Schoolbook::new(), place, memory);
                check_named(Karatsuba::new(), place, memory);
                check_named(ToomCook::new(), place, memory);
                check_named(Ntt24::new(), place, memory);
            });
        }
    }

    #[test]
    fn kernels_stay_within_their_operands() {
        let memory = &mut [(); 3].map(|()| Guarded::new());
        for place in Place::all() {
            for_each_engine!(|engine| {
                check_kernels::<Bits<1>>(engine, place, memory);
                check_kernels::<Bits<3>>(engine, place, memory);
                check_kernels::<Bits<4>>(engine, place, memory);
                check_kernels::<Bits<6>>(engine, place, memory);
                check_kernels::<Bits<10>>(engine, place, memory);
                check_kernels::<Bits<12>>(engine, place, memory);
                check_kernels::<Bits<13>>(engine, place, memory);
                check_sampler::<Bits<6>>(engine, place, memory);
                check_sampler::<Bits<8>>(engine, place, memory);
                check_sampler::<Bits<10>>(engine, place, memory);
                check_hashing(engine.hasher(), place, memory);
                check_multiplier(engine, place, memory);
            });
        }
    }
}
