//! The multiplier for a core whose multiply instruction is missing, or leaks its operands.
//!
//! A coefficient of a secret is four bits of two's complement. So a·s is a sum of shifted copies of
//! a, 2a, 4a and −8a, each of which one bit keeps or masks out. With no multiply instruction, that
//! is several times faster than an NTT.

use core::convert::Infallible;

use subtle::BlackBox;

use super::arithmetic::{Arithmetic, Preparable, Source, replay};
use super::words::Words;
use super::{Poly, SecretPoly};
use crate::params::{N, Width};
use crate::plain::Plain;
use crate::ring::Kernels;

const HALF: usize = N >> 1;
const BITS_OF_SECRET: u32 = 4;
const MOD_Q: u16 = (1 << 13) - 1;

/// Coefficient i of a polynomial mod 2^13, with coefficient i + 128 at the top of the word.
type Pair = u32;
const UPPER: u32 = 32 - 13;

/// The terms that are added at once. Their carries, and the sum's, stay below the upper coefficient.
const TERMS: usize = 8;
const _: () = assert!((TERMS + 1) << 13 <= 1 << UPPER);

/// The pairs of −a ‖ a. As x^256 = −1, a·x^j is the 128 of them that start at 256 − j.
type Line = [Pair; N + HALF];

pub(crate) struct Masked;

impl Arithmetic for Masked {
    type Secret = Words<[i8; N]>;
    type Accumulator = Words<[Pair; HALF]>;
    type Error = Infallible;
    type Scratch = ([u16; N], Line);

    fn transform_secret(
        &mut self,
        s: &SecretPoly,
        out: &mut Self::Secret,
    ) -> Result<(), Infallible> {
        out.0 = s.0;
        Ok(())
    }

    #[inline(never)]
    fn accumulate_packed<W: Width>(
        &mut self,
        kernels: impl Kernels,
        sum: &mut Self::Accumulator,
        a: Source,
        s: &Self::Secret,
    ) -> Result<(), Infallible> {
        let mut public = Words::default();
        unpack::<W>(kernels, a, &mut public);
        self.accumulate(sum, &public, s);
        Ok(())
    }

    fn finish(&mut self, sum: &mut Self::Accumulator, out: &mut Poly) -> Result<(), Infallible> {
        for (i, &pair) in sum.0.iter().enumerate() {
            (out.0[i], out.0[i + HALF]) = (pair as u16, (pair >> UPPER) as u16);
        }
        Ok(())
    }
}

impl Preparable for Masked {
    type Public = Words<[u16; N]>;

    #[inline]
    fn transform_stored<W: Width>(
        &mut self,
        on: impl Kernels,
        a: &W::Packed,
        out: &mut Self::Public,
    ) {
        unpack::<W>(on, &mut replay(a.as_ref()), out);
    }

    #[inline(never)]
    fn accumulate(&mut self, sum: &mut Self::Accumulator, a: &Self::Public, s: &Self::Secret) {
        let mut line = Line::ZERO;
        for bit in 0..BITS_OF_SECRET {
            lay_out(&a.0, bit, &mut line);
            add_masked(&mut sum.0, &line, &s.0, bit);
        }
    }
}

#[inline(never)]
fn unpack<W: Width>(kernels: impl Kernels, a: Source, out: &mut Words<[u16; N]>) {
    let (mut packed, mut poly) = (W::Packed::ZERO, Poly::default());
    a(packed.as_mut());
    kernels.unpack::<W>(&packed, &mut poly);
    out.0 = poly.0;
}

/// The line of `a` times the weight of `bit`.
fn lay_out(a: &[u16; N], bit: u32, line: &mut Line) {
    let coefficient = |i: usize| {
        let c = a[i & (N - 1)] << bit;
        if (i < N) == (bit == BITS_OF_SECRET - 1) { c } else { c.wrapping_neg() }
    };
    for (i, out) in line.iter_mut().enumerate() {
        *out = pair(coefficient(i), coefficient(i + HALF));
    }
}

/// Adds the line's a·x^j for each j at which `s` has `bit` set.
fn add_masked(sum: &mut [Pair; HALF], line: &Line, s: &[i8; N], bit: u32) {
    // A compiler that knew a mask to be all or nothing could branch on it.
    let one = BlackBox::new(1).get();
    for (block, s) in s.as_chunks::<TERMS>().0.iter().rev().enumerate() {
        let mut masks = [0; TERMS];
        for (mask, &c) in masks.iter_mut().zip(s.iter().rev()) {
            *mask = ((c as u32 >> bit) & one).wrapping_neg();
        }
        // From the top down: the first term of the first block is that of x^255.
        for (sum, terms) in sum.iter_mut().zip(line[1 + TERMS * block..].windows(TERMS)) {
            let kept = terms.iter().zip(&masks).map(|(term, mask)| term & mask);
            *sum = kept.fold(*sum, u32::wrapping_add) & const { pair(MOD_Q, MOD_Q) };
        }
    }
}

#[inline(always)]
const fn pair(lower: u16, upper: u16) -> Pair {
    (lower & MOD_Q) as u32 | (upper as u32) << UPPER
}
