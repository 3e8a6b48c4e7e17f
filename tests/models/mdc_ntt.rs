//! The datapath of `hw-mdc-ntt`. The fold's own tests are beside it.

use saber_kem::oracle::Lift;

use crate::support::{
    LIFTS, N, centred, integers, lanes, loaded, low_bits, random_row, run, schoolbook, split, value,
};

const Q: i64 = 8_380_417;
const ZETA: i64 = 1_239_911;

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
        for (stage, [secret, public, inverse]) in streams.into_iter().enumerate() {
            // Five cycles in each butterfly, and 64, 32, … in the commutators.
            let distance = 128 >> stage;
            let latency = 5 * (stage + 1) + 128 - distance;
            for (stream, operand, start) in [(secret, &s, latency), (public, &a, latency + 128)] {
                let values = split(operand, ZETA, Q, stage as u32 + 1);
                let expected = (0..N).filter(|k| k & distance == 0).map(|k| {
                    low_bits(&[centred(values[k], Q), centred(values[k + distance], Q)], 23)
                });
                assert_eq!(stream, (start..).zip(expected).collect::<Vec<_>>(), "stage {stage}");
            }
            assert_eq!(inverse.len(), 128);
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

#[test]
fn the_delay_lines_shift_by_one_cell_a_cycle() {
    let mut before: Option<[Vec<u64>; 3]> = None;
    run(&mut *loaded("hw-mdc-ntt", Lift::Unsigned, &random_row(1, 2)), |_, model| {
        let [lower, upper] = ["delay_lower", "delay_upper"].map(|name| lanes(model, name));
        if let Some([old_lower, old_upper, inputs]) = &before {
            for (stage, &input) in inputs.iter().enumerate() {
                let (start, end) = (128 - (128 >> stage), 128 - (64 >> stage));
                assert_eq!(lower[start], input);
                assert_eq!(lower[start + 1..end], old_lower[start..end - 1]);
                assert_eq!(upper[start + 1..end], old_upper[start..end - 1]);
            }
        }
        let inputs = (0..7).map(|stage| lanes(model, &format!("stream{stage}"))[1]).collect();
        before = Some([lower, upper, inputs]);
    });
}
