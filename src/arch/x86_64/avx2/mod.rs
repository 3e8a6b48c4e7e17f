//! The kernels in 256-bit registers.

mod lanes;
pub(super) mod pack;
