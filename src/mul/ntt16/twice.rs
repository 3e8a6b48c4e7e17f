//! The 512-bit engine's form of the transform, on any machine.

use core::mem::swap;

use super::{Factors, Lanes, Modulus, OnePrime, Row, TwoPrimes, WideRow};

/// Vectors of two rows, on which `L` does each operation twice.
#[derive(Clone, Copy)]
pub(crate) struct Twice<L>(pub(crate) L);

type Rows<T = i16> = [Row<T>; 2];

fn factors(both: &Factors<Rows>, i: usize) -> Factors {
    Factors { value: both.value[i], quotient: both.quotient[i] }
}

fn modulus(both: &Modulus<Rows>, i: usize) -> Modulus {
    Modulus { p: both.p[i], inverse: both.inverse[i], reciprocal: both.reciprocal[i] }
}

#[rustfmt::skip]
impl<L: Lanes<Span = OnePrime>> Lanes for Twice<L> {
    type Short = L::Short;
    type Long = L::Long;
    type Span = TwoPrimes;

    const BLOCKS_HELD: usize = 2;

    fn load_public(self, rows: &mut Rows<L::Short>, a: &[u16; 16]) {
        (0..2).for_each(|i| self.0.load_public(&mut rows[i], a));
    }

    fn load_secret(self, rows: &mut Rows<L::Short>, s: &[i8; 16]) {
        (0..2).for_each(|i| self.0.load_secret(&mut rows[i], s));
    }

    fn multiply(self, rows: &mut Rows<L::Short>, by: &Factors<Rows>, p: &Modulus<Rows>) {
        (0..2).for_each(|i| self.0.multiply(&mut rows[i], &factors(by, i), &modulus(p, i)));
    }

    fn reduce(self, rows: &mut Rows<L::Short>, p: &Modulus<Rows>) {
        (0..2).for_each(|i| self.0.reduce(&mut rows[i], &modulus(p, i)));
    }

    fn cooley_tukey(self, u: &mut Rows<L::Short>, v: &mut Rows<L::Short>, zeta: &Factors<Rows>, p: &Modulus<Rows>) {
        (0..2).for_each(|i| self.0.cooley_tukey(&mut u[i], &mut v[i], &factors(zeta, i), &modulus(p, i)));
    }

    fn gentleman_sande(self, u: &mut Rows<L::Short>, v: &mut Rows<L::Short>, zeta: &Factors<Rows>, p: &Modulus<Rows>) {
        (0..2).for_each(|i| self.0.gentleman_sande(&mut u[i], &mut v[i], &factors(zeta, i), &modulus(p, i)));
    }

    fn add_pair_products(self, sum: &mut [WideRow<L::Long>; 2], a: &Rows<L::Short>, b: &Rows<L::Short>) {
        (0..2).for_each(|i| self.0.add_pair_products(&mut sum[i], &a[i], &b[i]));
    }

    fn narrow(self, rows: &mut Rows<L::Short>, wide: [&[WideRow<L::Long>; 2]; 2], p: &Modulus<Rows>) {
        (0..2).for_each(|i| self.0.narrow(&mut rows[i], wide.map(|wide| &wide[i]), &modulus(p, i)));
    }

    fn combine(self, out: &mut [[u16; 16]; 2], low: &Rows<L::Short>, high: &Rows<L::Short>, radix: i16) {
        (0..2).for_each(|i| self.0.combine(&mut out[i], &low[i], &high[i], radix));
    }

    fn exchange<const BLOCK: usize>(self, a: &mut Rows<L::Short>, b: &mut Rows<L::Short>) {
        (0..2).for_each(|i| self.0.exchange::<BLOCK>(&mut a[i], &mut b[i]));
    }

    fn by_prime(self, a: &mut Rows<L::Short>, b: &mut Rows<L::Short>) {
        swap(&mut a[1], &mut b[0]);
    }
}
