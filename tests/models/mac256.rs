//! `hw-mac256` against the captures from RTL.

use saber_kem::oracle::Lift;

use crate::support::{N, captured_row, kat_file, lanes, loaded, phase, run, unpack, value};

/// The steps at which the registers were captured.
pub const CAPTURED_STEPS: [usize; 7] = [0, 1, 2, 255, 256, 511, 767];

pub fn cycle_of(step: usize) -> usize {
    19 + 276 * (step / N) + step % N
}

#[test]
fn registers_are_the_captured_ones() {
    let mut model = loaded("hw-mac256", Lift::Unsigned, &captured_row("kat0"));
    let (mut acc, mut secret) = (Vec::new(), Vec::new());
    run(&mut *model, |_, model| {
        acc.push(lanes(model, "acc"));
        secret.push(lanes(model, "secret"));
    });
    let captured_acc = unpack(&kat_file("rtl/mul_q/kat0.trace_acc.hex"), 13);
    let captured_secret = unpack(&kat_file("rtl/mul_q/kat0.trace_secret.hex"), 4);
    for (line, step) in CAPTURED_STEPS.into_iter().enumerate() {
        assert_eq!(secret[cycle_of(step)], captured_secret[N * line..][..N], "step {step}");
        assert_eq!(acc[cycle_of(step) + 1], captured_acc[N * line..][..N], "step {step}");
    }
}

#[test]
fn steps_and_writes_fall_in_the_captured_cycles() {
    for case in ["kat0", "max", "mag5_negzero"] {
        let mut model = loaded("hw-mac256", Lift::Unsigned, &captured_row(case));
        let (mut steps, mut writes, mut written) = (Vec::new(), Vec::new(), Vec::new());
        let cycles = run(&mut *model, |cycle, model| {
            if model.is_computing() {
                steps.push(cycle);
            }
            if value(model, "phase") == phase::WRITE {
                writes.push(cycle);
                written.extend(lanes(model, "out"));
            }
        });
        assert_eq!(cycles, 892);
        assert_eq!(steps, (0..768).map(cycle_of).collect::<Vec<_>>());
        assert_eq!(writes, (828..=891).collect::<Vec<_>>());
        assert_eq!(written, unpack(&kat_file(&format!("rtl/mul_q/{case}.out.hex")), 16), "{case}");
        assert_eq!(written, model.result().map(u64::from), "{case}");
    }
}

#[test]
fn writes_are_those_captured_during_key_generation() {
    let mut writes = Vec::new();
    run(&mut *loaded("hw-mac256", Lift::Unsigned, &captured_row("kat0")), |cycle, model| {
        if value(model, "phase") == phase::WRITE {
            // Instruction 13 of the capture multiplies this row, and writes from word 100.
            let address = 100 + value(model, "count");
            let word = lanes(model, "out").iter().rfold(0, |word, lane| word << 16 | lane);
            writes.push(format!("0d_{cycle:03x}_{address:03x}_{word:016x}"));
        }
    });
    let captured = kat_file("rtl/kem/kat0_keygen.writes.hex");
    assert_eq!(writes, captured.lines().filter(|line| line.starts_with("0d_")).collect::<Vec<_>>());
}
