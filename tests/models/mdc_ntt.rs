//! The datapath of `hw-mdc-ntt`. The fold's own tests are beside it.

use std::ops::Range;

use saber_kem::oracle::Lift;

use crate::cycle::{Cycle, edges, record, shifted};
use crate::support::{
    LIFTS, N, centred, integers, lanes, loaded, low_bits, phase, power, random_row, remainders,
    reversed, run, schoolbook, split, true_sum, value,
};

const Q: i64 = 8_380_417;
const ZETA: i64 = 1_239_911;
const INVERSE_OF_N: i64 = 8_347_681;

// The values of a tag.
const SECRET: i64 = 1;
const PUBLIC: i64 = 2;
const INVERSE: i64 = 3;

/// ζ^−`exponent`. The order of ζ is 512.
fn inverse_power(exponent: usize) -> i64 {
    power(ZETA, 2 * N - exponent, Q)
}

#[test]
fn each_stream_is_one_more_layer_of_the_transform() {
    let row = random_row(1, 0);
    for lift in LIFTS {
        // For each stage, the pairs tagged as the secret's, the public operand's and the inverse's.
        let mut streams: [[Vec<_>; 3]; 8] = Default::default();
        run(&mut *loaded("hw-mdc-ntt", lift, &row), |cycle, model| {
            for (stage, tag) in lanes(model, "tags").into_iter().enumerate() {
                if tag != 0 {
                    let pair = lanes(model, &format!("stream{stage}"));
                    streams[stage][tag as usize - 1].push((cycle, pair));
                }
            }
        });

        let [a, s] = integers(&row, 0, lift);
        let transform = split(&true_sum(&row, lift), ZETA, Q, 8);
        let sum: Vec<_> = (0..N).map(|i| transform[reversed(i)]).collect();
        for (stage, streams) in streams.into_iter().enumerate() {
            // Five cycles in each butterfly, and 64, 32, … in the commutators.
            let distance = 128 >> stage;
            let latency = 5 * (stage + 1) + 128 - distance;
            let layers = stage as u32 + 1;
            let transforms = [
                (0, split(&s, ZETA, Q, layers)),
                (128, split(&a, ZETA, Q, layers)),
                // The inverse waits for the pipeline to drain, and splits x^256 − 1.
                (256 + 171, remainders(&sum, Q, layers, |k| inverse_power(2 * reversed(k)))),
            ];
            for (stream, (entry, values)) in streams.into_iter().zip(transforms) {
                let start = entry + latency;
                let expected = (0..N).filter(|k| k & distance == 0).map(|k| {
                    low_bits(&[centred(values[k], Q), centred(values[k + distance], Q)], 23)
                });
                assert_eq!(stream, (start..).zip(expected).collect::<Vec<_>>(), "stage {stage}");
            }
        }
    }
}

#[test]
fn three_products_share_one_inverse_whose_output_is_bit_reversed() {
    let row = random_row(3, 1);
    let mut written = Vec::new();
    let cycles = run(&mut *loaded("hw-mdc-ntt", Lift::Unsigned, &row), |_, model| {
        if value(model, "write") == 1 {
            written.extend(lanes(model, "index").into_iter().zip(lanes(model, "out")));
        }
    });
    let sum = schoolbook(&row);
    let expected = (0..=255).map(u8::reverse_bits).map(|i| (i.into(), sum[usize::from(i)].into()));
    assert_eq!(written, expected.collect::<Vec<_>>());
    // Seven transforms enter, and the pipeline empties twice.
    assert_eq!(cycles, 7 * 128 + 2 * 171);
}

fn stream(cycle: &Cycle, stage: usize) -> Vec<i64> {
    cycle.signed(&format!("stream{stage}"))
}

/// The lanes of the delay lines that follow butterfly `stage`.
fn cells(stage: usize) -> Range<usize> {
    128 - (128 >> stage)..128 - (64 >> stage)
}

/// The upper and the lower output of the switch that follows butterfly `stage`.
fn switched(now: &Cycle, stage: usize) -> [i64; 2] {
    let (upper, lower) = (stream(now, stage)[0], now.signed("delay_lower")[cells(stage).end - 1]);
    if now["crossed"][stage] == 1 { [lower, upper] } else { [upper, lower] }
}

#[test]
fn the_input_is_each_operand_and_then_the_sum() {
    let row = random_row(3, 2);
    for now in record("hw-mdc-ntt", Lift::Centred, &row) {
        let (phase, term, c) = now.control();
        let [a, s] = integers(&row, term, Lift::Centred);
        let sample = |i: usize| match phase {
            phase::TRANSFORM_SECRET => s[i],
            phase::TRANSFORM_PUBLIC => a[i],
            phase::INVERSE if c < 128 => now["sum"][reversed(i)],
            _ => 0,
        };
        now.assert("in", [c, c + 128].map(sample));
    }
}

#[test]
fn commutators_follow_from_the_cycle_before() {
    let mut passed = [0; 7];
    for (now, next) in edges(&record("hw-mdc-ntt", Lift::Unsigned, &random_row(2, 3))) {
        now.assert("crossed", (0..7).map(|stage| passed[stage] >> (6 - stage) & 1));
        let (mut lower, mut upper) = (Vec::new(), Vec::new());
        for (stage, passed) in passed.iter_mut().enumerate() {
            *passed += i64::from(now["tags"][stage] != 0);
            lower.extend(shifted(stream(now, stage)[1], &now["delay_lower"][cells(stage)]));
            upper.extend(shifted(switched(now, stage)[0], &now["delay_upper"][cells(stage)]));
        }
        next.assert("delay_lower", lower);
        next.assert("delay_upper", upper);
    }
}

#[test]
fn butterflies_follow_from_the_cycle_before() {
    let cycles = record("hw-mdc-ntt", Lift::Unsigned, &random_row(2, 4));
    for (now, next) in edges(&cycles) {
        let (mut positions, mut bypass, mut products) = (Vec::new(), Vec::new(), Vec::new());
        for stage in 0_usize..8 {
            let [u, v] = match stage.checked_sub(1) {
                None => [0, 1].map(|path| now.signed("in")[path]),
                Some(n) => [now["delay_upper"][cells(n).end - 1], switched(now, n)[1]],
            };
            // The tag of what is entering shows only when it leaves.
            let tag = cycles.get(now.number + 5).map_or(0, |later| later["tags"][stage]);
            let position = now["positions"][stage];
            let block = position as usize >> (7 - stage);
            let w = match tag {
                INVERSE => inverse_power(reversed(block)),
                _ => power(ZETA, reversed((1 << stage) + block), Q),
            };
            positions.push(position + i64::from(tag != 0));
            bypass.extend(shifted(u, &now["bypass"][4 * stage..][..4]));
            products.push(centred(w, Q) * v);

            let (u, wv) = (now.signed("bypass")[4 * stage + 3], now.signed("reduced")[stage]);
            next.assert(&format!("stream{stage}"), [u + wv, u - wv].map(|x| centred(x, Q)));
        }
        products.extend((0..2).map(|path| stream(now, 7)[path] * now.signed("factors")[path]));
        next.assert("positions", positions);
        next.assert("bypass", bypass);
        next.assert("product", products);
    }
}

#[test]
fn reductions_follow_from_the_cycle_before() {
    let fold = |t: i64| {
        let [t1, t2, t3] = [13, 23, 33].map(|start| t >> start & 0x3FF);
        let weights = [1, 8192, 8192 - 1, 8192 - 1024 - 1, 8192 - 1024 - 1 - (1 << 20)];
        [t & 0x1FFF, t1, t2, t3, t >> 43].into_iter().zip(weights).map(|(t, w)| t * w).sum::<i64>()
    };
    let coarse = |x: i64| if x > 3 * Q / 2 { x - 2 * Q } else { x };
    for (now, next) in edges(&record("hw-mdc-ntt", Lift::Unsigned, &random_row(2, 5))) {
        next.assert("folded", now.signed("product").into_iter().map(fold));
        next.assert("coarse", now.signed("folded").into_iter().map(coarse));
        next.assert("reduced", now.signed("coarse").into_iter().map(|x| centred(x, Q)));
    }
}

#[test]
fn memories_follow_from_the_cycle_before() {
    let mut pairs = 0;
    for (now, next) in edges(&record("hw-mdc-ntt", Lift::Unsigned, &random_row(4, 6))) {
        let (tag, term, position) = (now["tags"][7], pairs / 128 % 4, pairs % 128);
        pairs += usize::from(tag != 0);
        now.assert("leaving_term", [term as i64]);
        now.assert("leaving_position", [position as i64]);
        next.assert("destination_tags", shifted(tag, &now["destination_tags"]));
        next.assert(
            "destination_positions",
            shifted(position as i64, &now["destination_positions"]),
        );

        let mut secrets = now.signed("secrets");
        let factor = |k: usize| match tag {
            PUBLIC => secrets[N * term + k],
            INVERSE => centred(inverse_power(reversed(k)) * INVERSE_OF_N, Q),
            _ => 0,
        };
        now.assert("factors", [2 * position, 2 * position + 1].map(factor));
        if tag == SECRET {
            secrets[N * term + 2 * position..][..2].copy_from_slice(&stream(now, 7));
        }
        next.assert("secrets", secrets);

        let (arriving, mut sum) = (now["destination_tags"][3], now.signed("sum"));
        if arriving == PUBLIC {
            let place = 2 * now["destination_positions"][3] as usize;
            for (sum, product) in sum[place..].iter_mut().zip(&now.signed("reduced")[8..]) {
                *sum = centred(*sum + product, Q);
            }
        }
        next.assert("sum", sum);
        now.assert("write", [i64::from(arriving == INVERSE)]);

        let (phase, _, count) = now.control();
        let entered = i64::from(phase != phase::MULTIPLY && count < 128);
        let stored = i64::from(tag == SECRET) + i64::from(matches!(arriving, PUBLIC | INVERSE));
        next.assert("in_flight", [now["in_flight"][0] + entered - stored]);
    }
}
