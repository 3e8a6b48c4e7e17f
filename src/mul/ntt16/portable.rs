//! [`Lanes`] in plain Rust.
//!
//! The operations are not inlined. Alone, each is a few loads and stores of whole rows, which the
//! compiler vectorises for SSE2 and for `simd128`; merged with its neighbours, it falls apart into
//! scalars. That also keeps the code small where there are no vectors.
//!
//! No product is wider than 32 bits. The arithmetic wraps so that `overflow-checks` puts no branch
//! on a secret into a release build; debug builds assert the bounds instead.

use core::array::from_fn;

use super::{Factors, Lanes, Modulus, OnePrime, Row, WideRow};

#[derive(Clone, Copy)]
pub(crate) struct PortableLanes;

impl Lanes for PortableLanes {
    type Short = i16;
    type Long = i32;
    type Span = OnePrime;

    #[inline(never)]
    fn load_public(self, row: &mut Row, a: &[u16; 16]) {
        row.0 = a.map(u16::cast_signed);
    }

    #[inline(never)]
    fn load_secret(self, row: &mut Row, s: &[i8; 16]) {
        row.0 = s.map(i16::from);
    }

    #[inline(never)]
    fn multiply(self, row: &mut Row, by: &Factors, modulus: &Modulus) {
        for i in 0..16 {
            row.0[i] = multiply(row.0[i], by, modulus, i);
        }
    }

    #[inline(never)]
    fn reduce(self, row: &mut Row, modulus: &Modulus) {
        for i in 0..16 {
            let quotient = high_half(row.0[i], modulus.reciprocal.0[i] << 2).wrapping_add(1) >> 1;
            row.0[i] = row.0[i].wrapping_sub(quotient.wrapping_mul(modulus.p.0[i]));
        }
    }

    #[inline(never)]
    fn cooley_tukey(self, u: &mut Row, v: &mut Row, zeta: &Factors, modulus: &Modulus) {
        for i in 0..16 {
            let product = multiply(v.0[i], zeta, modulus, i);
            (u.0[i], v.0[i]) = (add(u.0[i], product), sub(u.0[i], product));
        }
    }

    #[inline(never)]
    fn gentleman_sande(self, u: &mut Row, v: &mut Row, zeta: &Factors, modulus: &Modulus) {
        for i in 0..16 {
            let difference = sub(u.0[i], v.0[i]);
            (u.0[i], v.0[i]) = (add(u.0[i], v.0[i]), multiply(difference, zeta, modulus, i));
        }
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
    fn narrow(self, row: &mut Row, wide: [&WideRow; 2], modulus: &Modulus) {
        for i in 0..16 {
            let x = wide[i & 1].0[i >> 1];
            let m = (x as i16).wrapping_mul(modulus.inverse.0[i]);
            row.0[i] = sub((x >> 16) as i16, high_half(m, modulus.p.0[i]));
        }
    }

    #[inline(never)]
    fn combine(self, out: &mut [u16; 16], low: &Row, high: &Row, radix: i16) {
        *out = from_fn(|i| low.0[i].wrapping_add(high.0[i].wrapping_mul(radix)) as u16);
    }

    #[inline(never)]
    fn exchange<const BLOCK: usize>(self, a: &mut Row, b: &mut Row) {
        (a.0, b.0) = exchanged::<_, 16, BLOCK>(a.0, b.0);
    }

    #[inline(never)]
    fn pair_up(self, a: &mut Row, b: &mut Row) {
        (*a, *b) = paired(words(a), words(b));
    }

    #[inline(never)]
    fn separate(self, a: &mut Row, b: &mut Row) {
        let (x, y) = exchanged::<_, 8, 1>(words(a), words(b));
        (*a, *b) = paired(x, y);
    }
}

/// [`Lanes::exchange`], for any lanes.
#[inline(always)]
pub(super) fn exchanged<T: Copy, const LEN: usize, const BLOCK: usize>(
    x: [T; LEN],
    y: [T; LEN],
) -> ([T; LEN], [T; LEN]) {
    (
        from_fn(|i| if i & BLOCK == 0 { x[i] } else { y[i ^ BLOCK] }),
        from_fn(|i| if i & BLOCK == 0 { x[i ^ BLOCK] } else { y[i] }),
    )
}

/// The compiler would move single lanes one by one, but it vectorises masks and shifts.
#[inline(always)]
fn paired(x: [u32; 8], y: [u32; 8]) -> (Row, Row) {
    (
        from_words(from_fn(|i| x[i] & 0xFFFF | y[i] << 16)),
        from_words(from_fn(|i| x[i] >> 16 | y[i] & !0xFFFF)),
    )
}

/// Two lanes to a word.
#[inline(always)]
fn words(row: &Row) -> [u32; 8] {
    from_fn(|i| u32::from(row.0[2 * i] as u16) | u32::from(row.0[2 * i + 1] as u16) << 16)
}

#[inline(always)]
fn from_words(words: [u32; 8]) -> Row {
    Row(from_fn(|i| (words[i >> 1] >> (16 * (i & 1))) as i16))
}

#[inline(always)]
fn add(a: i16, b: i16) -> i16 {
    debug_assert!(a.checked_add(b).is_some());
    a.wrapping_add(b)
}

#[inline(always)]
fn sub(a: i16, b: i16) -> i16 {
    debug_assert!(a.checked_sub(b).is_some());
    a.wrapping_sub(b)
}

/// In lane `i`. The low halves of a·value and of m·p cancel, so only the high halves are computed.
#[inline(always)]
fn multiply(a: i16, by: &Factors, modulus: &Modulus, i: usize) -> i16 {
    let m = a.wrapping_mul(by.quotient.0[i]);
    sub(high_half(a, by.value.0[i]), high_half(m, modulus.p.0[i]))
}

#[inline(always)]
fn product(a: i16, b: i16) -> i32 {
    i32::from(a).wrapping_mul(b.into())
}

#[inline(always)]
fn high_half(a: i16, b: i16) -> i16 {
    (product(a, b) >> 16) as i16
}
