//! [`Lanes`] in plain Rust.
//!
//! The operations are not inlined. Alone, each is a few loads and stores of whole rows, which the
//! compiler vectorises; merged with its neighbours, it falls apart into scalars. That also keeps
//! the code small where there are no vectors.
//!
//! No product is wider than 32 bits. The arithmetic wraps so that `overflow-checks` puts no branch
//! on a secret into a release build; debug builds assert the bounds instead.

use core::array::from_fn;

use super::{Factors, Lanes, Modulus, Row, WideRow};
use crate::mul::centred;

#[derive(Clone, Copy)]
pub(crate) struct PortableLanes;

impl Lanes for PortableLanes {
    type Short = i16;
    type Long = i32;

    #[inline]
    fn enabled<T>(self, out: &mut T, kernel: impl FnOnce(Self, &mut T)) {
        kernel(self, out);
    }

    #[inline(never)]
    fn load_public(self, row: &mut Row, a: &[u16; 16]) {
        row.0 = a.map(centred);
    }

    #[inline(never)]
    fn load_secret(self, row: &mut Row, s: &[i8; 16]) {
        row.0 = s.map(i16::from);
    }

    #[inline(never)]
    fn multiply(self, row: &mut Row, by: &Factors, modulus: Modulus) {
        *row = multiply(*row, by, modulus);
    }

    #[inline(never)]
    fn cooley_tukey(self, u: &mut Row, v: &mut Row, zeta: &Factors, modulus: Modulus) {
        let product = multiply(*v, zeta, modulus);
        (*u, *v) = (add(*u, product), sub(*u, product));
    }

    #[inline(never)]
    fn gentleman_sande(self, u: &mut Row, v: &mut Row, zeta: &Factors, modulus: Modulus) {
        (*u, *v) = (add(*u, *v), multiply(sub(*u, *v), zeta, modulus));
    }

    #[inline(never)]
    fn add_pair_products(self, sum: &mut WideRow, a: &Row, b: &Row) {
        let products: [i32; 16] = from_fn(|i| product(a.0[i], b.0[i]));
        sum.0 = from_fn(|i| {
            let pair = products[2 * i].wrapping_add(products[2 * i + 1]);
            debug_assert!(sum.0[i].checked_add(pair).is_some());
            sum.0[i].wrapping_add(pair)
        });
    }

    #[inline(never)]
    fn narrow(self, row: &mut Row, wide: &[WideRow; 2], modulus: Modulus) {
        let x: [i32; 16] = from_fn(|i| wide[i & 1].0[i >> 1]);
        let high = x.map(|x| (x >> 16) as i16);
        let excess = x.map(|x| high_half((x as i16).wrapping_mul(modulus.inverse), modulus.p));
        *row = sub(Row(high), Row(excess));
    }

    #[inline(never)]
    fn combine(self, out: &mut [u16; 16], low: &Row, high: &Row, radix: i16) {
        *out = from_fn(|i| low.0[i].wrapping_add(high.0[i].wrapping_mul(radix)) as u16);
    }
}

#[inline(always)]
fn add(a: Row, b: Row) -> Row {
    debug_assert!((0..16).all(|i| a.0[i].checked_add(b.0[i]).is_some()));
    Row(from_fn(|i| a.0[i].wrapping_add(b.0[i])))
}

#[inline(always)]
fn sub(a: Row, b: Row) -> Row {
    debug_assert!((0..16).all(|i| a.0[i].checked_sub(b.0[i]).is_some()));
    Row(from_fn(|i| a.0[i].wrapping_sub(b.0[i])))
}

/// The low halves of a·value and of m·p cancel, so only the high halves are computed.
#[inline(always)]
fn multiply(a: Row, by: &Factors, modulus: Modulus) -> Row {
    let high = from_fn(|i| high_half(a.0[i], by.value.0[i]));
    let excess = from_fn(|i| high_half(a.0[i].wrapping_mul(by.quotient.0[i]), modulus.p));
    sub(Row(high), Row(excess))
}

#[inline(always)]
fn product(a: i16, b: i16) -> i32 {
    i32::from(a).wrapping_mul(b.into())
}

#[inline(always)]
fn high_half(a: i16, b: i16) -> i16 {
    (product(a, b) >> 16) as i16
}
