//! The two NTT designs at and beyond their limits.

use std::collections::HashSet;

use saber_kem::oracle::Lift;
use saber_kem::oracle::models::limit_rows;
use saber_kem::oracle::row::{Row, signed};
use saber_kem::oracle::set::Set;

use crate::support::{
    LIFTS, NTTS, captured_row, centred, constant_row, loaded, low_bits, run, schoolbook, true_sum,
};

/// Checks the model's sum against what arithmetic mod `p` must give, and returns its overflows.
fn overflows(name: &str, p: i64, lift: Lift, row: &Row) -> usize {
    let mut model = loaded(name, lift, row);
    run(&mut *model, |_, _| {});
    let wrapped: Vec<_> = true_sum(row, lift).into_iter().map(|c| centred(c, p)).collect();
    assert_eq!(model.result().map(u64::from)[..], low_bits(&wrapped, 13), "{name}");

    let wrong = model.result().into_iter().zip(schoolbook(row)).filter(|(x, y)| x != y).count();
    assert_eq!(model.overflows(), wrong, "{name}");
    wrong
}

#[test]
fn limit_rows_are_exact_at_the_limit_and_wrong_one_past_it() {
    for set in Set::ALL {
        let rows = limit_rows(set);
        let count = if set.is_uniform() { [1, 2, 6][set.l() - 2] } else { 16 };
        assert_eq!(rows.iter().map(|row| &row.label).collect::<HashSet<_>>().len(), count, "{set}");
        for limit_row in &rows {
            let (label, row) = (&limit_row.label, &limit_row.row);
            let [design, lift, side, place] = label.split('_').collect::<Vec<_>>()[..] else {
                panic!("{label}")
            };
            let (name, p) = NTTS.into_iter().find(|(name, _)| name.contains(design)).unwrap();
            let lift = lift.parse().unwrap();
            let sign = [("pos", 1), ("neg", -1)].into_iter().find(|s| s.0 == side).unwrap().1;
            let excess = ["inside", "outside"].iter().position(|&other| other == place).unwrap();

            assert_eq!((row.a.len(), row.s.len()), (set.l(), set.l()));
            assert!(row.a.as_flattened().iter().all(|&a| a < 1 << set.q_bits()));
            assert!(row.s.as_flattened().iter().all(|&s| set.secret_range().contains(&signed(s))));
            let extreme = true_sum(row, lift).into_iter().max_by_key(|c| c.abs()).unwrap();
            assert_eq!(extreme, sign * (p / 2 + excess as i64), "{set} {label}");
            assert!(limit_row.purpose.contains(&extreme.to_string()));
            assert_eq!(overflows(name, p, lift, row), excess, "{set} {label}");
        }
    }
}

#[test]
fn the_captured_maximum_overflows_only_when_a_is_unsigned() {
    for (name, p) in NTTS {
        assert_ne!(overflows(name, p, Lift::Unsigned, &captured_row("max")), 0);
        assert_eq!(overflows(name, p, Lift::Centred, &captured_row("max")), 0);
    }
}

#[test]
fn the_largest_sums_wrap_as_the_hardware_would() {
    for (name, p) in NTTS {
        for lift in LIFTS {
            for s in [5, 0xD] {
                assert_ne!(overflows(name, p, lift, &constant_row(4, 4096, s)), 0);
            }
        }
        assert_ne!(overflows(name, p, Lift::Unsigned, &constant_row(4, 8191, 5)), 0);
    }
}
