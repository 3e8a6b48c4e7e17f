//! The centred binomial distribution.

use super::SecretPoly;
use super::pack::unpack_group;
use crate::params::Width;

/// Each coefficient is the number of ones in the low half of its μ bits, less that in the high.
pub(crate) fn binomial<Mu: Width>(coins: &Mu::Packed, secret: &mut SecretPoly) {
    let half = Mu::BITS >> 1;
    for (i, group) in secret.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for (c, bits) in group.iter_mut().zip(unpack_group::<Mu>(coins.as_ref(), i)) {
            // Both halves are counted at once. `count_ones` may be a table on some targets.
            let mut counts = 0u16;
            for k in 0..half {
                counts = counts.wrapping_add((bits >> k) & (1 | 1 << half));
            }
            *c = (counts & ((1 << half) - 1)).wrapping_sub(counts >> half) as i8;
        }
    }
}
