//! The transforms and the product, on any [`Lanes`].
//!
//! A polynomial is 16 rows for each prime. Transformed, it is 8 pairs of rows, and each pair holds
//! 8 leaves: residues a₀ + a₁x + a₂x² + a₃x³ mod x^4 − γ.
//!
//! The bounds in these comments are magnitudes, for the worse prime and the worst set. The tests
//! in `bounds` derive them.

use super::lanes::{Lanes, Shorts};
use super::passes::{Held, Place, pair_of, pass, passes, through_memory};
use super::rows::{Both, Row, WideRow};
use super::span::Span;
use super::tables::P1;
use crate::ring::{Poly, SecretPoly};
use crate::unrolled::unrolled;

/// The working space of every transform.
pub(crate) type Rows<T> = [Both<Row<T>>; 16];

/// By pair: rows of (a₀, a₂) and of (a₁, a₃).
pub(crate) type Public<T> = Rows<T>;

/// By pair: rows of (sₖ, sₖ₋₂) for k = −1…3, where sₖ₋₄ stands for γ·sₖ.
pub(crate) type Secret<T> = [[Both<Row<T>>; 5]; 8];

/// By pair: rows of c₀, c₁, c₂ and c₃.
pub(crate) type Sum<T> = [[Both<WideRow<T>>; 4]; 8];

/// Layers 2 to 6, each of which adds about p/2 to the bound, and then the passes that are given.
/// After layer 6, a leaf is four adjacent lanes.
macro_rules! forward_and {
    ($lanes:ident: $type:ident, $rows:ident, |$at:ident, $u:ident, $v:ident| $($more:tt)*) => {
        passes!($type, $rows, |$at, $u, $v|
            4 => forward::<_, 2>($lanes, $at, $u, $v),
            2 => forward::<_, 3>($lanes, $at, $u, $v),
            1 => forward::<_, 4>($lanes, $at, $u, $v),
            1 => forward::<_, 5>($lanes, $at, $u, $v),
            1 => forward::<_, 6>($lanes, $at, $u, $v),
            $($more)*
        )
    };
}

/// From 4,096 to at most 27,000, with no reduction.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn public<L: Lanes>(lanes: L, a: &Poly, rows: &mut Public<L::Short>) {
    let a = a.0.as_chunks().0;
    for j in 0..8 {
        let [mut u, mut v] = Default::default();
        lanes.load_public(&mut u, &a[j]);
        lanes.load_public(&mut v, &a[j + 8]);
        first_layer(lanes, [u, v], rows, j);
    }
    through_memory::<L>(rows);
    forward_and!(lanes: L, rows, |_at, u, v| 1 => lanes.separate(u, v),);
}

/// From 5 to at most 4,200. A secret serves several products, so it takes the scaling, the
/// multiples by γ and the shuffles off them.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn secret<L: Lanes>(
    lanes: L,
    s: &SecretPoly,
    rows: &mut Rows<L::Short>,
    out: &mut Secret<L::Short>,
) {
    let s = s.0.as_chunks().0;
    for j in 0..8 {
        let [mut u, mut v] = Default::default();
        lanes.load_secret(&mut u, &s[j]);
        lanes.load_secret(&mut v, &s[j + 8]);
        first_layer(lanes, [u, v], rows, j);
    }
    through_memory::<L>(rows);
    forward_and!(lanes: L, rows, |at, u, v|
        1 => scale(lanes, at, u, v),
        1 => arrange(lanes, at, u, v, &mut out[at.index()]),
    );
}

/// Leaves s₀ and s₁ of each leaf in `u`, and s₂ and s₃ in `v`.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn scale<L: Lanes>(lanes: L, at: Place<L>, u: &mut Shorts<L>, v: &mut Shorts<L>) {
    lanes.multiply(u, &at.block.scale, &at.block.modulus);
    lanes.multiply(v, &at.block.scale, &at.block.modulus);
    lanes.exchange::<2>(u, v);
}

/// Makes the rows of a [`Secret`].
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn arrange<L: Lanes>(
    lanes: L,
    at: Place<L>,
    u: &Shorts<L>,
    v: &Shorts<L>,
    out: &mut [Both<Row<L::Short>>; 5],
) {
    let (gamma, modulus) = (&at.block.gamma[at.pair], &at.block.modulus);
    let [mut gamma_u, mut gamma_v] = [*u, *v];
    lanes.multiply(&mut gamma_u, gamma, modulus);
    lanes.multiply(&mut gamma_v, gamma, modulus);
    let [mut s0, mut s1, mut s2, mut s3] = [*u, gamma_v, *v, *u];
    lanes.pair_up(&mut s0, &mut s1);
    lanes.pair_up(&mut s2, &mut s3);
    lanes.pair_up(&mut gamma_v, &mut gamma_u);
    let rows = [gamma_u, s0, s1, s2, s3];
    unrolled!(K in [0 1 2 3 4] { *L::Span::part_mut(&mut out[K], at.part) = rows[K] });
}

/// cₖ += (a₀, a₂)·(sₖ, sₖ₋₂) + (a₁, a₃)·(sₖ₋₁, sₖ₋₃). Four such products stay below 1.8·10^9.
/// The `FIRST` of them takes the place of what `sum` held.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn accumulate<L: Lanes, const FIRST: bool>(
    lanes: L,
    sum: &mut Sum<L::Long>,
    a: &Public<L::Short>,
    s: &Secret<L::Short>,
) {
    for (sum, ([even, odd], s)) in sum.iter_mut().zip(a.as_chunks().0.iter().zip(s)) {
        for part in 0..L::Span::PARTS {
            let (even, odd) = (L::Span::part(even, part), L::Span::part(odd, part));
            for (k, c) in sum.iter_mut().enumerate() {
                let c = L::Span::part_mut(c, part);
                if FIRST {
                    *c = Default::default();
                }
                lanes.add_pair_products(c, even, L::Span::part(&s[k + 1], part));
                lanes.add_pair_products(c, odd, L::Span::part(&s[k], part));
            }
        }
    }
}

/// The coefficients of `sum`, mod 2^16.
///
/// The inverse layers leave a factor 64. Sums double in each, to as much as 30,000, so they are
/// reduced to 4,500 in layers 4 and 2. That leaves r₁ at most 7,400.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn finish<L: Lanes>(
    lanes: L,
    sum: &Sum<L::Long>,
    rows: &mut Rows<L::Short>,
    out: &mut Poly,
) {
    passes!(L, rows, |at, u, v|
        1 => {
            let c = unrolled!(K in [0 1 2 3] { L::Span::part(&sum[at.index()][K], at.part) });
            lanes.narrow(u, [c[0], c[1]], &at.block.modulus);
            lanes.narrow(v, [c[2], c[3]], &at.block.modulus);
        },
        // Narrowing leaves up to 30,000, too much to add.
        1 => {
            lanes.reduce(u, &at.block.modulus);
            lanes.reduce(v, &at.block.modulus);
            // From leaves of two lanes in each row to leaves of four lanes.
            lanes.exchange::<2>(u, v);
        },
        1 => inverse::<_, 6>(lanes, at, u, v),
        1 => inverse::<_, 5>(lanes, at, u, v),
        1 => inverse::<_, 4>(lanes, at, u, v),
        2 => inverse::<_, 3>(lanes, at, u, v),
        4 => inverse::<_, 2>(lanes, at, u, v),
    );
    let (low, high) = rows.split_at_mut(8);
    for (part, p) in L::Span::PRIMES.iter().enumerate() {
        for (u, v) in low.iter_mut().zip(&mut *high) {
            let (u, v) = (L::Span::part_mut(u, part), L::Span::part_mut(v, part));
            lanes.gentleman_sande(u, v, &p.inverse, &p.modulus);
        }
    }
    through_memory::<L>(rows);

    // Garner: x = r₁ + p₁·t, where t = (r₂ − r₁)/p₁ mod p₂. The true t is at most 2,521 and the
    // computed one at most 3,800. They differ by less than p₂, so they are equal.
    let garner = L::Span::GARNER;
    for (i, out) in L::Span::vectors(out.0.as_chunks_mut().0).iter_mut().enumerate() {
        // Both parts of one row, or else two whole rows.
        let [mut r1, mut r2] = unrolled!(K in [0 1] {
            let (j, part) = if L::Span::PARTS == 2 { (i, K) } else { (2 * i + K, 0) };
            *L::Span::part(&rows[j], part)
        });
        lanes.by_prime(&mut r1, &mut r2);
        let mut t = r1;
        lanes.gentleman_sande(&mut r2, &mut t, &garner.inverse, &garner.modulus);
        lanes.combine(out, &r1, &t, P1 as i16);
    }
}

/// Layer 1 of two rows of coefficients, into rows `j` and `j + 8` of both primes.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn first_layer<L: Lanes>(
    lanes: L,
    coefficients: [Shorts<L>; 2],
    rows: &mut Rows<L::Short>,
    j: usize,
) {
    for (part, p) in L::Span::PRIMES.iter().enumerate() {
        let [mut u, mut v] = coefficients;
        lanes.cooley_tukey(&mut u, &mut v, &p.forward, &p.modulus);
        *L::Span::part_mut(&mut rows[j], part) = u;
        *L::Span::part_mut(&mut rows[j + 8], part) = v;
    }
}

/// One butterfly of rows. The lanes that meet in layers 5 and 6 share a row, so the layer before
/// moves them apart. That way no pass reads what it has just written in smaller pieces.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn forward<L: Lanes, const LAYER: usize>(
    lanes: L,
    at: Place<L>,
    u: &mut Shorts<L>,
    v: &mut Shorts<L>,
) {
    lanes.cooley_tukey(u, v, at.block.forward.of::<LAYER>(at.pair), &at.block.modulus);
    match LAYER {
        4 => lanes.exchange::<8>(u, v),
        5 => lanes.exchange::<4>(u, v),
        _ => {}
    }
}

/// Undoes a layer of [`forward`], but for a factor 2, and then the move before it.
#[cfg_attr(not(saber_unoptimized), inline(always))]
fn inverse<L: Lanes, const LAYER: usize>(
    lanes: L,
    at: Place<L>,
    u: &mut Shorts<L>,
    v: &mut Shorts<L>,
) {
    lanes.gentleman_sande(u, v, at.block.inverse.of::<LAYER>(at.pair), &at.block.modulus);
    match LAYER {
        6 => lanes.exchange::<4>(u, v),
        5 => lanes.exchange::<8>(u, v),
        4 | 2 => lanes.reduce(u, &at.block.modulus),
        _ => {}
    }
}
