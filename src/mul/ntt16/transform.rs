//! The transforms and the product, on any [`Lanes`].
//!
//! A polynomial is 16 rows for each prime. Transformed, it is 8 pairs of rows, and each pair holds
//! 8 leaves: residues a₀ + a₁x + a₂x² + a₃x³ mod x^4 − γ.
//!
//! Each layer is a pass of its own through memory. That is faster than merging layers in
//! registers: a butterfly is a long chain of dependent instructions, and a pass has 16 that do not
//! wait for each other.
//!
//! The bounds in these comments are magnitudes, for the worse prime and the worst set. The tests
//! in `bounds` derive them.

use core::hint::black_box;

use super::tables::{FIRST_PRIME_INVERSE, PRIMES, Prime};
use super::{Factors, Lanes, Row, WideRow};
use crate::ring::{Poly, SecretPoly};

/// By prime.
type Rows<T> = [[Row<T>; 16]; 2];

/// By prime and pair: rows of (a₀, a₂) and of (a₁, a₃).
pub(crate) type Public<T> = Rows<T>;

/// By prime and pair: rows of (sₖ, sₖ₋₂) for k = −1…3, where sₖ₋₄ stands for γ·sₖ.
pub(crate) type Secret<T> = [[[Row<T>; 5]; 8]; 2];

/// By prime and pair: rows of c₀, c₁, c₂ and c₃.
pub(crate) type Sum<T> = [[[WideRow<T>; 4]; 8]; 2];

/// Runs `$body` on each pair of rows `$gap` apart, for both primes. `$j` counts the pairs from 0
/// to 7. It is a macro because a closure would lack the CPU's features.
macro_rules! pass {
    ($rows:ident, $gap:literal, |$prime:ident, $j:pat_param, $u:ident, $v:ident| $body:expr) => {
        for ($prime, rows) in PRIMES.iter().zip(&mut *$rows) {
            for j in 0..8 {
                let (low, high) = rows[j + (j & !($gap - 1))..].split_at_mut($gap);
                let ($j, $u, $v) = (j, &mut low[0], &mut high[0]);
                $body;
            }
        }
        // Keeps the compiler from merging passes, and then running out of registers.
        black_box(&mut *$rows);
    };
}

/// From 4,096 to at most 27,000, with no reduction.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn public<L: Lanes>(lanes: L, a: &Poly, rows: &mut Public<L::Short>) {
    let a = a.0.as_chunks().0;
    pass!(rows, 8, |p, j, u, v| {
        lanes.load_public(u, &a[j]);
        lanes.load_public(v, &a[j + 8]);
        lanes.cooley_tukey(u, v, &p.forward.rows[1], p.modulus);
    });
    middle_layers(lanes, rows);
    pass!(rows, 1, |p, j, u, v| {
        last_layer(lanes, p, j, u, v);
        lanes.separate(u, v);
    });
}

/// From 5 to at most 4,200. A secret serves several products, so it takes the scaling, the
/// multiples by γ and the shuffles off them.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn secret<L: Lanes>(lanes: L, s: &SecretPoly, out: &mut Secret<L::Short>) {
    let (s, rows) = (s.0.as_chunks().0, &mut Rows::<L::Short>::default());
    pass!(rows, 8, |p, j, u, v| {
        lanes.load_secret(u, &s[j]);
        lanes.load_secret(v, &s[j + 8]);
        lanes.cooley_tukey(u, v, &p.forward.rows[1], p.modulus);
    });
    middle_layers(lanes, rows);
    pass!(rows, 1, |p, j, u, v| last_layer(lanes, p, j, u, v));
    pass!(rows, 1, |p, _, u, v| multiply_and_exchange(lanes, u, v, &p.scale, p));

    for ((p, rows), out) in PRIMES.iter().zip(&*rows).zip(out) {
        for ((out, [low, high]), gamma) in out.iter_mut().zip(rows.as_chunks().0).zip(&p.gamma) {
            // `low` is (s₀, s₁) and `high` is (s₂, s₃).
            let (mut s0, mut s1, mut s2, mut s3) = (*low, *high, *high, *low);
            lanes.multiply(&mut s1, gamma, p.modulus);
            lanes.exchange::<1>(&mut s0, &mut s1);
            lanes.exchange::<1>(&mut s2, &mut s3);
            let mut wrapped = s3;
            lanes.multiply(&mut wrapped, gamma, p.modulus);
            *out = [wrapped, s0, s1, s2, s3];
        }
    }
}

/// cₖ += (a₀, a₂)·(sₖ, sₖ₋₂) + (a₁, a₃)·(sₖ₋₁, sₖ₋₃). Four such products stay below 1.8·10^9.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn accumulate<L: Lanes>(
    lanes: L,
    sum: &mut Sum<L::Long>,
    a: &Public<L::Short>,
    s: &Secret<L::Short>,
) {
    let operands = a.as_flattened().as_chunks().0.iter().zip(s.as_flattened());
    for (sum, ([even, odd], s)) in sum.as_flattened_mut().iter_mut().zip(operands) {
        for (k, c) in sum.iter_mut().enumerate() {
            lanes.add_pair_products(c, even, &s[k + 1]);
            lanes.add_pair_products(c, odd, &s[k]);
        }
    }
}

/// The coefficients of `sum`, mod 2^16.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn finish<L: Lanes>(lanes: L, sum: &Sum<L::Long>, out: &mut Poly) {
    let rows = &mut Rows::<L::Short>::default();
    for ((p, sum), rows) in PRIMES.iter().zip(sum).zip(&mut *rows) {
        for (row, wide) in rows.iter_mut().zip(sum.as_flattened().as_chunks().0) {
            lanes.narrow(row, wide, p.modulus);
        }
    }
    black_box(&mut *rows);
    // Narrowing leaves up to 30,000, too much to add. Reducing leaves 3,400.
    pass!(rows, 1, |p, _, u, v| multiply_and_exchange(lanes, u, v, &p.one, p));
    inverse(lanes, rows);

    // Garner: x = r₁ + p₁·t, where t = (r₂ − r₁)/p₁ mod p₂. The true t is at most 2,521 and the
    // computed one at most 3,700. They differ by less than p₂, so they are equal.
    let ([first, second], [r1, r2]) = (&PRIMES, rows);
    for (out, (r1, r2)) in out.0.as_chunks_mut().0.iter_mut().zip(r1.iter().zip(r2)) {
        let mut t = *r1;
        lanes.gentleman_sande(r2, &mut t, &FIRST_PRIME_INVERSE, second.modulus);
        lanes.combine(out, r1, &t, first.modulus.p);
    }
}

/// Layers 2 to 5. Every forward layer adds about p/2 to the bound.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn middle_layers<L: Lanes>(lanes: L, rows: &mut Rows<L::Short>) {
    pass!(rows, 4, |p, j, u, v| lanes.cooley_tukey(u, v, &p.forward.rows[2 + (j >> 2)], p.modulus));
    pass!(rows, 2, |p, j, u, v| lanes.cooley_tukey(u, v, &p.forward.rows[4 + (j >> 1)], p.modulus));
    pass!(rows, 1, |p, j, u, v| lanes.cooley_tukey(u, v, &p.forward.rows[8 + j], p.modulus));
    pass!(rows, 1, |p, j, u, v| {
        lanes.exchange::<8>(u, v);
        lanes.cooley_tukey(u, v, &p.forward.halves[j], p.modulus);
    });
}

/// Layer 6 of pair `j`. A leaf ends as four adjacent lanes.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn last_layer<L: Lanes>(
    lanes: L,
    p: &Prime,
    j: usize,
    u: &mut Row<L::Short>,
    v: &mut Row<L::Short>,
) {
    lanes.exchange::<4>(u, v);
    lanes.cooley_tukey(u, v, &p.forward.quarters[j], p.modulus);
}

/// Reduces a pair, and goes between leaves of four lanes and leaves of two lanes in each row.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn multiply_and_exchange<L: Lanes>(
    lanes: L,
    u: &mut Row<L::Short>,
    v: &mut Row<L::Short>,
    by: &Factors,
    p: &Prime,
) {
    lanes.multiply(u, by, p.modulus);
    lanes.multiply(v, by, p.modulus);
    lanes.exchange::<2>(u, v);
}

/// Undoes layers 6 to 1, but for a factor 64. Sums double in each layer, from 3,400 to as much as
/// 27,000, so they are reduced in layers 4 and 2. That leaves r₁ at most 5,300.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn inverse<L: Lanes>(lanes: L, rows: &mut Rows<L::Short>) {
    pass!(rows, 1, |p, j, u, v| {
        lanes.gentleman_sande(u, v, &p.inverse.quarters[j], p.modulus);
        lanes.exchange::<4>(u, v);
    });
    pass!(rows, 1, |p, j, u, v| {
        lanes.gentleman_sande(u, v, &p.inverse.halves[j], p.modulus);
        lanes.exchange::<8>(u, v);
    });
    pass!(rows, 1, |p, j, u, v| {
        lanes.gentleman_sande(u, v, &p.inverse.rows[8 + j], p.modulus);
        lanes.multiply(u, &p.one, p.modulus);
    });
    pass!(rows, 2, |p, j, u, v| {
        lanes.gentleman_sande(u, v, &p.inverse.rows[4 + (j >> 1)], p.modulus);
    });
    pass!(rows, 4, |p, j, u, v| {
        lanes.gentleman_sande(u, v, &p.inverse.rows[2 + (j >> 2)], p.modulus);
        lanes.multiply(u, &p.one, p.modulus);
    });
    pass!(rows, 8, |p, _, u, v| lanes.gentleman_sande(u, v, &p.inverse.rows[1], p.modulus));
}
