//! [`Lanes`] in plain Rust, shaped so that the compiler can vectorise it.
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
    fn enabled(self, kernel: impl FnOnce(Self)) {
        kernel(self);
    }

    #[inline(always)]
    fn load_public(self, a: &[u16; 16]) -> Row {
        Row(from_fn(|i| centred(a[i])))
    }

    #[inline(always)]
    fn load_secret(self, s: &[i8; 16]) -> Row {
        Row(from_fn(|i| s[i].into()))
    }

    #[inline(always)]
    fn add(self, a: Row, b: Row) -> Row {
        debug_assert!((0..16).all(|i| a.0[i].checked_add(b.0[i]).is_some()));
        Row(from_fn(|i| a.0[i].wrapping_add(b.0[i])))
    }

    #[inline(always)]
    fn sub(self, a: Row, b: Row) -> Row {
        debug_assert!((0..16).all(|i| a.0[i].checked_sub(b.0[i]).is_some()));
        Row(from_fn(|i| a.0[i].wrapping_sub(b.0[i])))
    }

    #[inline(always)]
    fn multiply(self, a: Row, by: &Factors, modulus: Modulus) -> Row {
        let high = Row(from_fn(|i| high_half(a.0[i], by.value.0[i])));
        let excess = Row(from_fn(|i| high_half(a.0[i].wrapping_mul(by.quotient.0[i]), modulus.p)));
        self.sub(high, excess)
    }

    #[inline(always)]
    fn add_pair_products(self, sum: WideRow, a: Row, b: Row) -> WideRow {
        WideRow(from_fn(|i| {
            let pair = product(a.0[2 * i], b.0[2 * i])
                .wrapping_add(product(a.0[2 * i + 1], b.0[2 * i + 1]));
            debug_assert!(sum.0[i].checked_add(pair).is_some());
            sum.0[i].wrapping_add(pair)
        }))
    }

    #[inline(always)]
    fn narrow(self, even: WideRow, odd: WideRow, modulus: Modulus) -> Row {
        let x = |i: usize| {
            if i & 1 == 0 { even.0[i >> 1] } else { odd.0[i >> 1] }
        };
        let high = Row(from_fn(|i| (x(i) >> 16) as i16));
        let excess =
            Row(from_fn(|i| high_half((x(i) as i16).wrapping_mul(modulus.inverse), modulus.p)));
        self.sub(high, excess)
    }

    #[inline(always)]
    fn combine(self, low: Row, high: Row, radix: i16) -> [u16; 16] {
        from_fn(|i| low.0[i].wrapping_add(high.0[i].wrapping_mul(radix)) as u16)
    }
}

#[inline(always)]
fn product(a: i16, b: i16) -> i32 {
    i32::from(a).wrapping_mul(b.into())
}

#[inline(always)]
fn high_half(a: i16, b: i16) -> i16 {
    (product(a, b) >> 16) as i16
}
