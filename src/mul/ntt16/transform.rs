//! The transforms and the product, on any [`Lanes`].
//!
//! A polynomial is 16 rows. Transformed, it is 8 pairs of rows, and each pair holds 8 leaves:
//! residues a₀ + a₁x + a₂x² + a₃x³ mod x^4 − γ, two lanes of each row to a leaf.
//!
//! The bounds in these comments are magnitudes, for the worse prime and the worst set. The tests
//! in `bounds` derive them.

use super::tables::{FIRST_PRIME_INVERSE, PRIMES, Prime};
use super::{Factors, Lanes, Row, WideRow};
use crate::ring::{Poly, SecretPoly};

type Pair<T> = [Row<T>; 2];

/// By prime and pair: rows of (a₀, a₂) and of (a₁, a₃).
pub(crate) type Public<T> = [[Pair<T>; 8]; 2];

/// By prime and pair: rows of (sₖ, sₖ₋₂) for k = −1…3, where sₖ₋₄ stands for γ·sₖ.
pub(crate) type Secret<T> = [[[Row<T>; 5]; 8]; 2];

/// By prime and pair: rows of c₀, c₁, c₂ and c₃.
pub(crate) type Sum<T> = [[[WideRow<T>; 4]; 8]; 2];

/// From 4,096 to at most 27,000, with no reduction.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn public<L: Lanes>(lanes: L, a: &Poly, out: &mut Public<L::Short>) {
    for (prime, pairs) in PRIMES.iter().zip(out) {
        let rows = pairs.as_flattened_mut();
        for (row, a) in rows.iter_mut().zip(a.0.as_chunks().0) {
            *row = lanes.load_public(a);
        }
        forward_rows(lanes, prime, rows);
        for (j, pair) in pairs.iter_mut().enumerate() {
            *pair = lanes.exchange::<1>(forward_pair(lanes, prime, j, *pair));
        }
    }
}

/// From 5 to at most 4,400. A secret serves several products, so it takes the scaling, the
/// multiples by γ and the shuffles off them.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn secret<L: Lanes>(lanes: L, s: &SecretPoly, out: &mut Secret<L::Short>) {
    let mut pairs = [Pair::<L::Short>::default(); 8];
    for (prime, out) in PRIMES.iter().zip(out) {
        let rows = pairs.as_flattened_mut();
        for (row, s) in rows.iter_mut().zip(s.0.as_chunks().0) {
            *row = lanes.load_secret(s);
        }
        forward_rows(lanes, prime, rows);
        for (j, out) in out.iter_mut().enumerate() {
            let [low, high] = forward_pair(lanes, prime, j, pairs[j]);
            let low = lanes.multiply(low, &prime.scale, prime.modulus); // (s₀, s₁)
            let high = lanes.multiply(high, &prime.scale, prime.modulus); // (s₂, s₃)
            let wrapped = lanes.multiply(high, &prime.gamma[j], prime.modulus); // (s₋₂, s₋₁)
            let [s0, s1] = lanes.exchange::<1>([low, wrapped]);
            let [s2, s3] = lanes.exchange::<1>([high, low]);
            *out = [lanes.multiply(s3, &prime.gamma[j], prime.modulus), s0, s1, s2, s3];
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
    let operands = a.as_flattened().iter().zip(s.as_flattened());
    for (sum, (&[even, odd], s)) in sum.as_flattened_mut().iter_mut().zip(operands) {
        for (k, c) in sum.iter_mut().enumerate() {
            *c = lanes.add_pair_products(lanes.add_pair_products(*c, even, s[k + 1]), odd, s[k]);
        }
    }
}

/// The coefficients of `sum`, mod 2^16.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn finish<L: Lanes>(lanes: L, sum: &Sum<L::Long>, out: &mut Poly) {
    let mut residues = [[Pair::<L::Short>::default(); 8]; 2];
    for ((prime, sum), pairs) in PRIMES.iter().zip(sum).zip(&mut residues) {
        for (j, (c, pair)) in sum.iter().zip(&mut *pairs).enumerate() {
            // Narrowing leaves up to 30,000, too much to add. Reducing leaves 3,400.
            let low = reduce(lanes, prime, lanes.narrow(c[0], c[1], prime.modulus));
            let high = reduce(lanes, prime, lanes.narrow(c[2], c[3], prime.modulus));
            *pair = inverse_pair(lanes, prime, j, [low, high]);
        }
        inverse_rows(lanes, prime, pairs.as_flattened_mut());
    }

    // Garner: x = r₁ + p₁·t, where t = (r₂ − r₁)/p₁ mod p₂. The true t is at most 2,523 and the
    // computed one at most 4,000. They differ by less than p₂, so they are equal.
    let [first, second] = &PRIMES;
    let residues = residues[0].as_flattened().iter().zip(residues[1].as_flattened());
    for (out, (&r1, &r2)) in out.0.as_chunks_mut().0.iter_mut().zip(residues) {
        let t = lanes.multiply(lanes.sub(r2, r1), &FIRST_PRIME_INVERSE, second.modulus);
        *out = lanes.combine(r1, t, first.modulus.p);
    }
}

/// Layers 1 to 4. Each layer adds about p/2 to the bound.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn forward_rows<L: Lanes>(lanes: L, prime: &Prime, rows: &mut [Row<L::Short>]) {
    forward_layer::<L, 8>(lanes, prime, rows);
    forward_layer::<L, 4>(lanes, prime, rows);
    forward_layer::<L, 2>(lanes, prime, rows);
    forward_layer::<L, 1>(lanes, prime, rows);
}

#[cfg_attr(not(saber_unoptimized), inline(always))]
fn forward_layer<L: Lanes, const GAP: usize>(lanes: L, prime: &Prime, rows: &mut [Row<L::Short>]) {
    for butterfly in 0..8 {
        let (i, node) = position::<GAP>(butterfly);
        let pair = [rows[i], rows[i + GAP]];
        [rows[i], rows[i + GAP]] = cooley_tukey(lanes, prime, pair, &prime.forward.rows[node]);
    }
}

/// Layers 5 and 6 on pair `j`. Returns rows of (a₀, a₁) and of (a₂, a₃).
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn forward_pair<L: Lanes>(
    lanes: L,
    prime: &Prime,
    j: usize,
    pair: Pair<L::Short>,
) -> Pair<L::Short> {
    let pair = cooley_tukey(lanes, prime, lanes.exchange::<8>(pair), &prime.forward.halves[j]);
    let pair = cooley_tukey(lanes, prime, lanes.exchange::<4>(pair), &prime.forward.quarters[j]);
    lanes.exchange::<2>(pair)
}

/// Undoes [`forward_pair`]. Sums double in each layer: from 3,400 to 13,600.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn inverse_pair<L: Lanes>(
    lanes: L,
    prime: &Prime,
    j: usize,
    pair: Pair<L::Short>,
) -> Pair<L::Short> {
    let pair = gentleman_sande(lanes, prime, lanes.exchange::<2>(pair), &prime.inverse.quarters[j]);
    let pair = gentleman_sande(lanes, prime, lanes.exchange::<4>(pair), &prime.inverse.halves[j]);
    lanes.exchange::<8>(pair)
}

/// Undoes [`forward_rows`]. Sums are reduced in every other layer, which leaves at most 8,400.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn inverse_rows<L: Lanes>(lanes: L, prime: &Prime, rows: &mut [Row<L::Short>]) {
    inverse_layer::<L, 1, true>(lanes, prime, rows);
    inverse_layer::<L, 2, false>(lanes, prime, rows);
    inverse_layer::<L, 4, true>(lanes, prime, rows);
    inverse_layer::<L, 8, false>(lanes, prime, rows);
}

#[cfg_attr(not(saber_unoptimized), inline(always))]
fn inverse_layer<L: Lanes, const GAP: usize, const REDUCE: bool>(
    lanes: L,
    prime: &Prime,
    rows: &mut [Row<L::Short>],
) {
    for butterfly in 0..8 {
        let (i, node) = position::<GAP>(butterfly);
        let pair = [rows[i], rows[i + GAP]];
        let [sum, difference] = gentleman_sande(lanes, prime, pair, &prime.inverse.rows[node]);
        rows[i] = if REDUCE { reduce(lanes, prime, sum) } else { sum };
        rows[i + GAP] = difference;
    }
}

/// The first row and the node of a butterfly, in the layer that pairs rows `GAP` apart.
#[inline(always)]
const fn position<const GAP: usize>(butterfly: usize) -> (usize, usize) {
    (butterfly + (butterfly & !(GAP - 1)), (8 + butterfly) >> GAP.ilog2())
}

#[cfg_attr(not(saber_unoptimized), inline(always))]
fn cooley_tukey<L: Lanes>(
    lanes: L,
    prime: &Prime,
    [u, v]: Pair<L::Short>,
    zeta: &Factors,
) -> Pair<L::Short> {
    let product = lanes.multiply(v, zeta, prime.modulus);
    [lanes.add(u, product), lanes.sub(u, product)]
}

#[cfg_attr(not(saber_unoptimized), inline(always))]
fn gentleman_sande<L: Lanes>(
    lanes: L,
    prime: &Prime,
    [u, v]: Pair<L::Short>,
    zeta: &Factors,
) -> Pair<L::Short> {
    [lanes.add(u, v), lanes.multiply(lanes.sub(u, v), zeta, prime.modulus)]
}

/// From any 16-bit value to at most 3,400.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn reduce<L: Lanes>(lanes: L, prime: &Prime, a: Row<L::Short>) -> Row<L::Short> {
    lanes.multiply(a, &prime.one, prime.modulus)
}
