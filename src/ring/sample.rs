//! The distributions of secrets.

use super::pack::unpack_group;
use super::{Kernels, SecretPoly};
use crate::params::{ParameterSet, Width};

/// A secret polynomial of the set `P`.
#[inline]
pub(crate) fn secret<P: ParameterSet>(
    kernels: impl Kernels,
    coins: &<P::Mu as Width>::Packed,
    secret: &mut SecretPoly,
) {
    if P::UNIFORM {
        uniform(coins.as_ref(), secret);
    } else {
        kernels.sample::<P::Mu>(coins, secret);
    }
}

/// Each coefficient is the number of ones in the low half of its μ bits, less that in the high.
pub(crate) fn binomial<Mu: Width>(coins: &Mu::Packed, secret: &mut SecretPoly) {
    for (i, group) in secret.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for (c, bits) in group.iter_mut().zip(unpack_group::<Mu>(coins.as_ref(), i)) {
            *c = binomial_of::<Mu>(bits);
        }
    }
}

#[inline(always)]
pub(crate) fn binomial_of<Mu: Width>(bits: u16) -> i8 {
    let half = Mu::BITS >> 1;
    // Both halves are counted at once. `count_ones` may be a table on some targets.
    let mut counts = 0u16;
    for k in 0..half {
        counts = counts.wrapping_add((bits >> k) & (1 | 1 << half));
    }
    (counts & ((1 << half) - 1)).wrapping_sub(counts >> half) as i8
}

/// Each coefficient is two bits of `coins`, read as two's complement: −2 to 1.
fn uniform(coins: &[u8], secret: &mut SecretPoly) {
    for (group, &bits) in secret.0.as_chunks_mut::<4>().0.iter_mut().zip(coins) {
        *group = [6, 4, 2, 0].map(|above| ((bits << above) as i8) >> 6);
    }
}
