//! The datapath of `hw-unified-ntt`, in both of its rings.

use std::array;

use saber_kem::oracle::Lift;
use saber_kem::oracle::models::mul_dilithium;
use saber_kem::rand_core::Rng;

use crate::support::{
    N, convolution, integers, lanes, loaded, phase, random_row, remainder, rng, run, split, value,
};

const P: i64 = 16_760_833;
const ROOT: i64 = 74_335;
const DILITHIUM: u32 = 8_380_417;

#[test]
fn a_transform_is_512_cycles_of_two_butterflies() {
    let (mut phases, mut issued) = (Vec::new(), Vec::new());
    run(&mut *loaded("hw-unified-ntt", Lift::Unsigned, &random_row(1, 0)), |_, model| {
        phases.push(value(model, "phase"));
        issued.push((lanes(model, "operations")[0], lanes(model, "read_at")));
    });
    let transforms =
        [(phase::TRANSFORM_SECRET, 1), (phase::TRANSFORM_PUBLIC, 1), (phase::INVERSE, 3)];
    for (phase, operation) in transforms {
        // What a cycle issues is in the first stage during the next.
        let cycles = phases.iter().zip(&issued[1..]).filter(|(p, _)| **p == phase);
        let cycles: Vec<_> = cycles.map(|(_, issued)| issued).collect();
        assert_eq!(cycles.len(), 512);
        assert!(cycles.iter().all(|(issued, _)| *issued == operation));
        for layer in cycles.chunks(64) {
            let mut places: Vec<_> = layer.iter().flat_map(|(_, places)| places.clone()).collect();
            places.sort_unstable();
            assert_eq!(places, (0..256).collect::<Vec<_>>());
        }
    }
}

#[test]
fn the_transform_splits_the_ring_fully() {
    let row = random_row(1, 1);
    let mut model = loaded("hw-unified-ntt", Lift::Centred, &row);
    run(&mut *model, |_, _| {});
    for (name, operand) in ["work", "secret"].into_iter().zip(integers(&row, 0, Lift::Centred)) {
        let memory: Vec<_> = lanes(&*model, name).into_iter().map(|c| c as i64).collect();
        assert_eq!(memory, split(&operand, ROOT, P, 8), "{name}");
    }
}

#[test]
fn products_in_dilithiums_ring_are_exact() {
    let mut rng = rng(2);
    let mut operands = vec![[0; N], [DILITHIUM - 1; N], [DILITHIUM / 2; N]];
    operands.push(array::from_fn(|i| u32::from(i == 255)));
    operands.extend((0..4).map(|_| array::from_fn(|_| rng.next_u32() % DILITHIUM)));
    for a in &operands {
        for b in &operands {
            let product = remainder(&convolution(&a.map(i64::from), &b.map(i64::from)), N, -1);
            let expected = product.iter().map(|c| c.rem_euclid(DILITHIUM.into()) as u32);
            assert_eq!(mul_dilithium(a, b)[..], expected.collect::<Vec<_>>());
        }
    }
}
