//! Every coefficient times every other.

use core::convert::Infallible;

use super::operand::{Operand, stateless_multiplier, untransformed_operands};
use super::{Multiplier, Poly, SecretPoly};
use crate::params::N;
use crate::wipe::Wiped;

stateless_multiplier! {
    /// The schoolbook method: 65,536 multiplications a product, and the reference for the others.
    Schoolbook
}

impl Multiplier for Schoolbook {
    untransformed_operands!();

    fn accumulate(
        &mut self,
        sum: &mut Self::Accumulator,
        a: &Self::Public,
        s: &Self::Secret,
    ) -> Result<(), Infallible> {
        // As x^256 = −1, s·x^i is the window of −s ‖ s that starts at 256 − i.
        let both_signs = Wiped([s.0.map(u16::wrapping_neg), s.0]);
        sweep(&mut sum.0, &a.0, both_signs.as_flattened());
        Ok(())
    }
}

/// For each i, adds a\[i\] times the window of `line` that ends i before its end.
#[inline]
pub(super) fn sweep<const LEN: usize>(sum: &mut [u16; LEN], a: &[u16], line: &[u16]) {
    for (&a, window) in a.iter().zip(line.windows(LEN).rev()) {
        for (c, &b) in sum.iter_mut().zip(window) {
            *c = c.wrapping_add(a.wrapping_mul(b));
        }
    }
}
