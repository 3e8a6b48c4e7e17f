//! The kernels in AVX-512. They need no more than Skylake has: AVX-512F, VL and BW.

mod lanes;
pub(super) mod pack;
mod words;
