//! [`Passes`] for a core whose long multiplies cannot be trusted.

use super::passes::{DIGIT, Passes, Quarter};
use super::tables::{Family, P, Twiddle};

/// Only 32-bit products, of operands split in two.
///
/// On Cortex-M3 a 64-bit product finishes early for small operands, and on Cortex-M0 it is a
/// library call. Neither may see a secret.
#[derive(Clone, Copy)]
pub(crate) struct Halves;

impl Passes for Halves {
    const SPLIT: bool = true;

    #[inline(always)]
    fn multiply(x: i32, by: Twiddle) -> i32 {
        let ((x_high, x_low), (high, low)) = (split(x, 16), split(by.quotient, 16));
        let middle = mac(mac(1 << 15, x_high, low), x_low, high);
        let q = mac(middle >> 16, x_high, high);
        x.wrapping_mul(by.value).wrapping_sub(q.wrapping_mul(P))
    }

    #[inline(never)]
    fn forward<const GAP: usize, const LEN: usize, const BLOCKS: usize>(
        values: &mut [i32; LEN],
        zetas: &[Family; BLOCKS],
    ) {
        each_four::<GAP>(values, zetas, |[a, b, c, d], &[parent, left, right]| {
            let ([a, c], [b, d]) = (cooley_tukey(a, c, parent), cooley_tukey(b, d, parent));
            let ([a, b], [c, d]) = (cooley_tukey(a, b, left), cooley_tukey(c, d, right));
            [a, b, c, d]
        });
    }

    #[inline(never)]
    fn inverse<const GAP: usize, const LEN: usize, const BLOCKS: usize>(
        values: &mut [i32; LEN],
        zetas: &[Family; BLOCKS],
    ) {
        each_four::<GAP>(values, zetas, |[a, b, c, d], &[parent, left, right]| {
            let ([a, b], [c, d]) = (gentleman_sande(a, b, left), gentleman_sande(c, d, right));
            let ([a, c], [b, d]) = (gentleman_sande(a, c, parent), gentleman_sande(b, d, parent));
            [a, b, c, d]
        });
    }

    #[inline(never)]
    fn add_leaf_products(sum: &mut Quarter, a: &Quarter, s: &Quarter, gammas: &[Twiddle; 16]) {
        let operands = a.as_chunks().0.iter().zip(s.as_chunks().0).zip(gammas);
        for (sum, ((&a, &s), &gamma)) in sum.as_chunks_mut::<4>().0.iter_mut().zip(operands) {
            for (sum, c) in sum.iter_mut().zip(leaf_product(a, s, gamma)) {
                *sum = mac(*sum, c, 1);
            }
        }
    }

    #[inline(never)]
    fn multiply_leaves(a: &mut Quarter, s: &Quarter, gammas: &[Twiddle; 16]) {
        for ((a, &s), &gamma) in a.as_chunks_mut().0.iter_mut().zip(s.as_chunks().0).zip(gammas) {
            *a = leaf_product(*a, s, gamma);
        }
    }
}

/// Maps each four values that lie `GAP` apart in a block.
#[inline(always)]
fn each_four<const GAP: usize>(
    values: &mut [i32],
    zetas: &[Family],
    layers: impl Fn([i32; 4], &Family) -> [i32; 4],
) {
    let blocks = values.as_chunks_mut::<GAP>().0.as_chunks_mut().0;
    for ([a, b, c, d], zetas) in blocks.iter_mut().zip(zetas) {
        for i in 0..GAP {
            [a[i], b[i], c[i], d[i]] = layers([a[i], b[i], c[i], d[i]], zetas);
        }
    }
}

#[inline(always)]
fn cooley_tukey(u: i32, v: i32, zeta: Twiddle) -> [i32; 2] {
    let product = Halves::multiply(v, zeta);
    [mac(u, product, 1), mac(u, product, -1)]
}

#[inline(always)]
fn gentleman_sande(u: i32, v: i32, zeta: Twiddle) -> [i32; 2] {
    [mac(u, v, 1), Halves::multiply(mac(u, v, -1), zeta)]
}

#[inline(always)]
fn leaf_product(a: [i32; 4], [s0, s1, s2, s3]: [i32; 4], gamma: Twiddle) -> [i32; 4] {
    let times_gamma = |s| Halves::multiply(s, gamma);
    let (g1, g2, g3) = (times_gamma(s1), times_gamma(s2), times_gamma(s3));
    [
        dot(a, [s0, g3, g2, g1]),
        dot(a, [s1, s0, g3, g2]),
        dot(a, [s2, s1, s0, g3]),
        dot(a, [s3, s2, s1, s0]),
    ]
}

/// Σ aᵢ·bᵢ/2^30 mod P.
#[inline(always)]
fn dot(a: [i32; 4], b: [i32; 4]) -> i32 {
    let (mut low, mut middle, mut high) = (0, 0, 0);
    for i in 0..4 {
        let ((a_high, a_low), (b_high, b_low)) = (split(a[i], DIGIT), split(b[i], DIGIT));
        low = mac(low, a_low, b_low);
        middle = mac(mac(middle, a_high, b_low), a_low, b_high);
        high = mac(high, a_high, b_high);
    }
    shift_out(shift_out(low, middle), high)
}

/// x = high·2^bits + low, with |low| ≤ 2^(bits − 1).
#[inline(always)]
fn split(x: i32, bits: u32) -> (i32, i32) {
    let low = (x << (32 - bits)) >> (32 - bits);
    (x.wrapping_sub(low) >> bits, low)
}

/// `next + x/2^15` mod P. As P = k·2^15 + 1, dividing the low digit by 2^15 multiplies it by −k.
#[inline(always)]
fn shift_out(x: i32, next: i32) -> i32 {
    mac(next.wrapping_add(x >> DIGIT), x & ((1 << DIGIT) - 1), -(P >> DIGIT))
}

/// `sum + a·b`. It wraps so that `overflow-checks` puts no branch on a secret into a release build.
#[inline(always)]
fn mac(sum: i32, a: i32, b: i32) -> i32 {
    debug_assert!(a.checked_mul(b).and_then(|product| sum.checked_add(product)).is_some());
    sum.wrapping_add(a.wrapping_mul(b))
}
