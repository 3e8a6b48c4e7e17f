//! The levels and the operation counts of `hw-toom-striding` and `hw-karatsuba8`.

use saber_kem::oracle::models::Model;
use saber_kem::oracle::{Backend, Lift};

use crate::support::{
    N, convolution, integers, lanes, loaded, low_bits, phase, random_row, remainder, run, true_sum,
    value,
};

fn counts(model: &dyn Model) -> [u64; 3] {
    ["multiplications", "additions", "scalings"].map(|name| value(model, name))
}

#[test]
fn neither_claims_cycles() {
    for name in ["hw-toom-striding", "hw-karatsuba8"] {
        assert_eq!(Backend::new(name, Lift::Unsigned).unwrap().cycles(), None);
    }
}

/// The value at x = u/v, times v^(limbs − 1), of a polynomial whose coefficients are `limbs`.
fn at_point(limbs: &[Vec<i64>], (u, v): (i64, i64)) -> Vec<i64> {
    let degree = limbs.len() as u32 - 1;
    let term = |k: usize, i: u32| limbs[i as usize][k] * u.pow(i) * v.pow(degree - i);
    (0..64).map(|k| (0..=degree).map(|i| term(k, i)).sum()).collect()
}

#[test]
fn toom_shows_the_values_at_each_level() {
    let row = random_row(1, 0);
    let [a, s] = integers(&row, 0, Lift::Unsigned).map(|operand| {
        (0..4).map(|i| operand[i..].iter().step_by(4).copied().collect()).collect::<Vec<Vec<_>>>()
    });
    let mut c = vec![vec![0; 64]; 7];
    for (i, j) in (0..4).flat_map(|i| (0..4).map(move |j| (i, j))) {
        let product = remainder(&convolution(&a[i], &s[j]), 64, -1);
        c[i + j].iter_mut().zip(product).for_each(|(c, p)| *c += p);
    }
    let points = [(0, 1), (1, 1), (-1, 1), (2, 1), (-2, 1), (1, 2), (1, 0)];
    let evaluated = |limbs| low_bits(&points.map(|point| at_point(limbs, point)).concat(), 16);
    let levels = [
        vec![("a_limbs", low_bits(&a.concat(), 13)), ("s_limbs", low_bits(&s.concat(), 16))],
        vec![("a_points", evaluated(&a)), ("s_points", evaluated(&s))],
        vec![("products", evaluated(&c))],
        vec![("limbs", low_bits(&c.concat(), 13))],
        vec![("sum", low_bits(&true_sum(&row, Lift::Unsigned), 13))],
    ];

    let mut model = loaded("hw-toom-striding", Lift::Unsigned, &row);
    for level in levels {
        assert!(level.iter().all(|(name, _)| lanes(&*model, name).iter().all(|&c| c == 0)));
        model.step();
        for (name, expected) in level {
            assert_eq!(lanes(&*model, name), expected, "{name}");
        }
    }
    assert_eq!(run(&mut *model, |_, _| {}), 1);
}

#[test]
fn toom_interpolates_once_a_row() {
    for terms in 1..=4 {
        let mut model = loaded("hw-toom-striding", Lift::Unsigned, &random_row(terms as usize, 1));
        run(&mut *model, |_, _| {});
        // In limbs of 64. An evaluation has 15 additions and 9 scalings, an interpolation 20 and
        // 17, and the last fold 3 additions.
        let products = 7 * 64;
        let limbs = [terms * products, terms * (products + 2 * 15) + 20 + 3, terms * 2 * 9 + 17];
        assert_eq!(counts(&*model), limbs.map(|limbs| 64 * limbs));
    }
}

/// The operands at a level of Karatsuba.
fn descend(polynomial: &[i64], level: u64) -> Vec<Vec<i64>> {
    if level == 0 {
        return vec![polynomial.to_vec()];
    }
    let (low, high) = polynomial.split_at(polynomial.len() / 2);
    let sum: Vec<_> = low.iter().zip(high).map(|(x, y)| x + y).collect();
    [low, &sum, high].into_iter().flat_map(|part| descend(part, level - 1)).collect()
}

#[test]
fn karatsuba_shows_the_values_at_each_level() {
    let row = random_row(1, 2);
    let operands = integers(&row, 0, Lift::Unsigned);
    let register = |polynomials: Vec<Vec<i64>>| {
        let mut lanes = low_bits(&polynomials.concat(), 13);
        lanes.resize(6561, 0);
        lanes
    };
    let (mut down, mut up) = (Vec::new(), Vec::new());
    run(&mut *loaded("hw-karatsuba8", Lift::Unsigned, &row), |_, model| {
        let level = value(model, "level");
        let [a, s] = operands.each_ref().map(|operand| descend(operand, level));
        match value(model, "phase") {
            phase::EVALUATE | phase::MULTIPLY => {
                assert_eq!([lanes(model, "a"), lanes(model, "s")], [a, s].map(register));
                down.push(level);
            }
            phase::INTERPOLATE | phase::REDUCE => {
                let products = a.iter().zip(&s).map(|(a, s)| convolution(a, s)).collect();
                assert_eq!(lanes(model, "products"), register(products), "level {level}");
                up.push(level);
            }
            _ => {}
        }
    });
    assert_eq!(down, [0, 1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(up, [8, 7, 6, 5, 4, 3, 2, 1, 0]);
}

#[test]
fn karatsuba_counts_what_its_recurrence_gives() {
    // A product of n coefficients costs three of n/2, and 4n − 4 additions.
    let additions = (1..=8).fold(0, |below, level| 3 * below + (4 << level) - 4);
    let mut model = loaded("hw-karatsuba8", Lift::Unsigned, &random_row(3, 3));
    run(&mut *model, |_, _| {});
    assert_eq!(counts(&*model), [3 * 6561, 3 * (additions + 2 * N as u64 - 1), 0]);
}
