//! Three half-size products in place of four, recursively. It never divides, so it is exact
//! mod 2^16.

use core::array::from_fn;
use core::convert::Infallible;

use super::operand::{Operand, PUBLIC, SECRET, SUM, stateless_multiplier, untransformed_operands};
use super::schoolbook::sweep;
use super::{Multiplier, Poly, SecretPoly};
use crate::params::N;
use crate::wipe::{Wiped, scrubbed};

stateless_multiplier! {
    /// Karatsuba's method: three levels, down to 27 schoolbook products of 32 coefficients.
    Karatsuba
}

impl Multiplier for Karatsuba {
    untransformed_operands!();

    fn accumulate(
        &mut self,
        sum: &mut Self::Accumulator,
        a: &Self::Public,
        s: &Self::Secret,
    ) -> Result<(), Infallible> {
        scrubbed::<[u8; 7 * 1024], _>(|| {
            let mut product = Wiped::<Product<N>>::ZERO;
            product_256(&a.0, &s.0, &mut product);
            let [low, high] = &*product;
            for (c, (&low, &high)) in sum.0.iter_mut().zip(low.iter().zip(high)) {
                *c = c.wrapping_add(low).wrapping_sub(high); // x^256 = −1
            }
        });
        Ok(())
    }
}

/// The unreduced product of two polynomials of `LEN` coefficients: its low and its high half.
pub(super) type Product<const LEN: usize> = [[u16; LEN]; 2];

fn product_256(a: &[u16; 256], b: &[u16; 256], out: &mut Product<256>) {
    split(a, b, out, product_128);
}

fn product_128(a: &[u16; 128], b: &[u16; 128], out: &mut Product<128>) {
    split(a, b, out, product_64);
}

pub(super) fn product_64(a: &[u16; 64], b: &[u16; 64], out: &mut Product<64>) {
    split(a, b, out, product_32);
}

/// Schoolbook. Each term sweeps a window of b, padded with zeros, over the whole product: that
/// wastes half the multiplications, but the sums stay in place and the loop vectorises.
fn product_32(a: &[u16; 32], b: &[u16; 32], out: &mut Product<32>) {
    let padded = Wiped([[0; 32], *b, [0; 32]]);
    let mut product = [0; 64];
    sweep(&mut product, a, padded.as_flattened());
    out.as_flattened_mut().copy_from_slice(&product);
}

/// One level. With y = x^HALF, (a₀ + a₁y)(b₀ + b₁y) is
/// a₀b₀ + ((a₀ + a₁)(b₀ + b₁) − a₀b₀ − a₁b₁)·y + a₁b₁·y².
#[inline]
fn split<const LEN: usize, const HALF: usize>(
    a: &[u16; LEN],
    b: &[u16; LEN],
    out: &mut Product<LEN>,
    half_product: fn(&[u16; HALF], &[u16; HALF], &mut Product<HALF>),
) {
    const { assert!(LEN == 2 * HALF) };
    let (a, b) = (a.as_chunks::<HALF>().0, b.as_chunks::<HALF>().0);
    let add_halves = |p: &[[u16; HALF]]| from_fn(|i| p[0][i].wrapping_add(p[1][i]));

    let mut products = Wiped::<[Product<HALF>; 3]>::ZERO;
    let [low, middle, high] = &mut *products;
    half_product(&a[0], &b[0], low);
    half_product(&add_halves(a), &Wiped(add_halves(b)), middle);
    half_product(&a[1], &b[1], high);

    let quarters = out.as_flattened_mut().as_chunks_mut::<HALF>().0;
    for i in 0..HALF {
        let cross = |k: usize| middle[k][i].wrapping_sub(low[k][i]).wrapping_sub(high[k][i]);
        quarters[0][i] = low[0][i];
        quarters[1][i] = low[1][i].wrapping_add(cross(0));
        quarters[2][i] = high[0][i].wrapping_add(cross(1));
        quarters[3][i] = high[1][i];
    }
}
