//! Where encryption sends the ciphertext, one polynomial at a time.

use core::slice::Iter;

use subtle::{Choice, ConstantTimeEq};

use super::layout::{self, PackedP};
use crate::params::{Ep, ParameterSet, Width};
use crate::ring::{Kernels, Poly};
use crate::wipe::Wiped;

/// Takes b'\[0\] to b'\[l − 1\], and then `c_m`. Only the bits that are packed count.
pub(crate) trait Sink {
    fn put_b(&mut self, kernels: impl Kernels, b: &Poly);

    fn put_c_m(&mut self, kernels: impl Kernels, c_m: &Poly);

    /// The start of the ciphertext, as far as it is known.
    fn known(&self) -> &[u8];
}

/// Packs the ciphertext into a buffer.
pub(crate) struct Writer<'a, P: ParameterSet> {
    ct: &'a mut P::CiphertextBuffer,
    /// The polynomials written so far.
    rows: usize,
}

impl<'a, P: ParameterSet> Writer<'a, P> {
    #[inline]
    pub(crate) fn new(ct: &'a mut P::CiphertextBuffer) -> Self {
        Self { ct, rows: 0 }
    }
}

impl<P: ParameterSet> Sink for Writer<'_, P> {
    #[inline]
    fn put_b(&mut self, kernels: impl Kernels, b: &Poly) {
        // Indexing would link panic code.
        debug_assert!(self.rows < P::L);
        if let Some(packed) = layout::ciphertext_mut::<P>(self.ct).0.get_mut(self.rows) {
            kernels.pack::<Ep>(b, packed);
        }
        self.rows += 1;
    }

    #[inline]
    fn put_c_m(&mut self, kernels: impl Kernels, c_m: &Poly) {
        kernels.pack::<P::Et>(c_m, layout::ciphertext_mut::<P>(self.ct).1);
        self.rows += 1;
    }

    #[inline]
    fn known(&self) -> &[u8] {
        // `c_m` is shorter than a row of b', so after it the range passes the end.
        let ct = self.ct.as_ref();
        ct.get(..self.rows * size_of::<PackedP>()).unwrap_or(ct)
    }
}

/// Compares the ciphertext with a received one, in constant time, and keeps none of it.
pub(crate) struct Comparer<'a, P: ParameterSet> {
    received: &'a P::CiphertextBuffer,
    rows: Iter<'a, PackedP>,
    difference: Wiped<u32>,
}

impl<'a, P: ParameterSet> Comparer<'a, P> {
    #[inline]
    pub(crate) fn new(received: &'a P::CiphertextBuffer) -> Self {
        Self { received, rows: layout::ciphertext::<P>(received).0.iter(), difference: Wiped::ZERO }
    }

    #[inline]
    pub(crate) fn is_equal(&self) -> Choice {
        self.difference.ct_eq(&0)
    }

    fn compare<W: Width>(&mut self, kernels: impl Kernels, poly: &Poly, received: &W::Packed) {
        // If the two differ, this one is secret: it tells what the received one decrypts to.
        let mut packed = Wiped::<W::Packed>::ZERO;
        kernels.pack::<W>(poly, &mut packed);
        *self.difference |= kernels.difference::<W>(&packed, received);
    }
}

impl<P: ParameterSet> Sink for Comparer<'_, P> {
    #[inline]
    fn put_b(&mut self, kernels: impl Kernels, b: &Poly) {
        debug_assert!(self.rows.len() > 0);
        if let Some(received) = self.rows.next() {
            self.compare::<Ep>(kernels, b, received);
        }
    }

    #[inline]
    fn put_c_m(&mut self, kernels: impl Kernels, c_m: &Poly) {
        self.compare::<P::Et>(kernels, c_m, layout::ciphertext::<P>(self.received).1);
    }

    #[inline]
    fn known(&self) -> &[u8] {
        self.received.as_ref()
    }
}
