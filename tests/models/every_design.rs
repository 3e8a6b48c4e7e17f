//! What must hold for all the designs.

use std::collections::HashSet;

use saber_kem::mul::{ConformanceError, check_conformance};
use saber_kem::oracle::models::{DESIGNS, Model};
use saber_kem::oracle::row::Row;
use saber_kem::oracle::{Backend, Lift};
use saber_kem::{FireSaber, LightSaber, ParameterSet, Saber};

use crate::support::{
    LIFTS, N, NTTS, captured_row, constant_row, loaded, random_row, run, schoolbook,
};

fn is_exact(name: &str) -> bool {
    NTTS.iter().all(|&(ntt, _)| ntt != name)
}

fn snapshot(model: &dyn Model) -> Vec<Option<Vec<u64>>> {
    model.registers().iter().map(|register| model.lanes(register.name)).collect()
}

#[test]
fn random_rows_give_the_schoolbook_sum() {
    for design in DESIGNS {
        for lift in LIFTS {
            // One model takes them all, so nothing may be left from the row before.
            let mut model = (design.new)(lift);
            for (seed, terms) in (0..).zip([1, 2, 3, 4, 4, 1]) {
                let row = random_row(terms, seed);
                model.load(&row);
                run(&mut *model, |_, _| {});
                assert_eq!(model.result(), schoolbook(&row), "{}, {terms} terms", design.name);
                assert_eq!(model.overflows(), 0);
            }
        }
    }
}

#[test]
fn exact_designs_give_the_schoolbook_sum_of_extreme_rows() {
    let constants = [(8191, 5), (8191, 0xD), (4096, 5), (8191, 0x8)];
    let mut rows = Vec::from(constants.map(|(a, s)| constant_row(4, a, s)));
    rows.extend(["kat0", "max", "mag5_negzero"].map(captured_row));
    for design in DESIGNS.iter().filter(|design| is_exact(design.name)) {
        for row in &rows {
            let mut model = loaded(design.name, Lift::Unsigned, row);
            run(&mut *model, |_, _| {});
            assert_eq!(model.result(), schoolbook(row), "{}", design.name);
            assert_eq!(model.overflows(), 0);
        }
    }
}

fn only_the_ntts_fail_conformance<P: ParameterSet>() {
    for design in DESIGNS {
        let lifts = if is_exact(design.name) { &LIFTS[..1] } else { &LIFTS };
        for &lift in lifts {
            let mut backend = Backend::new(design.name, lift).unwrap();
            let verdict = check_conformance::<P, _>(&mut backend);
            assert_eq!(verdict.is_ok(), is_exact(design.name), "{}: {verdict:?}", design.name);
            assert_eq!(verdict.is_ok(), backend.overflows() == 0);
            if let Err(ConformanceError::Mismatch { secret, expected, received, .. }) = verdict {
                // The first sums to pass a prime, which is 1 mod 2^13, are wrong by one.
                assert_eq!(secret, "all at the maximum");
                assert!([1, 8191].contains(&expected.abs_diff(received)), "{verdict:?}");
            }
        }
    }
}

#[test]
fn conformance() {
    only_the_ntts_fail_conformance::<LightSaber>();
    only_the_ntts_fail_conformance::<Saber>();
    only_the_ntts_fail_conformance::<FireSaber>();
}

#[test]
fn every_value_fits_its_register() {
    for design in DESIGNS {
        for row in [random_row(2, 9), constant_row(4, 8191, 0xD)] {
            run(&mut *loaded(design.name, Lift::Centred, &row), |cycle, model| {
                for (index, register) in model.registers().iter().enumerate() {
                    let all = (0..register.lanes).fold(0, |all, k| all | model.read(index, k));
                    let place = (design.name, register.name, cycle);
                    assert_eq!(all >> register.bits, 0, "{place:?}");
                }
            });
        }
    }
}

#[test]
fn registers_suit_every_format() {
    for design in DESIGNS {
        let mut names = HashSet::from(["clk", "cycle", "row"]);
        for register in (design.new)(Lift::Unsigned).registers() {
            assert!(names.insert(register.name), "{} is taken", register.name);
            assert!(register.name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_')));
            assert!(register.bits <= 53, "a JSON reader would round {}", register.name);
        }
    }
}

#[test]
fn an_idle_model_stays_as_it_is() {
    for design in DESIGNS {
        let mut model = (design.new)(Lift::Unsigned);
        for row in [Row::default(), random_row(1, 0)] {
            assert!(!model.is_busy());
            model.load(&row);
            run(&mut *model, |_, _| {});
            let before = (snapshot(&*model), model.result());
            model.step();
            assert_eq!((snapshot(&*model), model.result()), before, "{}", design.name);
        }
    }
}

#[test]
fn a_row_may_be_loaded_over_an_unfinished_one() {
    let row = random_row(2, 1);
    for design in DESIGNS {
        for steps in [3, 200, 700] {
            let mut model = loaded(design.name, Lift::Unsigned, &row);
            (0..steps).for_each(|_| model.step());
            model.load(&row);
            run(&mut *model, |_, _| {});
            assert_eq!(model.result(), schoolbook(&row), "{} after {steps}", design.name);
        }
    }
}

#[test]
fn only_an_ntt_is_quicker_when_the_secret_is_the_same() {
    let first = random_row(3, 2);
    let second = Row { a: vec![[77; N]; 3], s: first.s.clone() };
    for design in DESIGNS {
        assert_eq!(design.is_exact, is_exact(design.name));
        let mut model = (design.new)(Lift::Unsigned);
        let [fresh, same, other] = [&first, &second, &random_row(3, 3)].map(|row| {
            model.load(row);
            let cycles = run(&mut *model, |_, _| {});
            assert_eq!(model.result(), schoolbook(row), "{}", design.name);
            cycles
        });
        assert_eq!(other, fresh, "{}", design.name);
        assert_eq!(same < fresh, !is_exact(design.name), "{}", design.name);
    }
}
