//! The transform's four steps, each compiled once for a set of instructions.

use super::lanes::Lanes;
use super::transform::{self, Public, Rows, Secret, Sum};
use crate::ring::{Poly, SecretPoly};

/// The functions of [`transform`], on lanes that are fixed or that were found at run time.
pub(crate) trait Steps: Copy {
    fn public(self, a: &Poly, out: &mut Public<i16>);

    fn secret(self, s: &SecretPoly, rows: &mut Rows<i16>, out: &mut Secret<i16>);

    fn accumulate<const FIRST: bool>(self, sum: &mut Sum<i32>, a: &Public<i16>, s: &Secret<i16>);

    fn finish(self, sum: &Sum<i32>, rows: &mut Rows<i16>, out: &mut Poly);
}

#[rustfmt::skip]
impl<L: Lanes<Short = i16, Long = i32>> Steps for L {
    #[inline]
    fn public(self, a: &Poly, out: &mut Public<i16>) {
        self.enabled(out, &mut (), #[inline(always)] |l, out, ()| transform::public(l, a, out));
    }

    #[inline]
    fn secret(self, s: &SecretPoly, rows: &mut Rows<i16>, out: &mut Secret<i16>) {
        self.enabled(rows, out, #[inline(always)] |l, rows, out| transform::secret(l, s, rows, out));
    }

    #[inline]
    fn accumulate<const FIRST: bool>(self, sum: &mut Sum<i32>, a: &Public<i16>, s: &Secret<i16>) {
        self.enabled(sum, &mut (), #[inline(always)] |l, sum, ()| transform::accumulate::<_, FIRST>(l, sum, a, s));
    }

    #[inline]
    fn finish(self, sum: &Sum<i32>, rows: &mut Rows<i16>, out: &mut Poly) {
        self.enabled(rows, out, #[inline(always)] |l, rows, out| transform::finish(l, sum, rows, out));
    }
}
