//! The datapaths of `hw-mac4`, `hw-tmvp` and `hw-hpma`.

use saber_kem::oracle::Lift;
use saber_kem::oracle::row::Row;

use crate::support::{N, constant_row, lanes, loaded, phase, random_row, run, schoolbook, value};

#[test]
fn mac4_writes_four_coefficients_every_256_of_its_16384_cycles() {
    let row = random_row(1, 0);
    let (mut writes, mut written) = (Vec::new(), Vec::new());
    let cycles = run(&mut *loaded("hw-mac4", Lift::Unsigned, &row), |cycle, model| {
        if value(model, "write") == 1 {
            writes.push(cycle);
            written.extend(lanes(model, "out"));
        }
    });
    assert_eq!(cycles, 16_384);
    assert_eq!(writes, (255..16_384).step_by(256).collect::<Vec<_>>());
    assert_eq!(written, schoolbook(&row).map(u64::from));
}

#[test]
fn mac4_halves_never_carry_into_each_other() {
    let mut largest = 0;
    for row in [random_row(1, 1), constant_row(1, 8191, 0xD)] {
        run(&mut *loaded("hw-mac4", Lift::Unsigned, &row), |_, model| {
            let secret = lanes(model, "secret");
            for (dsp, a) in lanes(model, "dsp").into_iter().zip(lanes(model, "a")) {
                assert_eq!([dsp & 0xFFFF, dsp >> 16], [a * (secret[0] & 7), a * (secret[1] & 7)]);
                largest = largest.max(dsp & 0xFFFF);
            }
        });
    }
    assert_eq!(largest, 5 * 8191);
}

#[test]
fn tmvp_takes_four_coefficients_64_apart_through_three_stages() {
    let row = random_row(1, 2);
    let (mut multiples, mut acc) = (Vec::new(), Vec::new());
    let mut computing = 0;
    let cycles = run(&mut *loaded("hw-tmvp", Lift::Unsigned, &row), |_, model| {
        computing += usize::from(model.is_computing());
        if [phase::MULTIPLY, phase::WRITE].contains(&value(model, "phase")) {
            multiples.push(lanes(model, "multiples"));
            acc.push(lanes(model, "acc"));
        }
    });
    assert_eq!((computing, cycles), (66, 146));

    assert_eq!(acc[2], [0; N]);
    let mut so_far = Row { a: vec![[0; N]], s: row.s.clone() };
    for i in 0..64 {
        for (way, multiples) in multiples[i + 1].chunks(6).enumerate() {
            let a = row.a[0][i + 64 * way];
            assert_eq!(multiples, [0, 1, 2, 3, 4, 5].map(|m| m * u64::from(a) % 8192));
            so_far.a[0][i + 64 * way] = a;
        }
        assert_eq!(acc[i + 3], schoolbook(&so_far).map(u64::from), "column {i}");
    }
}

#[test]
fn hpma_gives_w255_first_and_w0_in_its_264th_cycle() {
    let row = random_row(1, 3);
    let (mut outputs, mut computing) = (Vec::new(), 0);
    let cycles = run(&mut *loaded("hw-hpma", Lift::Unsigned, &row), |_, model| {
        if model.is_computing() {
            assert_eq!(lanes(model, "g"), row.a[0].map(u64::from));
            if lanes(model, "valid")[7] == 1 {
                outputs.push((computing, value(model, "index") as usize, value(model, "w") as u16));
            }
            computing += 1;
        }
    });
    assert_eq!((computing, cycles), (264, 344));
    let w = schoolbook(&row);
    assert_eq!(outputs, (0..N).map(|k| (8 + k, 255 - k, w[255 - k])).collect::<Vec<_>>());
}

#[test]
fn hpma_writes_the_sum_of_the_terms_so_far() {
    let row = random_row(3, 4);
    let mut written: [Vec<_>; 3] = Default::default();
    run(&mut *loaded("hw-hpma", Lift::Unsigned, &row), |_, model| {
        if value(model, "write") == 1 {
            let write = (value(model, "index") as usize, value(model, "out") as u16);
            written[value(model, "term") as usize].push(write);
        }
    });
    for (term, written) in written.into_iter().enumerate() {
        let sum = schoolbook(&Row { a: row.a[..=term].into(), s: row.s[..=term].into() });
        assert_eq!(written, sum.into_iter().enumerate().rev().collect::<Vec<_>>(), "term {term}");
    }
}
