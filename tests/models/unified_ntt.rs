//! The datapath of `hw-unified-ntt`, in both of its rings.

use std::array;

use saber_kem::oracle::Lift;
use saber_kem::oracle::models::mul_dilithium;
use saber_kem::rand_core::Rng;

use crate::cycle::{edges, record, shifted};
use crate::support::{
    N, centred, convolution, integers, lanes, loaded, phase, power, random_row, remainder,
    reversed, rng, run, split, value,
};

const P: i64 = 16_760_833;
const ROOT: i64 = 74_335;
const DILITHIUM: u32 = 8_380_417;

// The values of `operations`.
const FORWARD: i64 = 1;
const MULTIPLY_ADD: i64 = 2;
const INVERSE: i64 = 3;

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
fn butterflies_follow_from_the_cycle_before() {
    let fold = |x: i64| (x >> 24) * ((1 << 14) - 1) + x % (1 << 24);
    for (now, next) in edges(&record("hw-unified-ntt", Lift::Centred, &random_row(2, 3))) {
        let (mut factors, mut bypass, mut results) = (Vec::new(), Vec::new(), Vec::new());
        for unit in 0..2 {
            let [u, v, w] = now["operands"].as_chunks().0[unit];
            let [u, v] = if now["operations"][0] == INVERSE { [u + v, u - v] } else { [u, v] };
            factors.extend([v.rem_euclid(P), w]);
            bypass.extend(shifted(u % P, &now["bypass"][4 * unit..][..4]));

            let (u, wv) = (now["bypass"][4 * unit + 3], now["reduced"][unit]);
            results.extend(match now["operations"][4] {
                INVERSE => [u, wv].map(|x| x * (P / 2 + 1)),
                _ => [u + wv, u - wv],
            });
        }
        next.assert("factors", factors);
        next.assert("bypass", bypass);
        next.assert("product", now["factors"].chunks(2).map(|pair| pair[0] * pair[1]));
        next.assert("folded", now["product"].iter().map(|&x| fold(fold(x))));
        next.assert("reduced", now["folded"].iter().map(|x| x % P));
        next.assert("results", results.iter().map(|x| x.rem_euclid(P)));
    }
}

#[test]
fn results_return_to_where_their_operands_were_read() {
    let cycles = record("hw-unified-ntt", Lift::Centred, &random_row(3, 4));
    for (now, next) in edges(&cycles) {
        let (phase, term, count) = now.control();
        let out = |k: usize| centred(now["sum"][4 * count + k], P).rem_euclid(8192);
        now.assert("out", (0..4).map(|k| if phase == phase::WRITE { out(k) } else { 0 }));

        let (operation, memory, write_to) = match phase {
            phase::TRANSFORM_SECRET => (FORWARD, "secret", 2 + term as i64),
            phase::TRANSFORM_PUBLIC => (FORWARD, "work", 0),
            phase::MULTIPLY => (MULTIPLY_ADD, "sum", 1),
            phase::INVERSE => (INVERSE, "sum", 1),
            _ => (0, "", 0),
        };
        next.assert("operations", shifted(operation, &now["operations"]));
        if operation == 0 {
            next.assert("operands", [0; 6]);
            continue;
        }

        let places: Vec<_> = next["read_at"].iter().map(|&place| place as usize).collect();
        let operands = places.as_chunks().0.iter().flat_map(|&[i, j]| {
            if operation == MULTIPLY_ADD {
                return ["sum", "work", "secret"].map(|memory| now[memory][i]);
            }
            let exponent = reversed((N + i) / (2 * (j - i)));
            let exponent = if operation == INVERSE { 2 * N - exponent } else { exponent };
            [now[memory][i], now[memory][j], power(ROOT, exponent, P)]
        });
        next.assert("operands", operands);

        let (last, after) = (&cycles[now.number + 6], &cycles[now.number + 7]);
        last.assert("write_at", next["read_at"].to_vec());
        last.assert("write_to", [write_to]);
        // `secret` shows only the current term's memory.
        if memory != "secret" || after.control().1 == term {
            for k in (0..4).step_by(if operation == MULTIPLY_ADD { 2 } else { 1 }) {
                assert_eq!(after[memory][places[k]], last["results"][k], "cycle {}", last.number);
            }
        }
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
