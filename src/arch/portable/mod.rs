//! The engine in safe Rust, for every CPU.

use super::Engine;
use crate::hash::Serial;
use crate::mul::ntt16::{Ntt16, PortableLanes};
// Nothing is known of this CPU's long multiplies, so the small-stack mode uses none.
pub(crate) use crate::mul::ntt32::Halves as Passes;
use crate::ring::Kernels;

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Kernels for Portable {}

impl Engine for Portable {
    type Hashes = Serial;
    type Multiplier = Ntt16<PortableLanes>;

    fn name(self) -> &'static str {
        "portable"
    }

    #[inline]
    fn hashes(self) -> Serial {
        Serial
    }

    #[inline]
    fn multiplier(self) -> Self::Multiplier {
        Ntt16(PortableLanes)
    }
}
